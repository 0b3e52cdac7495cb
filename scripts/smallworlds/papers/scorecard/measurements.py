"""Our value of each number that a paper prints, under its scorecard id."""

from pathlib import Path

import numpy as np
import pandas as pd

from smallworlds.data.catalogs.genesis import transition_period_d
from smallworlds.data.surveys.survey import Survey
from smallworlds.inference.verdict import REJECTED
from smallworlds.papers.rejection import OUR_READING_REJECTED, says_rejected
from smallworlds.papers.scorecard.verdicts import AGREES_WITHIN_SIGMA, score
from smallworlds.papers.waterfall.class_shares import class_shares, other_levels
from smallworlds.papers.waterfall.mass_radius_map import MassRadiusMap
from smallworlds.papers.waterfall.roles import Roles

Rows = list[dict[str, object]]


def _number(name: str, value: float, error: float = np.nan, remark: str | None = None) -> Rows:
    return [{"id": name, "value": value, "err_lo": error, "err_hi": error, "remark": remark}]


def _class_shares(planets: pd.DataFrame, found: MassRadiusMap) -> Rows:
    levels, rows = other_levels(found.level), list[dict[str, object]]()
    others = [class_shares(planets, found, level) for level in levels]
    for name, (value, error) in class_shares(planets, found, found.level).items():
        values = [shares[name][0] for shares in others]
        remark = "With the contour at {:g} and {:g} of the peak it is {:.0f} and {:.0f}"
        (row,) = _number(f"classes.{name}", value, error, remark.format(*levels, *values))
        rows.append(row | {"under_other_choices": values})
    return rows


def _narrow_volatiles(narrow: pd.DataFrame) -> Rows:
    """For the volatile that fits the low-density planets best."""
    if narrow.empty:
        return []
    best, count = narrow.loc[narrow["p_value"].idxmax()], narrow["name"].nunique()
    remark = f"{100 * best['fraction']:.2g}% {best['composition']}, for {count} planets"
    ratio = best["width_over_observed"]
    error = ratio / np.sqrt(2 * count - 2)  # that of the observed width
    return [
        *_number("narrow_volatiles.width_over_observed", ratio, error, remark),
        *_number("narrow_volatiles.p_one_fraction", best["p_value"], remark=remark),
    ]


def _interval(name: str, row: pd.Series, prefix: str = "") -> Rows:
    bound = row.get("at_bound")
    remark = f"Presses against our prior's {bound} bound" if isinstance(bound, str) else None
    if isinstance(note := row.get("note"), str):
        rejected = note.replace(REJECTED, OUR_READING_REJECTED)
        remark = f"{rejected}. {remark}" if remark and rejected != note else rejected
    value, low, high = (row[prefix + column] for column in ("value", "err_lo", "err_hi"))
    return [{"id": name, "value": value, "err_lo": low, "err_hi": high, "remark": remark}]


def _scored(rows: Rows, published: pd.DataFrame, paper: str) -> pd.DataFrame:
    measured = pd.DataFrame(rows)
    return score(measured.assign(id=f"{paper}." + measured["id"]), published, paper)


def _model_comparison(parameters: pd.DataFrame, elpd: pd.DataFrame, roles: Roles) -> Rows:
    scores, rows = elpd.set_index("model"), []
    models = scores.loc[scores.index.intersection(roles.main)]
    if (
        len(models := models.dropna(subset="waic_difference")) > 1
        and roles.reference in models.index
    ):
        order = models["elpd_waic"].sort_values(ascending=False).index
        best = models.loc[order[0]]
        remark = f"By WAIC: {', '.join(order)}"
        rows += _number("elpd.rank_of_I", order.get_loc(roles.reference) + 1, remark=remark)
        if best["waic_difference"] < AGREES_WITHIN_SIGMA * best["waic_difference_err"]:
            rows[-1]["undecided"] = "The leader is ahead by less than two errors"
        rows += _number("elpd.best_minus_I", best["waic_difference"], best["waic_difference_err"])
        rows += _number(
            "elpd.spread_over_error", np.ptp(models["elpd_waic"]) / models["waic_err"].min()
        )
    fitted = parameters.set_index(["model", "quantity"]).sort_index()
    base = fitted.loc[roles.reference]
    for name in roles.bandwidths:
        shifts = (
            (fitted.loc[name]["value"] - base["value"]).abs()
            * 2
            / (base["err_lo"] + base["err_hi"])
        )
        rows += _number(
            f"bandwidth.{name}.shift", shifts.max(), remark=f"Largest for {shifts.idxmax()}"
        )
        gap = scores.loc[name, ["waic_difference", "waic_difference_err"]]
        rows += _number(f"bandwidth.{name}.elpd", *gap)
        rows += _number(f"bandwidth.{name}.converged", 1)  # one that does not stores nothing
    return rows


def waterfall(
    parameters: pd.DataFrame,
    elpd: pd.DataFrame,
    classes: pd.DataFrame,
    found: MassRadiusMap,
    genesis: pd.DataFrame,
    genesis_note: Path,
    scatter: pd.DataFrame,
    survey: Survey,
    published: pd.DataFrame,
    roles: Roles,
) -> pd.DataFrame:
    rows = _number("planets", len(survey))
    for _, row in parameters[~parameters["model"].isin(roles.bandwidths)].iterrows():
        rows += _interval(f"{roles.scorecard_id(row['model'])}.{row['quantity']}", row)
    rows += _class_shares(classes, found)
    period_d = transition_period_d(genesis.query("period_d < 100")) if len(genesis) else np.nan
    reason = genesis_note.read_text(encoding="utf-8").rstrip(".") or None
    rows += _number("genesis.transition_period", period_d, remark=reason)
    if len(usual := scatter["literal"][scatter["planets"] == 10_000]):
        noise = 100 * usual.std() / abs(usual.mean())
        remark = f"That is {usual.std():.1f} in ln L"
        rows += _number("likelihood_scatter", noise, noise / np.sqrt(2 * len(usual) - 2), remark)
    return _scored(rows + _model_comparison(parameters, elpd, roles), published, "waterfall")


def stellar_type(
    summaries: list[pd.DataFrame],
    hierarchical: list[pd.DataFrame],
    quoted: dict[str, pd.DataFrame],
    hosts: pd.DataFrame | None,
    samples: dict[str, pd.DataFrame],
    errors: pd.DataFrame,
    noise: pd.DataFrame,
    narrow: pd.DataFrame,
    published: pd.DataFrame,
    rocky_model: str,
) -> pd.DataFrame:
    rows: Rows = []
    for _, row in pd.concat(summaries).query("model == @rocky_model").iterrows():
        name = f"{row['sample']}.{row['quantity']}"
        if row["quantity"] in ("mu_R", "f_AD", "f_KS", "planets"):
            rows += _interval(name, row)
        if row["quantity"] == "mu_R":
            rows += _interval(f"{name}_calibrated", row, "calibrated_")
            if says_rejected(row["note"]):  # only what the paper prints is kept, to be compared
                rows[-1]["value"] = np.nan
    for _, row in [] if hosts is None else hosts.iterrows():
        failed = row["rejected_cvm_fits"]
        remark = f"{OUR_READING_REJECTED} for {failed}" if pd.notna(failed) else None
        rows += _number(f"{row['sample']}.significance", row["significance"], remark=remark)
        remark = f"Permutation test: p = {row['permutation_p']:.2g}"
        if pd.notna(failed):
            remark = f"No comparison: the rocky fit of {failed} is rejected"
        name = f"{row['sample']}.significance_calibrated"
        rows += _number(name, row["significance_calibrated"], remark=remark)
        remark = row["note"] if isinstance(row["note"], str) else "With the cuts modelled"
        name = f"{row['sample']}.significance_selection"
        rows += _number(name, row["significance_selection"], remark=remark)
    for name, found in quoted.items():
        for _, row in found.iterrows():
            quantity = {"core_fraction": "mu_R_selection"}.get(row["quantity"], row["quantity"])
            rows += _interval(f"{name}.{quantity}", row)
    for name, planets in samples.items():
        relative = 100 * planets["rho_ratio_err"] / planets["rho_ratio"]
        rows += _number(f"{name}.density_error", relative.mean(), relative.sem())
    for _, row in errors[errors["look_up"] == "nearest"].iterrows():
        rows += _number(f"interpolation.{row['composition']}.median", row["median_percent"])
        rows += _number(f"interpolation.{row['composition']}.within68", row["within68_percent"])
    for quantity, values in noise.items():
        rows += _number(
            f"{quantity}_scatter", values.std(), values.std() / np.sqrt(2 * len(values) - 2)
        )
    for summary in hierarchical:
        found, name = summary.set_index(["model", "quantity"])["value"], summary["sample"][0]
        if len(widths := found[found.index.get_level_values(1).str.endswith("over_prior")]):
            rows += _number(f"{name}.slope_width_over_prior", widths.min())
    rows += _narrow_volatiles(narrow)
    return _scored(rows, published, "stellar_type")


def joint(headlines: pd.DataFrame, published: pd.DataFrame) -> pd.DataFrame:
    rows = headlines.rename(columns={"note": "remark"}).astype({"remark": object})
    return _scored(rows.to_dict("records"), published, "joint")
