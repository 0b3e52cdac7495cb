"""The period-radius analysis's own tables."""

import pandas as pd

from smallworlds.inference.survey_fit import SurveyFit
from smallworlds.papers.labels import model_label
from smallworlds.papers.tables.common import by_model, readable
from smallworlds.papers.tables.latex import Table, with_errors
from smallworlds.papers.waterfall import parameters as fitted


def elpd(scores: pd.DataFrame) -> Table:
    display = scores[["model", "reference"]].map(model_label, na_action="ignore")
    display["its checks"] = scores["rejected"].map({True: "reject it", False: "pass"})
    for kind, name in {"waic": "WAIC", "loo": "PSIS-LOO"}.items():
        display[f"ELPD, {name}"] = list(
            map(with_errors, scores[f"elpd_{kind}"], scores[f"{kind}_err"])
        )
        gaps = scores[f"{kind}_difference"], scores[f"{kind}_difference_err"]
        display[f"difference, {name}"] = list(map(with_errors, *gaps))
    display["cells with Pareto k > 0.7"] = scores["cells_pareto_k_high"]
    display["cells with variance > 0.4"] = scores["cells_variance_high"]
    return Table(scores, display)


def with_elpd(parameters: pd.DataFrame, scores: pd.DataFrame, models: list[str]) -> Table:
    """Parameters, and each model's WAIC against the first model of its recipe."""
    gaps = scores[["model"]].assign(
        quantity="ELPD_difference",
        value=scores["waic_difference"],
        err_lo=scores["waic_difference_err"],
        err_hi=scores["waic_difference_err"],
    )
    return by_model(pd.concat([parameters, gaps]), models)


def convergence(fits: dict[str, SurveyFit]) -> Table:
    return readable(fitted.convergence(fits))


def classes(planets: pd.DataFrame) -> Table:
    measured = ["mass_me", "mass_err_me", "radius_re", "radius_err_re", "period_d"]
    return readable(planets[["name", *measured, "kind"]].rename(columns={"kind": "class"}))
