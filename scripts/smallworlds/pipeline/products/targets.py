"""Every named target of a plan."""

from smallworlds.pipeline.plan import Plan
from smallworlds.pipeline.products.checks import checks
from smallworlds.pipeline.products.joint import joint
from smallworlds.pipeline.products.product import Target
from smallworlds.pipeline.products.stellar_type import stellar_type
from smallworlds.pipeline.products.waterfall import waterfall

_DEFAULT = {
    "papers": ("scorecard", "joint", "waterfall", "stellar_type"),
    "planets": ("stellar_type",),
    "survey": ("waterfall",),
    "joint": ("joint",),
}


def scorecard(plan: Plan) -> Target:
    target = Target(plan, "scorecard", plan.root)
    if plan.mode == "papers":
        target.figure(
            "fig1_scorecard",
            "scorecard:draw",
            {"scorecard": f"{plan.root}/scorecard.csv"},
            labels=plan.labels,
            reference="Injected" if plan.simulated else "Published",
        )
        target.extras.append(f"{plan.root}/figures/fig1_scorecard.html")
    return target


def targets(plan: Plan) -> dict[str, Target]:
    return {
        make.__name__: make(plan) for make in (scorecard, joint, waterfall, stellar_type, checks)
    }


def _fits(plan: Plan) -> dict[str, list[str]]:
    density = [
        file
        for sample in (plan.samples if plan.fitted else ())
        for file in plan.density_fits(sample, plan.models_of(sample) + plan.hierarchical_of(sample))
    ]
    return {
        "joint": plan.joint_fits(plan.joint_models),
        "waterfall": plan.survey_fits(plan.models),
        "stellar_type": density,
    }


def default_files(plan: Plan) -> list[str]:
    """Snakemake would not remake a lost fit whose figures and tables are still there."""
    every, fits = targets(plan), _fits(plan)
    return [x for name in _DEFAULT[plan.mode] for x in every[name].files + fits.get(name, [])]
