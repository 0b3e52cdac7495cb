# Our numbers beside the printed ones.

PUBLISHED = rules.simulate.output[0] if SIMULATED else str(BUNDLE / "resources/published.csv")


rule waterfall_scorecard:
    input:
        parameters=rules.parameters.output,
        elpd=rules.elpd.output,
        classes=rules.tepcat_classes.output,
        scatter=rules.likelihood_scatter.output,
        planets=OBSERVED["planets"],
        published=PUBLISHED,
    output:
        f"{ROOT}/waterfall/scorecard.csv",
    log:
        f"{LOGS}/waterfall_scorecard.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        step=step("papers.scorecard.measurements:waterfall"),
    script:
        "../../scripts/compute.py"


rule stellar_type_scorecard:
    input:
        summaries=SUMMARIES["summaries"],
        hierarchical=EVIDENCES["summaries"],
        hosts=rules.host_types.output if COMPARED else [],
        samples=per_sample("planets"),
        errors=f"{STELLAR}/tables/tableS5_interpolation.csv",
        noise=rules.cvm_scatter.output,
        narrow=rules.narrow_volatiles.output,
        published=PUBLISHED,
    output:
        f"{ROOT}/stellar_type/scorecard.csv",
    log:
        f"{LOGS}/stellar_type_scorecard.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        step=step("papers.scorecard.measurements:stellar_type"),
    script:
        "../../scripts/compute.py"


rule scorecard:
    input:
        parts=[*rules.waterfall_scorecard.output, *rules.stellar_type_scorecard.output],
    output:
        report(
            f"{ROOT}/scorecard.csv",
            caption="../report/scorecard.rst",
            category=CATEGORIES["scorecard"],
            labels={"name": "table of every number"},
        ),
    log:
        f"{LOGS}/scorecard.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        step=step("papers.scorecard.verdicts:joined"),
    script:
        "../../scripts/compute.py"


if PLAN.mode == "papers":
    EXTRAS["waterfall"] += rules.waterfall_scorecard.output
    EXTRAS["stellar_type"] += rules.stellar_type_scorecard.output
    figure(
        "scorecard",
        "fig1_scorecard",
        "scorecard:draw",
        {"scorecard": rules.scorecard.output},
        labels=LABELS,
        reference="Injected" if SIMULATED else "Published",
    )

    rule scorecard_html:
        """Snakemake's report would only link to a picture on its opening page."""
        input:
            png=f"{FIGURES[-1].stem}.png",
        output:
            f"{FIGURES[-1].stem}.html",
        log:
            f"{LOGS}/scorecard_html.log",
        localrule: True
        conda:
            ENVIRONMENT
        params:
            step=step("papers.tables.embedded:as_html"),
        script:
            "../../scripts/compute.py"

    EXTRAS["scorecard"] += rules.scorecard_html.output
    if os.path.exists(EXTRAS["scorecard"][0]):
        config["scorecard_html"] = os.path.abspath(EXTRAS["scorecard"][0])
