"""The waterfall paper's figures and tables, or those of a user's survey."""

from functools import partial

from smallworlds.papers.plots.layers import OF_RECIPE
from smallworlds.pipeline.plan import Plan
from smallworlds.pipeline.products.product import Files, Target


def waterfall(plan: Plan) -> Target:
    target, roles = Target(plan, "waterfall", plan.waterfall), plan.roles
    table = target.table
    by_layer = partial(table, recipes={name: model.recipe for name, model in plan.models.items()})
    data, summaries = f"{plan.root}/data", f"{plan.waterfall}/summaries"
    parameters = {"parameters": f"{summaries}/parameters.csv"}
    scores = {"scores": f"{summaries}/elpd.csv"}
    bands = {"bands": f"{summaries}/occurrence.csv"}
    observed = bands | {"survey": plan.survey_of(roles.reference)}
    found = {"found": f"{summaries}/mass_radius.npz"}
    classed = {"planets": f"{summaries}/classes.csv"}
    surveys = dict.fromkeys(model.survey for model in plan.models.values())
    cuts = [f"{data}/surveys/cuts/{survey}.csv" for survey in surveys]

    layer = OF_RECIPE[plan.models[roles.reference].recipe]

    def figure(name: str, task: str, inputs: Files, *notes: str, **settings: object) -> None:
        """One that shows a single fit. Which fit is best for a user's survey, only a job knows."""
        verdict = f"{summaries}/{'best' if plan.mode == 'survey' else 'verdict'}.txt"
        inputs = {**inputs, "notes": [verdict, *notes]}
        if plan.mode != "survey":
            settings["subject"] = f"Model {roles.reference}."
        target.figure(name, task, inputs, **{"layer": layer, **settings})

    compared = scores | {"bands": f"{summaries}/wmf.csv"}
    target.figure("fig3_models", "model_comparison:wmf_and_elpd", compared, layer=layer)
    if plan.mode == "papers":
        genesis = {"genesis": f"{data}/comparison/genesis.csv"}
        why = f"{data}/comparison/genesis.txt"
        figure("fig4_periods", "occurrence:periods", observed | genesis, why, caption="genesis")
    else:
        figure("fig4_periods", "occurrence:periods", observed)
    figure("fig5_radii", "occurrence:radii", observed | found)
    figure("fig6_masses", "occurrence:masses", bands)
    figure("fig9_corner", "corner_plot:draw", {"fit": plan.shown_fit})
    figure(
        "figS1_predictive",
        "occurrence:predictive_counts",
        {"counts": f"{summaries}/predictive_counts.csv"},
        layer="both" if layer == "reproduced" else layer,
    )
    by_layer("table1_parameters", "common:by_model", parameters, models=roles.main)
    by_layer("table2_elpd", "waterfall:elpd", scores)
    table("table4_convergence", "waterfall:convergence", {"fits": plan.survey_fits(plan.models)})

    if plan.mode != "survey":
        cuts.append(f"{data}/comparison/cuts/tepcat.csv")
        condensed = [plan.source(f"zeng2019_water50_{teq}K.txt") for teq in (300, 500, 700, 1000)]
        curves = {"steam": f"{data}/steam/water.npz", "rock": plan.source("zeng2019_earthlike.txt")}
        target.figure("fig1_interiors", "mass_radius:curves", {**curves, "condensed": condensed})
        scatter = {"scatter": f"{summaries}/likelihood_scatter.csv"}
        figure("fig2_scatter", "model_comparison:likelihood_scatter", scatter, layer="reproduced")
        figure("fig7_mass_radius", "mass_radius:population", found | classed)
        figure("fig8_mass_function", "mass_radius:mass_function", bands | classed)
        models = [roles.reference, *roles.others]
        by_layer("table1b_corrected", "common:by_model", parameters, models=models)
        models = [roles.reference, *roles.bandwidths]
        by_layer("table3_bandwidth", "waterfall:with_elpd", parameters | scores, models=models)
        table("table5_classes", "waterfall:classes", classed)
    table("table6_cuts", "common:cut_counts", {"cuts": cuts})
    if plan.mode == "papers":
        target.extras.append(f"{plan.waterfall}/scorecard.csv")
    if plan.mode == "survey":
        target.extras += [f"{plan.root}/{f}" for f in ("sample.csv", "rejected.csv", "notes.txt")]
    return target
