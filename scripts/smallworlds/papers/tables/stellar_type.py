"""The density analysis's own tables."""

import numpy as np
import pandas as pd

from smallworlds.interiors.flags import covered, flags
from smallworlds.interiors.interior import Interior
from smallworlds.papers.labels import model_label
from smallworlds.papers.stellar_type.quoted import cores_of
from smallworlds.papers.tables.common import readable
from smallworlds.papers.tables.latex import Table, Tex, intervals, tex_symbol, with_errors
from smallworlds.population.mixture import fraction_law, weight_parameters
from smallworlds.population.priors import LogOfUniform, LogUniform, Normal, Parameter, Prior, Share
from smallworlds.population.specs import DensityModel


def _in_words(prior: Prior) -> str:
    if isinstance(prior, Normal):
        return f"normal, {prior.mean:g} ± {prior.sigma:g}"
    words = {
        Share: "flat Dirichlet",
        LogUniform: "log-uniform",
        LogOfUniform: "uniform before the log",
    }
    return words.get(type(prior), "uniform")


def priors(interiors: dict[str, Interior], models: list[DensityModel]) -> Table:
    rows = []
    for model in models:
        laws = {k: fraction_law(model, k, interiors[k].fraction_range) for k in model.compositions}
        members = [member for _, own in laws.values() for member in own]
        members += (
            [Parameter("f_none", "", model.unexplained)]
            if model.has_unexplained and model.unexplained
            else []
        )
        for member in members + weight_parameters(model)[:-1]:
            rows.append((member.name, _in_words(member.prior), member.prior.low, member.prior.high))
        for name, (law, _) in laws.items():
            low, high = law.value(np.array(law.limits))
            rows.append(
                (f"{name} fraction, {model.law}, {model.likelihood}", "range of the law", low, high)
            )
    table = pd.DataFrame(rows, columns=["quantity", "prior", "low", "high"])
    return readable(table.drop_duplicates().sort_values("prior", ascending=False, kind="stable"))


def rocky_fits(
    summaries: list[pd.DataFrame],
    quoted: dict[str, pd.DataFrame],
    labels: dict[str, str],
    model: str,
) -> Table:
    rows = pd.concat(summaries).query("model == @model")
    display = pd.DataFrame({"sample": [labels[name] for name in rows["sample"].unique()]})
    cores = pd.DataFrame(cores_of(quoted)).T.infer_objects().rename_axis("sample").reset_index()
    display[Tex(r"$\mu_R$, cuts modelled")] = intervals(cores)
    for quantity in ("planets", "mu_R", "sigma_R", "ln_z", "ln_z_quadrature", "f_KS", "f_AD"):
        part = rows[rows["quantity"] == quantity]
        display[tex_symbol(quantity)] = intervals(part)
        if quantity == "mu_R":
            display[Tex(r"$\mu_R$, calibrated")] = intervals(part, "calibrated_")
            display[Tex(r"$\mu_R$, MAP")] = part["map"].to_numpy()
    return Table(pd.concat([cores.assign(quantity="mu_R_selection"), rows])[rows.columns], display)


def mixture_fits(summaries: list[pd.DataFrame], labels: dict[str, str], skip: str = "") -> Table:
    rows = pd.concat(summaries)
    rows = rows[(rows["model"] != skip) & (rows["quantity"] != "planets")]
    display = pd.DataFrame(
        {
            "sample": rows["sample"].map(labels),
            "model": rows["model"].map(model_label),
            "quantity": rows["quantity"].map(tex_symbol),
            "median": intervals(rows),
            "MAP": rows["map"],
        }
    )
    if "calibrated_value" in rows:
        display["calibrated"] = intervals(rows, "calibrated_")
    display["note"] = rows["note"].fillna("").astype(str).str.partition(":")[0]
    return Table(rows, display)


def sample(planets: pd.DataFrame, interiors: dict[str, Interior]) -> Table:
    """With the models that do not cover each planet, or need a continuation for it."""
    notes = flags(planets, interiors)
    display = planets[["name"]].copy()
    for header, value, error in (
        (r"$M$ ($M_\oplus$)", "mass_me", "mass_err_me"),
        (r"$R$ ($R_\oplus$)", "radius_re", "radius_err_re"),
        (r"$\rho_\mathrm{ratio}$", "rho_ratio", "rho_ratio_err"),
    ):
        display[Tex(header)] = list(map(with_errors, planets[value], planets[error]))
    display[Tex(r"$T_\mathrm{eq}$ (K)")] = planets["teq_k"].astype(float).round()
    display[Tex(r"$T_\mathrm{eff}$ (K)")] = planets["teff_k"].astype(float).round()
    display["flags"] = notes
    return Table(planets.drop(columns="row").assign(flags=notes), display)


def coverage(samples: dict[str, pd.DataFrame], interiors: dict[str, Interior]) -> Table:
    rows = []
    for name, planets in samples.items():
        row = {"sample": name, "planets": len(planets)}
        for kind, interior in interiors.items():
            outside, continued = map(np.sum, covered(planets, interior))
            row |= {f"outside_{kind}": outside, f"continued_{kind}": continued}
        rows.append(row)
    return readable(pd.DataFrame(rows))


def interpolation(errors: dict[str, pd.DataFrame]) -> Table:
    rows = [
        {
            "composition": composition,
            "look_up": look_up,
            "models": values.count(),
            "median_percent": values.median(),
            "within68_percent": values.abs().quantile(0.68),
        }
        for composition, both in errors.items()
        for look_up, values in both.items()
    ]
    return readable(pd.DataFrame(rows))


def classes(planets: dict[str, pd.DataFrame]) -> Table:
    table = pd.concat(planets, names=["sample"]).reset_index(0)
    return Table(table, readable(table.round(3)).display)
