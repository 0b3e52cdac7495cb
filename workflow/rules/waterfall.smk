# What the waterfall paper's figures and tables need from the period-radius fits.

from smallworlds.pipeline.planning import plan_of
from smallworlds.pipeline.resources import memory_mb, minutes

plan = plan_of(config)


rule parameters:
    input:
        fits=plan.survey_fits(plan.models),
    output:
        f"{plan.waterfall}/summaries/parameters.csv",
    log:
        f"{plan.root}/logs/parameters.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step("papers.waterfall.parameters:parameters"),
    script:
        "../../scripts/compute.py"


rule elpd:
    input:
        fits=plan.survey_fits(plan.models),
    output:
        f"{plan.waterfall}/summaries/elpd.csv",
    log:
        f"{plan.root}/logs/elpd.log",
    benchmark:
        f"{plan.root}/logs/benchmarks/elpd.tsv"
    conda:
        "../../envs/smallworlds.yaml"
    threads: 1
    resources:
        mem_mb=memory_mb("summary"),
        runtime=minutes("summary"),
    params:
        step=plan.step("papers.waterfall.elpd:compare"),
    script:
        "../../scripts/compute.py"


rule occurrence:
    input:
        fit=plan.shown_fit,
    output:
        f"{plan.waterfall}/summaries/occurrence.csv",
    log:
        f"{plan.root}/logs/occurrence.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step("papers.waterfall.occurrence:bands"),
    script:
        "../../scripts/compute.py"


rule verdict:
    input:
        fit=plan.shown_fit,
    output:
        f"{plan.waterfall}/summaries/verdict.txt",
    log:
        f"{plan.root}/logs/verdict.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step("papers.waterfall.best:verdict"),
    script:
        "../../scripts/compute.py"


rule wmf_bands:
    input:
        fits=plan.survey_fits(plan.roles.main),
    output:
        f"{plan.waterfall}/summaries/wmf.csv",
    log:
        f"{plan.root}/logs/wmf_bands.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step("papers.waterfall.occurrence:wmf_bands"),
    script:
        "../../scripts/compute.py"


rule mass_radius_map:
    input:
        fit=plan.shown_fit,
    output:
        f"{plan.waterfall}/summaries/mass_radius.npz",
    log:
        f"{plan.root}/logs/mass_radius_map.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step(
            "papers.waterfall.mass_radius:build_map",
            level=plan.config.waterfall.contour_level,
            seed=plan.config.seed,
        ),
    script:
        "../../scripts/compute.py"


rule tepcat_classes:
    input:
        planets=f"{plan.root}/data/comparison/tepcat.csv",
        found=f"{plan.waterfall}/summaries/mass_radius.npz",
        survey=plan.survey_of(plan.roles.reference),
    output:
        f"{plan.waterfall}/summaries/classes.csv",
    log:
        f"{plan.root}/logs/tepcat_classes.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step("papers.waterfall.mass_radius:classed"),
    script:
        "../../scripts/compute.py"


rule likelihood_scatter:
    input:
        fit=plan.survey_fits([plan.roles.reference]),
    output:
        f"{plan.waterfall}/summaries/likelihood_scatter.csv",
    log:
        f"{plan.root}/logs/likelihood_scatter.log",
    benchmark:
        f"{plan.root}/logs/benchmarks/likelihood_scatter.tsv"
    conda:
        "../../envs/smallworlds.yaml"
    threads: 1
    resources:
        mem_mb=memory_mb("summary"),
        runtime=minutes("summary"),
    params:
        step=plan.step(
            "papers.waterfall.likelihood_scatter:scatter",
            sizes=plan.config.waterfall.scatter,
            seed=plan.config.seed,
        ),
    script:
        "../../scripts/compute.py"


rule predictive_counts:
    input:
        fits=[plan.shown_fit] if plan.mode == "survey" else plan.survey_fits(plan.roles.recipes),
    output:
        f"{plan.waterfall}/summaries/predictive_counts.csv",
    log:
        f"{plan.root}/logs/predictive_counts.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step("papers.waterfall.predictive_counts:check_counts"),
    script:
        "../../scripts/compute.py"


if plan.mode == "survey":

    rule best_fit:
        input:
            fits=plan.survey_fits(plan.models),
            scores=f"{plan.waterfall}/summaries/elpd.csv",
        output:
            plan.shown_fit,
            f"{plan.waterfall}/summaries/best.txt",
            f"{plan.root}/notes.txt",
        log:
            f"{plan.root}/logs/best_fit.log",
        localrule: True
        conda:
            "../../envs/smallworlds.yaml"
        params:
            step=plan.step("papers.waterfall.best:best_fit"),
        script:
            "../../scripts/compute.py"
