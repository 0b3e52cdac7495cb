# Our numbers beside the printed ones.

from smallworlds.pipeline.bundle import shipped
from smallworlds.pipeline.config import changed_settings
from smallworlds.pipeline.planning import plan_of
from smallworlds.pipeline.products.product import CATEGORIES

plan = plan_of(config)
published = (
    f"{plan.root}/inputs/SIMULATED_truth.csv"
    if plan.simulated
    else f"{plan.root}/data/published.csv"
)


rule published:
    input:
        published=shipped("resources/published.csv"),
    output:
        f"{plan.root}/data/published.csv",
    log:
        f"{plan.root}/logs/published.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step(
            "pipeline.published:filled",
            max_radius_re=plan.config.cuts.max_radius_re,
            samples_max_radius_re={
                name: plan.config.cuts_of(sample).max_radius_re
                for name, sample in plan.samples.items()
            },
            contour_level=plan.config.waterfall.contour_level,
        ),
    script:
        "../../scripts/compute.py"


rule waterfall_scorecard:
    input:
        parameters=f"{plan.waterfall}/summaries/parameters.csv",
        elpd=f"{plan.waterfall}/summaries/elpd.csv",
        classes=f"{plan.waterfall}/summaries/classes.csv",
        found=f"{plan.waterfall}/summaries/mass_radius.npz",
        genesis=f"{plan.root}/data/comparison/genesis.csv",
        genesis_note=f"{plan.root}/data/comparison/genesis.txt",
        scatter=f"{plan.waterfall}/summaries/likelihood_scatter.csv",
        survey=plan.survey_of(plan.roles.reference),
        published=published,
    output:
        f"{plan.root}/waterfall/scorecard.csv",
    log:
        f"{plan.root}/logs/waterfall_scorecard.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step("papers.scorecard.measurements:waterfall", roles=plan.roles),
    script:
        "../../scripts/compute.py"


rule stellar_type_scorecard:
    input:
        summaries=plan.summaries("mixtures", plan.samples),
        hierarchical=plan.summaries("hierarchical", plan.hierarchical_samples),
        quoted=plan.summaries("quoted", plan.samples),
        hosts=[f"{plan.stellar_type}/summaries/host_types.csv"] if plan.compared_samples else [],
        samples=plan.sample_files(plan.samples),
        errors=f"{plan.stellar_type}/tables/tableS5_interpolation.csv",
        noise=f"{plan.stellar_type}/summaries/cvm_scatter.csv",
        narrow=f"{plan.stellar_type}/summaries/narrow_volatiles.csv",
        published=published,
    output:
        f"{plan.root}/stellar_type/scorecard.csv",
    log:
        f"{plan.root}/logs/stellar_type_scorecard.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step(
            "papers.scorecard.measurements:stellar_type",
            rocky_model=plan.rocky_model,
        ),
    script:
        "../../scripts/compute.py"


rule joint_scorecard:
    input:
        headlines=f"{plan.root}/joint/summaries/headlines.csv",
        published=published,
    output:
        f"{plan.root}/joint/scorecard.csv",
    log:
        f"{plan.root}/logs/joint_scorecard.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step("papers.scorecard.measurements:joint"),
    script:
        "../../scripts/compute.py"


rule scorecard:
    input:
        parts=[
            f"{plan.root}/{paper}/scorecard.csv"
            for paper in ("waterfall", "stellar_type", "joint")
        ],
    output:
        report(
            f"{plan.root}/scorecard.csv",
            caption="../report/scorecard.rst",
            category=CATEGORIES["scorecard"],
            labels={"name": "table of every number"},
        ),
    log:
        f"{plan.root}/logs/scorecard.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step("papers.scorecard.verdicts:joined", changes=changed_settings(config)),
    script:
        "../../scripts/compute.py"


rule scorecard_html:
    """Snakemake's report would only link to a picture on its opening page."""
    input:
        png=f"{plan.root}/figures/fig1_scorecard.png",
    output:
        f"{plan.root}/figures/fig1_scorecard.html",
    log:
        f"{plan.root}/logs/scorecard_html.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step("papers.tables.embedded:as_html"),
    script:
        "../../scripts/compute.py"
