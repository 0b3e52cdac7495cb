"""The period-radius analysis's own tables."""

import pandas as pd

from smallworlds.inference.survey_fit import SurveyFit
from smallworlds.papers.labels import LAYERS, model_label
from smallworlds.papers.tables.cells import fixed, header, joined, model_names, p_values, tex_symbol
from smallworlds.papers.tables.common import by_model, measurements
from smallworlds.papers.tables.latex import Table, Tex, under_headings, with_errors
from smallworlds.papers.waterfall import parameters as fitted


def elpd(scores: pd.DataFrame, recipes: dict[str, str] | None = None) -> Table:
    display = pd.DataFrame({"Model": model_names(scores["model"], scores["rejected"])})
    display["Reference"] = [
        model_label(x) if pd.notna(x) and x else None for x in scores["reference"]
    ]
    for kind in "waic", "loo":
        gap = f"{kind}_difference"
        for value, error in (f"elpd_{kind}", f"{kind}_err"), (gap, f"{gap}_err"):
            display[header(value)] = list(
                map(with_errors, scores[value], scores[error], strict=True)
            )
    for count in "cells_pareto_k_high", "cells_variance_high":
        display[header(count)] = scores[count].to_numpy()
    if recipes:
        display = under_headings(display, (LAYERS[recipes[name]] for name in scores["model"]))
    return Table(scores, display)


def with_elpd(
    parameters: pd.DataFrame,
    scores: pd.DataFrame,
    models: list[str],
    recipes: dict[str, str] | None = None,
) -> Table:
    """Parameters, and each model's WAIC against the first model of its recipe."""
    gaps = scores[["model"]].assign(
        quantity="ELPD_difference",
        value=scores["waic_difference"],
        err_lo=scores["waic_difference_err"],
        err_hi=scores["waic_difference_err"],
    )
    return by_model(pd.concat([parameters, gaps]), models, recipes)


def _symbols(quantities: str) -> Tex:
    return joined([tex_symbol(name, before_unit=None) for name in quantities.split()])


def convergence(fits: dict[str, SurveyFit]) -> Table:
    rows = fitted.convergence(fits)
    display = pd.DataFrame({"Model": model_names(rows["model"], rows["rejected"])})
    display["Walkers"], display["Steps"] = rows["walkers"], rows["steps"]
    for name, decimals in {
        "autocorrelation_time": 1,
        "r_hat": 3,
        "bulk_ess": 0,
        "tail_ess": 0,
    }.items():
        display[header(name)] = fixed(rows[name], decimals)
    display[header("acceptance")] = fixed(100 * rows["acceptance"], 0)
    for name in "p_period", "p_radius":
        display[header(name, breaks=name == "p_period")] = p_values(rows[name])
    for name in filter(rows.__contains__, ["extrapolated_water_share", "unexplained_share"]):
        display[header(name)] = fixed(100 * rows[name], 0)
    display[Tex("Pressing against\na prior's limit")] = list(map(_symbols, rows["at_bound"]))
    return Table(rows, under_headings(display, (LAYERS[fit.spec.recipe] for fit in fits.values())))


def classes(planets: pd.DataFrame) -> Table:
    measured = ["mass_me", "mass_err_me", "radius_re", "radius_err_re", "period_d"]
    rows = planets[["name", *measured, "kind"]].rename(columns={"kind": "class"})
    # TEPCat writes a space as an underscore.
    named = rows.assign(name=rows["name"].str.replace("_", " "))
    display = measurements(named, ["mass_me", "radius_re"])
    display[header("period_d")] = fixed(rows["period_d"], 3)
    display["Class"] = rows["class"].to_numpy()
    return Table(rows, display)
