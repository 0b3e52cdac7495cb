"""The joint analysis's figures and tables, and those of its checks."""

from smallworlds.pipeline.plan import Plan
from smallworlds.pipeline.products.product import Files, Target


def joint(plan: Plan) -> Target:
    target = Target(plan, "joint", f"{plan.root}/joint")
    if plan.mode not in ("papers", "joint"):
        return target
    summaries, table = f"{target.folder}/summaries", target.table

    def figure(name: str, inputs: Files) -> None:
        task = f"joint:{name.partition('_')[2]}"
        target.figure(name, task, {**inputs, "notes": [f"{summaries}/verdict.txt"]})

    bands, planets = {"bands": f"{summaries}/bands.csv"}, {"planets": f"{target.folder}/sample.csv"}
    figure("fig1_mass_radius", planets | {"population": f"{summaries}/population.csv"})
    figure("fig2_radii", bands | {"survey": plan.joint_inputs("full")["survey"]})
    figure("fig3_shares", bands)
    figure("fig4_masses", bands)
    parameters = {"parameters": f"{summaries}/parameters.csv"}
    table("table1_parameters", "common:by_model", parameters, models=list(plan.joint_models))
    table("table2_comparison", "joint:comparison", {"scores": f"{summaries}/comparison.csv"})
    table("table3_occurrence", "joint:occurrence", {"rows": f"{summaries}/occurrence.csv"})
    table("table4_headlines", "joint:headlines", {"rows": f"{summaries}/headlines.csv"})
    return target


def add_joint_checks(target: Target) -> None:
    plan, summaries = target.plan, f"{target.folder}/summaries"
    trials = [
        f"{target.folder}/trials/joint/{truth}-{dataset}.csv"
        for truth in plan.config.joint.truths
        for dataset in range(plan.config.joint.datasets)
    ]
    if trials:
        target.table("table10_joint_recovery", "joint:recovery", {"trials": trials}, simulated=True)
    target.table(
        "table11_joint_choices", "joint:choices", {"rows": f"{summaries}/joint_choices.csv"}
    )
    inputs = {part: f"{summaries}/joint_{part}.csv" for part in ("counts", "masses")}
    target.figure("fig10_joint_predictive", "joint:predictive", inputs)
