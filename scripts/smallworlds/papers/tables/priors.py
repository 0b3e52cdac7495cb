"""The density models' priors, and how much of each composition's range they reach."""

from collections.abc import Iterator
from math import isclose

import numpy as np
import pandas as pd

from smallworlds.interiors.interior import Interior
from smallworlds.papers.tables.cells import tex_symbol
from smallworlds.papers.tables.latex import Table, Tex, number, under_headings
from smallworlds.population.mixture import fraction_law, weight_parameters
from smallworlds.population.priors import LogOfUniform, LogUniform, Normal, Prior, Share
from smallworlds.population.specs import DensityModel, subscript

_LAYERS = {"cvm": "Reproduced", "hierarchical": "Corrected"}
_LAWS = {"lognormal": "log-normals", "power": "power laws", "lognormal_gamma": "log-normals in γ"}
_FRACTIONS = {"rock": "Core", "gas": "H/He"}
_KEY = ["quantity", "prior", "low", "high", "asked_low", "asked_high", "note", "likelihood"]
_RANGE = r"of the mass fraction. The paper prints $\gamma$, which for a volatile is 0.32 minus it"
_MODELS = Tex("Models", (("R, W, G", "a model's compositions, which are rock, water and gas"),))
_ASKED = Tex("Range asked for", (("Range asked for", _RANGE),))
_CUT_BY = (
    "what moved a limit from the one asked for. The grid is that of the interior models, the class"
    " floor is the least fraction that counts as that composition, and a power law starts above 0"
)


def _in_words(prior: Prior) -> str:
    if isinstance(prior, Normal):
        return f"normal, {prior.mean:g} ± {prior.sigma:g}"
    words = {
        Share: "flat Dirichlet",
        LogUniform: "log-uniform",
        LogOfUniform: "uniform before the log",
    }
    return words.get(type(prior), "uniform")


def _cut_by(model: DensityModel, name: str, used: list[float], grid: tuple[float, float]) -> str:
    settings, causes = model.ranges[name], []
    floor = settings.floor if model.likelihood == "hierarchical" else None
    for end, limit, asked, edge in zip(
        ("lower", "upper"), used, model.fraction_asked(name), grid, strict=True
    ):
        if not isclose(limit, asked, rel_tol=1e-6):
            known = {"grid": edge, "class floor": floor or 0}
            cause = next((k for k, x in known.items() if isclose(limit, x, rel_tol=1e-6)), "law")
            causes.append(f"{cause} ({end})")
    return ", ".join(causes)


def _rows(model: DensityModel, interiors: dict[str, Interior]) -> Iterator[dict[str, object]]:
    laws = {k: fraction_law(model, k, interiors[k].fraction_range) for k in model.compositions}
    members = [member for _, own in laws.values() for member in own]
    for member in members + model.nuisances + weight_parameters(model)[:-1]:
        yield {
            "likelihood": model.likelihood,
            "quantity": member.name,
            "shown": tex_symbol("f_none_of_all" if member.name == "f_none" else member.name),
            "prior": _in_words(member.prior),
            "low": member.prior.low,
            "high": member.prior.high,
        }
    for name, (law, _) in laws.items():
        used = sorted(law.value(np.array(law.limits)))
        yield {
            "likelihood": model.likelihood,
            "quantity": f"{name} fraction, {model.law}, {model.likelihood}",
            "shown": f"{_FRACTIONS.get(name, name.capitalize())} fraction",
            "prior": "range of the law",
            "low": used[0],
            "high": used[1],
            "asked_low": model.fraction_asked(name)[0],
            "asked_high": model.fraction_asked(name)[1],
            "note": _cut_by(model, name, used, interiors[name].fraction_range),
        }


def _span(low: float, high: float) -> Tex | str:
    return "" if np.isnan(low) else Tex(f"${number(low)}$ to ${number(high)}$")


def _users(names: pd.Series) -> str:
    return ", ".join(dict.fromkeys(names))


def priors(interiors: dict[str, Interior], models: list[DensityModel]) -> Table:
    every = pd.DataFrame(
        row
        | {
            "heading": f"{_LAYERS[model.likelihood]}: {_LAWS.get(model.law, model.law)}",
            "model": "".join(map(subscript, model.compositions)),
        }
        for model in models
        for row in _rows(model, interiors)
    ).fillna({"note": ""})
    every["model"] = every.groupby(["heading", *_KEY], dropna=False)["model"].transform(_users)
    rows = every.drop_duplicates(["heading", *_KEY])
    rows = rows.sort_values("asked_low", key=pd.isna, kind="stable")
    display = pd.DataFrame(
        {
            "Quantity": rows["shown"],
            _MODELS: rows["model"],
            "Prior": rows["prior"].replace("range of the law", ""),
            Tex("Range used"): list(map(_span, rows["low"], rows["high"], strict=True)),
            _ASKED: list(map(_span, rows["asked_low"], rows["asked_high"], strict=True)),
            Tex("Cut by", (("Cut by", _CUT_BY),)): rows["note"],
        }
    )
    frame = every[_KEY].drop_duplicates().sort_values("prior", ascending=False, kind="stable")
    frame["note"] = [note and f"Cut by: {note}" for note in frame["note"]]
    return Table(frame, under_headings(display, rows["heading"]))
