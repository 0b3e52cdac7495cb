# The findings page of the docs.

from smallworlds.pipeline.bundle import shipped
from smallworlds.pipeline.planning import plan_of

plan = plan_of(config)


rule findings:
    input:
        template=shipped("workflow/report/findings.md.jinja"),
        scorecard=f"{plan.root}/scorecard.csv",
        parameters=[
            f"{plan.root}/checks/summaries/parameters.csv",
            f"{plan.waterfall}/summaries/parameters.csv",
        ],
        elpd=[f"{plan.root}/checks/summaries/elpd.csv", f"{plan.waterfall}/summaries/elpd.csv"],
        surveys=f"{plan.root}/checks/tables/table1_recovery_period_radius.csv",
        samples=f"{plan.root}/checks/tables/table2_recovery_density.csv",
        hosts=f"{plan.stellar_type}/summaries/host_types.csv",
        radius_cut=f"{plan.root}/checks/summaries/radius_cut.csv",
        grids=f"{plan.root}/checks/summaries/grid_choice.csv",
        choices=f"{plan.root}/checks/summaries/choices.csv",
        joint=f"{plan.root}/joint/summaries/comparison.csv",
        joint_recovery=f"{plan.root}/checks/tables/table10_joint_recovery.csv",
        joint_choices=f"{plan.root}/checks/summaries/joint_choices.csv",
    output:
        f"{plan.root}/findings.md",
    log:
        f"{plan.root}/logs/findings.log",
    localrule: True
    conda:
        "../../envs/smallworlds.yaml"
    params:
        step=plan.step("papers.tables.findings:write", labels=plan.labels, demo=plan.simulated),
    script:
        "../../scripts/compute.py"
