# The findings page of the docs.


rule findings:
    input:
        template=str(BUNDLE / "workflow/report/findings.md.jinja"),
        scorecard=rules.scorecard.output,
        parameters=[*rules.check_parameters.output, *rules.parameters.output],
        elpd=[*rules.check_elpd.output, *rules.elpd.output],
        surveys=f"{CHECKS}/tables/table1_recovery_period_radius.csv",
        samples=f"{CHECKS}/tables/table2_recovery_density.csv",
        hosts=rules.host_types.output,
        radius_cut=rules.radius_cut.output,
        grids=rules.grid_choice.output,
    output:
        f"{ROOT}/findings.md",
    log:
        f"{LOGS}/findings.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        step=step("papers.tables.findings:write", labels=LABELS, demo=SIMULATED),
    script:
        "../../scripts/compute.py"
