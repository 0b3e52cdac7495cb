"""The joint analysis's tables."""

import pandas as pd

from smallworlds.papers.tables.cells import (
    fixed,
    header,
    intervals,
    model_names,
    p_values,
    tex_symbol,
)
from smallworlds.papers.tables.latex import Table, Tex, under_headings, with_errors

_KINDS = {"all": "All", "rock": "Rock", "water_or_gas": "Steam or H/He", "water": "Steam"}
_KINDS |= {"gas": "H/He", "none": "Unexplained"}
_CHECKS = ("p_period", "p_radius", "p_valley", "p_mass")


def headlines(rows: pd.DataFrame) -> Table:
    names = [tex_symbol(name.replace(".elpd", "_elpd")) for name in rows["id"]]
    return Table(
        rows,
        pd.DataFrame(
            {"Quantity": names, "Value": intervals(rows), "Note": rows["note"].fillna("")}
        ),
    )


def _with_checks(display: pd.DataFrame, rows: pd.DataFrame) -> Table:
    for name in _CHECKS:
        display[header(name)] = p_values(rows[name])
    return Table(rows, display)


def comparison(scores: pd.DataFrame) -> Table:
    display = pd.DataFrame({"Model": model_names(scores["model"], scores["rejected"])})
    gaps = scores["loo_difference"], scores["loo_difference_err"]
    display[header("loo_difference")] = list(map(with_errors, *gaps, strict=True))
    display[header("systems_pareto_k_high")] = scores["cells_pareto_k_high"]
    display[header("r_hat")] = fixed(scores["r_hat"], 3)
    display[header("bulk_ess")] = fixed(scores["bulk_ess"], 0)
    display[header("unexplained_share")] = fixed(100 * scores["unexplained_share"], 0)
    return _with_checks(display, scores)


def occurrence(rows: pd.DataFrame) -> Table:
    boxes = rows[rows["kind"] == "all"]
    radii = map("{:g} to {:g}".format, boxes["min_radius_re"], boxes["max_radius_re"], strict=True)
    display = pd.DataFrame({header("radius_re"): list(radii)})
    for kind, title in _KINDS.items():
        display[title] = intervals(rows[rows["kind"] == kind])
    periods = map(
        "{:g} to {:g} d".format, boxes["min_period_d"], boxes["max_period_d"], strict=True
    )
    return Table(rows, under_headings(display, periods))


def choices(rows: pd.DataFrame) -> Table:
    display = pd.DataFrame(
        {"Case": model_names(rows["model"], rows["rejected"]), "Masses": rows["masses"]}
    )
    for name in "hydrogen_share_min", "steam_share_max", "rocky_share":
        display[header(name)] = fixed(rows[name], 0)
    for name, error in ("steam_only_elpd", "steam_only_elpd_err"), ("m_ln_mass", "m_ln_mass_err"):
        display[header(name)] = list(map(with_errors, rows[name], rows[error], strict=True))
    display[Tex(r"$\langle\ln L\rangle$", breaks=True)] = fixed(rows["mean_ln_likelihood"], 1)
    return _with_checks(display, rows)


def recovery(trials: list[pd.DataFrame]) -> Table:
    """A rejected or unconverged fit gives no limits, and is counted apart."""
    every = pd.concat(trials)
    every["hydrogen_held"] = every["hydrogen_share_min"] <= every["hydrogen_share"]
    every["steam_held"] = every["steam_share_max"] >= every["steam_share"]
    rows = (
        every.groupby("truth", sort=False)
        .agg(
            datasets=("hydrogen_share_min", "count"),
            without_limits=("hydrogen_share_min", lambda limits: limits.isna().sum()),
            **{name: (name, "mean") for name in ("hydrogen_share", "hydrogen_share_min")},
            hydrogen_held=("hydrogen_held", "sum"),
            **{name: (name, "mean") for name in ("steam_share", "steam_share_max")},
            steam_held=("steam_held", "sum"),
            steam_only_elpd=("steam_only_elpd", "mean"),
        )
        .reset_index()
    )
    display = pd.DataFrame({"Truth": rows["truth"].str.replace("_", " ")})
    for name in rows.columns[1:]:
        display[header(name)] = fixed(rows[name], 0)
    return Table(rows, display)
