"""A period-radius model's occurrence in radius, period and mass, against what was observed."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from smallworlds.data.surveys.survey import Survey
from smallworlds.papers.plots import style
from smallworlds.papers.plots.style import colour, draw_band, logarithmic, panels
from smallworlds.papers.waterfall.mass_radius_map import MassRadiusMap
from smallworlds.physics import Array, valley_radius_re
from smallworlds.quadrature import ln_edges, midpoints

NAMES = {"rock": "Rocky", "water": "Water worlds", "gas": "H/He envelopes", "total": "All"}
NAMES["none"] = "Unexplained"
PERIOD_BINS = 12
GENESIS_WATER_RICH_ABOVE = 0.1


def _curve(bands: pd.DataFrame, curve: str, component: str) -> pd.DataFrame:
    return bands[(bands["curve"] == curve) & (bands["component"] == component)]


def _edges(centres: pd.Series) -> Array:
    ln = np.log(centres.to_numpy())
    return np.exp(np.r_[ln, 2 * ln[-1] - ln[-2]] - (ln[1] - ln[0]) / 2)


def _observed(values: Array, weights: Array, edges: Array) -> tuple[Array, Array, Array]:
    """Bin centres, summed weights and their Poisson errors, for the bins that hold planets."""
    total, variance = (np.histogram(values, edges, weights=weights**k)[0] for k in (1, 2))
    filled = total > 0
    return np.exp(midpoints(np.log(edges)))[filled], total[filled], np.sqrt(variance[filled])


def draw_radii(ax: Axes, bands: pd.DataFrame, survey: Survey, limit_d: int = 0) -> None:
    curve = f"radius_{limit_d}" if limit_d else "radius"
    for component in bands["component"][bands["curve"] == curve].unique():
        draw_band(ax, _curve(bands, curve, component), colour(component), NAMES[component])
    planets, selection = survey.detections, survey.selection
    seen = planets.period_d < (limit_d or np.inf)
    edges = _edges(_curve(bands, curve, "total")["x"])
    points = _observed(
        planets.radius_re[seen], planets.weight[seen] / selection.stars_searched, edges
    )
    ax.errorbar(
        *points, fmt="o", color="k", elinewidth=0.8, label="Observed, completeness-corrected"
    )
    logarithmic(ax, "x", (1, 1.5, 2, 3, 4, 6))
    longest = min(limit_d or np.inf, survey.selection.period_window_d[1])
    ax.set(xlabel=style.RADIUS, ylabel="Planets per star and bin", title=f"$P$ < {longest:g} d")
    ax.set(xlim=survey.selection.radius_window_re * [0.85, 1.05], ylim=(0, None))


def radii(bands: pd.DataFrame, survey: Survey, found: MassRadiusMap) -> Figure:
    figure, (everything, plane, *shorter) = panels(2, 2, style.PAGE, 5.8)
    for ax, limit in zip([everything, *shorter], (0, 30, 60), strict=True):
        draw_radii(ax, bands, survey, limit)
    style.shared_legend(figure, everything)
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
    plane.set(ylim=survey.selection.radius_window_re * [1, 1.35])
    plane.legend(loc="upper left", ncols=2, columnspacing=0.8)
    return figure


def draw_observed_periods(
    ax: Axes, survey: Survey, shade: str, label: str, rows: Array | slice = slice(None)
) -> None:
    edges = np.exp(ln_edges(survey.selection.period_window_d, PERIOD_BINS))
    per_dex = (
        survey.detections.weight[rows]
        / survey.selection.stars_searched
        / np.log10(edges[1] / edges[0])
    )
    ax.errorbar(
        *_observed(survey.detections.period_d[rows], per_dex, edges),
        fmt="o",
        color=shade,
        label=label,
    )
    logarithmic(ax, "x")
    ax.set(
        yscale="log",
        ylim=(1e-3, 3),
        xlim=survey.selection.period_window_d,
        ylabel="Planets per star and dex",
    )


def draw_periods(ax: Axes, bands: pd.DataFrame, survey: Survey) -> None:
    for name in bands["component"].unique():
        if name != "total":
            draw_band(ax, _curve(bands, "period_in_window", name), colour(name), NAMES[name])
    small = survey.detections.radius_re < valley_radius_re(survey.detections.period_d)
    draw_observed_periods(ax, survey, colour("rock"), "Super-Earths", small)
    draw_observed_periods(ax, survey, colour("water"), "Sub-Neptunes", ~small)


def draw_masses(ax: Axes, bands: pd.DataFrame, names: list[str]) -> None:
    for name in names:
        draw_band(ax, _curve(bands, "mass", name), colour(name), NAMES[name], len(names) == 1)
    logarithmic(ax, "x")
    ax.set(xlabel=style.MASS, ylabel="Planets per star and dex", xlim=(0.2, 100), ylim=(0, None))


def periods(bands: pd.DataFrame, survey: Survey, genesis: pd.DataFrame | None = None) -> Figure:
    figure, (top, bottom) = panels(2, 1, 4.4, 5.8, sharex=True)
    draw_periods(top, bands, survey)
    for name in "rock", "water":
        model = _curve(bands, "period", name)
        area = np.trapezoid(model["median"], np.log10(model["x"]))
        bottom.plot(model["x"], model["median"] / area, color=colour(name), label=NAMES[name])
        if genesis is not None:
            members = genesis[(genesis["wmf"] > GENESIS_WATER_RICH_ABOVE) == (name == "water")]
            edges = np.exp(ln_edges(survey.selection.period_window_d, PERIOD_BINS))
            counts = np.histogram(members["period_d"], edges)[0]
            density = counts / max(counts.sum(), 1) / np.log10(edges[1] / edges[0])
            bottom.stairs(
                density, edges, color=colour(name), linestyle="--", label=f"Genesis, {name}"
            )
    if genesis is None:
        missing = "Genesis migration model not drawn:\nits library was not given (config: genesis)."
        bottom.text(0.03, 0.76, missing, transform=bottom.transAxes, va="top", fontsize=8.5)
    top.legend(loc="upper left", ncols=2, columnspacing=0.8)
    bottom.legend(loc="upper left")
    bottom.set(
        xlabel=style.PERIOD, ylabel="Probability per dex", ylim=(0, 1.5 * bottom.get_ylim()[1])
    )
    return figure


def masses(bands: pd.DataFrame) -> Figure:
    figure, (*by_mass, fraction) = panels(2, 2, style.PAGE, 5.2)
    for ax, name in zip(by_mass, ("rock", "water", "total"), strict=True):
        draw_masses(ax, bands, [name])
        ax.set_title(NAMES[name])
    draw_band(fraction, _curve(bands, "wmf", "water"), colour("water"), two_sigma=True)
    fraction.set(xlabel="Water mass fraction", ylabel="Probability density", title=NAMES["water"])
    fraction.margins(x=0)
    fraction.set_ylim(0, None)
    return figure


def predictive_counts(counts: pd.DataFrame) -> Figure:
    recipes = dict(zip(counts["model"], counts["recipe"], strict=True))
    figure, axes = panels(len(recipes), 2, style.PAGE, 2.6 * len(recipes) + 0.3)
    for ax, (labels, rows) in zip(axes, counts.groupby(["model", "axis"], sort=False), strict=True):
        model, axis = labels
        shade = style.CORRECTED if recipes[model] == "corrected" else style.REPRODUCED
        draw_band(ax, rows, shade, "Replicated surveys, 68% and 95%", two_sigma=True)
        ax.plot(rows["x"], rows["observed"], "ko", label="Observed")
        logarithmic(ax, "x", (1, 3) if axis == "period" else (1, 2, 3, 4, 6))
        p_value = rows["p_value"].iloc[0]
        verdict = f"$p$ = {p_value:.2g}" if p_value else "$p$ < 0.001"
        ax.set(xlabel=style.PERIOD if axis == "period" else style.RADIUS, ylabel="Detected planets")
        ax.set(title=f"{recipes[model].capitalize()} recipe, {verdict}", ylim=(0, None))
    axes[0].legend(loc="upper left")
    axes[0].set_ylim(0, 1.25 * axes[0].get_ylim()[1])
    return figure
