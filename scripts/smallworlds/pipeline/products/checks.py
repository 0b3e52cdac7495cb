"""The independent checks: which jobs they need, and their figures and tables."""

from functools import partial

from smallworlds.errors import UserError
from smallworlds.interiors.spec import GRIDS
from smallworlds.papers.labels import GRID_NAMES
from smallworlds.pipeline.plan import Plan
from smallworlds.pipeline.products.joint import add_joint_checks
from smallworlds.pipeline.products.product import Target
from smallworlds.population.mixture import fraction_law

DATASETS_PER_JOB = 5


def batches(plan: Plan) -> list[list[int]]:
    """The simulated surveys of each recovery job."""
    every = range(plan.config.checks.datasets)
    return [list(every[start : start + DATASETS_PER_JOB]) for start in every[::DATASETS_PER_JOB]]


def _can_swap(plan: Plan, name: str, composition: str, grid: str) -> bool:
    """False if the model lacks that composition, or the grid lacks its age or its fractions."""
    model = plan.density_model(name)
    if composition not in model.compositions:
        return False
    try:
        plan.config.interior(composition, grid)
        fraction_law(model, composition, GRIDS[grid].fractions)
    except UserError:
        return False
    return True


def grid_fits(plan: Plan) -> dict[tuple[str, str, str], str]:
    """The file of each sample, mixture and choice of grids."""
    settings, fits = plan.config.checks, {}
    samples = [name for name in settings.grid_samples if name in plan.samples]
    for model in filter(plan.config.stellar_type.models.get, settings.grid_models):
        if len(plan.density_model(model).compositions) == 1:
            continue  # no weights to compare
        for sample in samples:
            fits[sample, model, "default grids"] = plan.density_fits(sample, [model])[0]
        for part, grid in settings.alternative_grids.items():
            for sample in samples if _can_swap(plan, model, part, grid) else ():
                file = f"{plan.root}/checks/fits/{part}-{grid}/{sample}-{model}.nc"
                fits[sample, model, f"{part}: {GRID_NAMES.get(grid, grid)}"] = file
    return fits


def water_mass_models(plan: Plan) -> list[str]:
    """Model I, and the check models that differ from it only in their ranges of mass."""
    reference = plan.survey_model(plan.roles.reference)
    alike = [
        name
        for name in plan.check_models
        if plan.survey_model(name).model_copy(update={"mass_me": reference.mass_me}) == reference
    ]
    return [plan.roles.reference, *alike]


def _recovery(target: Target) -> None:
    plan, folder = target.plan, f"{target.folder}/trials"
    cases = [(name, "fixed") for name in plan.roles.recipes] + [(plan.roles.recipes[-1], "prior")]
    samples = [name for name in plan.config.checks.density_samples if name in plan.samples]
    trials = {
        "period_radius": [
            f"{folder}/period_radius/{model}-{truth}-{batch}.csv"
            for model, truth in cases
            for batch in range(len(batches(plan)))
        ],
        "density": [
            f"{folder}/density/{sample}-{case}.csv"
            for sample in samples
            for case in plan.config.checks.density_cases
        ],
    }
    for number, (name, files) in enumerate(trials.items(), 1):
        if files:
            stem, task = f"{number}_recovery_{name}", "checks:recovery"
            summary = target.table(f"table{stem}", task, {"trials": files}, simulated=True)
            target.figure(f"fig{stem}", task, {"table": summary}, simulated=True)


def _wider_models(target: Target) -> None:
    plan, recipes, models = target.plan, target.plan.roles.recipes, target.plan.check_models
    figure = target.figure
    parameters = {"parameters": f"{target.folder}/summaries/parameters.csv"}
    layers = {name: model.recipe for name, model in {**plan.models, **models}.items()}
    table = partial(target.table, recipes=layers)
    compared = parameters | {"scores": f"{target.folder}/summaries/elpd.csv"}
    survey = plan.models[plan.roles.reference].survey

    def bands(names: list[str]) -> list[str]:
        return [f"{target.folder}/summaries/occurrence/{name}.csv" for name in names]

    def radii(name: str, names: list[str]) -> None:
        inputs = {"bands": bands(names), "surveys": list(map(plan.survey_of, names))}
        figure(name, "checks:radii", inputs)

    if hydrogen := [name for name, model in models.items() if model.hydrogen]:
        table("table3_hydrogen", "waterfall:with_elpd", compared, models=recipes + hydrogen)
        radii("fig3_hydrogen", hydrogen)
    if free := [name for name, model in models.items() if model.free]:
        table("table4_period_law", "waterfall:with_elpd", compared, models=recipes + free)
        shown = [name for name in recipes + free if plan.survey_model(name).survey == survey]
        inputs = {"survey": plan.survey_of(plan.roles.reference)}
        figure("fig4_period_law", "checks:period_laws", {**inputs, "bands": bands(shown)})
    if elsewhere := [name for name, model in models.items() if model.survey != survey]:
        table("table5_dr25", "common:by_model", parameters, models=recipes[-1:] + elsewhere)
        radii("fig5_dr25", elsewhere)
    if models:
        fits = {"fits": plan.survey_fits(models)}
        target.table("table8_convergence", "waterfall:convergence", fits)


def checks(plan: Plan) -> Target:
    target = Target(plan, "checks", f"{plan.root}/checks")
    if plan.mode != "papers":
        return target
    _recovery(target)
    _wider_models(target)
    add_joint_checks(target)
    scan = f"{target.folder}/summaries/radius_cut.csv"
    target.table("table6_radius_cut", "checks:radius_cut", {"scan": scan})
    target.figure("fig6_radius_cut", "checks:radius_cut", {"table": scan})
    choices = {"table": f"{target.folder}/summaries/choices.csv"}
    target.table("table9_choices", "choices:choices", choices)
    target.figure("fig9_choices", "choices:draw", choices)
    if grid_fits(plan):
        weights = f"{target.folder}/summaries/grid_choice.csv"
        target.table("table7_grids", "checks:grids", {"frame": weights}, labels=plan.labels)
        inputs = {"summaries": weights}
        target.figure("fig7_grids", "compositions:weights", inputs, labels=plan.labels, by="case")
    return target
