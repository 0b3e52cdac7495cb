"""A period-radius model's occurrence in radius, period and mass, against what was observed."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from smallworlds.data.catalogs.genesis import WATER_RICH_ABOVE
from smallworlds.data.surveys.survey import Survey
from smallworlds.papers.plots import style
from smallworlds.papers.plots.layers import OF_RECIPE
from smallworlds.papers.plots.style import colour, draw_band, logarithmic, panels
from smallworlds.papers.waterfall.mass_radius_map import MassRadiusMap
from smallworlds.physics import Array, valley_radius_re
from smallworlds.quadrature import ln_edges, midpoints

NAMES = {"rock": "Rocky", "water": "Water worlds", "gas": "H/He envelopes", "total": "All"}
NAMES["none"] = "Unexplained"
OBSERVED = "Observed, completeness-corrected"
PERIOD_BINS = 12


def curve_of(bands: pd.DataFrame, curve: str, component: str) -> pd.DataFrame:
    return bands[(bands["curve"] == curve) & (bands["component"] == component)]


def _edges(centres: pd.Series) -> Array:
    ln = np.log(centres.to_numpy())
    return np.exp(np.r_[ln, 2 * ln[-1] - ln[-2]] - (ln[1] - ln[0]) / 2)


def _observed(values: Array, weights: Array, edges: Array) -> tuple[Array, Array, Array]:
    """Bin centres, summed weights and their Poisson errors, for the bins that hold planets."""
    total, variance = (np.histogram(values, edges, weights=weights**k)[0] for k in (1, 2))
    filled = total > 0
    return np.exp(midpoints(np.log(edges)))[filled], total[filled], np.sqrt(variance[filled])


def weight_scale(bands: pd.DataFrame, survey: Survey) -> float:
    """Takes the survey's weights to the model's b_cut. A transit's chance is proportional to it."""
    return float(survey.selection.b_cut / bands["b_cut"].iloc[0])


def b_cut_note(bands: pd.DataFrame, survey: Survey) -> str:
    if np.isclose(scale := weight_scale(bands, survey), 1):
        return ""
    return (
        f"Model and points both assume impact parameters below {bands['b_cut'].iloc[0]:g}: "
        f"the survey's weights, for {survey.selection.b_cut:g}, are multiplied by {scale:.2f}."
    )


def rescaled(rows: pd.DataFrame, factor: float) -> pd.DataFrame:
    levels = ("low2", "low", "median", "high", "high2")
    return rows.assign(**{level: rows[level] * factor for level in levels})


def _kinds(bands: pd.DataFrame, curve: str) -> list[str]:
    return [x for x in bands["component"][bands["curve"] == curve].unique() if x != "total"]


def _draw_sum(ax: Axes, rows: pd.DataFrame, label: str) -> None:
    """Dashed, and its band at the back, so that a part shows where it is the whole."""
    ax.fill_between(rows["x"], rows["low"], rows["high"], color="#e2e2e2", lw=0, zorder=0)
    ax.plot(rows["x"], rows["median"], "k--", linewidth=0.9, label=label)


def draw_radii(ax: Axes, bands: pd.DataFrame, survey: Survey, limit_d: int = 0) -> None:
    """Under a period limit the paper scales the model and the points, each to its own peak.

    One noisy bin then moves all the points, so only the published recipe follows it.
    """
    scaled = limit_d and bands["recipe"].iloc[0] == "published"
    curve = f"radius_{limit_d}" if limit_d else "radius"
    planets, selection = survey.detections, survey.selection
    seen = planets.period_d < (limit_d or np.inf)
    per_star = planets.weight[seen] * weight_scale(bands, survey) / selection.stars_searched
    total = curve_of(bands, curve, "total")
    radius, rate, error = _observed(planets.radius_re[seen], per_star, _edges(total["x"]))
    if scaled and seen.any():
        bands = rescaled(bands, 1 / total["median"].max())
        rate, error = rate / rate.max(), error / rate.max()
    for name in _kinds(bands, curve):
        draw_band(ax, curve_of(bands, curve, name), colour(name), NAMES[name])
    _draw_sum(ax, curve_of(bands, curve, "total"), NAMES["total"])
    ax.errorbar(radius, rate, error, fmt="ko", elinewidth=0.8, label=OBSERVED)
    logarithmic(ax, "x", (1, 1.5, 2, 3, 4, 6))
    longest = min(limit_d or np.inf, selection.period_window_d[1])
    ax.set(xlabel=style.RADIUS, title=f"Periods below {longest:g} d")
    ax.set_ylabel("Occurrence over its peak" if scaled else "Planets per star and bin")
    ax.set(xlim=selection.radius_window_re * [0.85, 1.05], ylim=(0, None))


def radii(bands: pd.DataFrame, survey: Survey, found: MassRadiusMap) -> Figure:
    figure, (everything, plane, *shorter) = panels(2, 2, style.PAGE, 6.2)
    for ax, limit in zip([everything, *shorter], (0, 30, 60), strict=True):
        draw_radii(ax, bands, survey, limit)
    style.shared_legend(figure, everything, columns=6)
    style.footnote(figure, b_cut_note(bands, survey))
    style.footnote(figure, "Bands hold 68%. Coloured dots are planets drawn from the model.")
    period, _, radius, _, kind = found.shown
    for index, name in enumerate(("rock", "water", "gas", "none")):
        rows = kind == index
        plane.plot(
            period[rows], radius[rows], ".", color=colour(name), alpha=0.2, mew=0, rasterized=True
        )
    plane.plot(
        survey.detections.period_d,
        survey.detections.radius_re,
        "k.",
        markersize=2.2,
        label="Observed",
        rasterized=True,
    )
    window = survey.selection.period_window_d
    plane.plot(window, valley_radius_re(window), "k--", label="Valley (Van Eylen et al. 2018)")
    logarithmic(plane, "x")
    logarithmic(plane, "y", (1, 1.5, 2, 3, 4, 6))
    plane.set(xlabel=style.PERIOD, ylabel=style.RADIUS, xlim=window, title="Detectable planets")
    plane.set(ylim=survey.selection.radius_window_re * [1, 1.6])
    plane.legend(loc="upper left", ncols=2, columnspacing=0.8)
    return figure


def draw_observed_periods(
    ax: Axes, survey: Survey, scale: float, rows: Array | slice = slice(None), **look: Any
) -> float:
    """Gives the lowest point, for `frame_periods`."""
    edges = np.exp(ln_edges(survey.selection.period_window_d, PERIOD_BINS))
    per_star = scale * survey.detections.weight[rows] / survey.selection.stars_searched
    per_dex = per_star / np.log10(edges[1] / edges[0])
    period, rate, error = _observed(survey.detections.period_d[rows], per_dex, edges)
    ax.errorbar(period, rate, error, ls="", mec="k", mew=0.5, ms=4.5, elinewidth=0.8, **look)
    return rate.min(initial=np.inf)


def frame_periods(ax: Axes, survey: Survey, lowest: float) -> None:
    logarithmic(ax, "x")
    ax.set(yscale="log", ylim=(lowest / 3, 2 * ax.dataLim.y1), ylabel="Planets per star and dex")
    ax.set(xlim=survey.selection.period_window_d, xlabel=style.PERIOD)


def draw_periods(ax: Axes, bands: pd.DataFrame, survey: Survey) -> None:
    for name in _kinds(bands, "period_in_window"):
        draw_band(ax, curve_of(bands, "period_in_window", name), colour(name), NAMES[name])
    if len(others := curve_of(bands, "not_rock", "total")):
        _draw_sum(ax, others, "All but rocky")
    small = survey.detections.radius_re < valley_radius_re(survey.detections.period_d)
    scale = weight_scale(bands, survey)
    lowest = min(
        draw_observed_periods(ax, survey, scale, rows, color=colour(name), label=label, **look)
        for rows, name, look, label in (
            (small, "rock", {"marker": "o", "zorder": 4}, "Observed super-Earths"),
            (~small, "water", {"marker": "s"}, "Observed sub-Neptunes"),
        )
    )
    frame_periods(ax, survey, lowest)


def draw_masses(ax: Axes, bands: pd.DataFrame, names: list[str]) -> None:
    for name in names:
        draw_band(ax, curve_of(bands, "mass", name), colour(name), NAMES[name], len(names) == 1)
    logarithmic(ax, "x")
    ax.set(xlabel=style.MASS, ylabel="Planets per star and dex", xlim=(0.2, 100), ylim=(0, None))


def _draw_genesis(ax: Axes, bands: pd.DataFrame, survey: Survey, genesis: pd.DataFrame) -> None:
    edges = np.exp(ln_edges(survey.selection.period_window_d, PERIOD_BINS))
    for name in "rock", "water":
        model = curve_of(bands, "period", name)
        area = np.trapezoid(model["median"], np.log10(model["x"]))
        ax.plot(model["x"], model["median"] / area, color=colour(name), label=NAMES[name])
        members = genesis[(genesis["wmf"] > WATER_RICH_ABOVE) == (name == "water")]
        counts = np.histogram(members["period_d"].to_numpy(float), edges)[0]
        if counts.any():
            density = counts / counts.sum() / np.log10(edges[1] / edges[0])
            label = f"Genesis, {NAMES[name].lower()}"
            ax.stairs(density, edges, color=colour(name), linestyle="--", lw=1.2, label=label)
    ax.set(xlabel=style.PERIOD, ylabel="Probability per dex", ylim=(0, None))


def periods(bands: pd.DataFrame, survey: Survey, genesis: pd.DataFrame | None = None) -> Figure:
    """A user's survey has no `genesis`, and no panel for it."""
    rows = 1 if genesis is None else 2
    figure, axes = panels(rows, 1, 5.2, 1.9 + 2.4 * rows, sharex=True)
    draw_periods(axes[0], bands, survey)
    style.footnote(figure, b_cut_note(bands, survey))
    if genesis is not None:
        _draw_genesis(axes[1], bands, survey, genesis)
        axes[0].set_xlabel("")
    style.shared_legend(figure, *axes)
    return figure


def masses(bands: pd.DataFrame) -> Figure:
    names = [*_kinds(bands, "mass"), "total"]
    figure, (*by_mass, fraction) = style.grid_of(len(names) + 1, 2, 2.5)
    unexplained = "none" in set(bands["component"])  # they have no mass
    titles = NAMES | ({"total": "All explained planets"} if unexplained else {})
    for ax, name in zip(by_mass, names, strict=True):
        draw_masses(ax, bands, [name])
        ax.set_title(titles[name])
    draw_band(fraction, curve_of(bands, "wmf", "water"), colour("water"), two_sigma=True)
    fraction.set(xlabel="Water mass fraction", ylabel="Probability density", title=NAMES["water"])
    fraction.margins(x=0)
    fraction.set_ylim(0, None)
    style.footnote(figure, "Lines are medians, and bands hold 68% and 95%.")
    return figure


def predictive_counts(counts: pd.DataFrame) -> Figure:
    recipes = dict(zip(counts["model"], counts["recipe"], strict=True))
    figure, axes = panels(len(recipes), 2, style.PAGE, 2.5 * len(recipes) + 0.9)
    for ax, (labels, rows) in zip(axes, counts.groupby(["model", "axis"], sort=False), strict=True):
        model, axis = labels
        layer = OF_RECIPE[recipes[model]].capitalize()
        shade = style.CORRECTED if recipes[model] == "corrected" else style.REPRODUCED
        draw_band(ax, rows, shade, f"{layer} replicates, 68% and 95%", two_sigma=True)
        ax.plot(rows["x"], rows["observed"], "ko", label="Observed")
        logarithmic(ax, "x", (1, 3) if axis == "period" else (1, 2, 3, 4, 6))
        p_value = rows["p_value"].iloc[0]
        verdict = f"$p$ = {p_value:.2g}" if p_value else "$p$ < 0.001"
        ax.set(xlabel=style.PERIOD if axis == "period" else style.RADIUS, ylabel="Detected planets")
        ax.set(title=f"{layer}, {verdict}", ylim=(0, None))
    style.shared_legend(figure, *axes)
    style.footnote(figure, "$p$ is the share of replicated surveys that fit worse than the data.")
    return figure
