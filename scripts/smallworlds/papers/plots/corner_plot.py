"""A posterior, pair by pair.

All panels share one Axes, in which each is a unit square: 22 parameters would otherwise take 484
Axes, and longer to draw than to fit.
"""

from functools import partial
from itertools import combinations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator
from scipy.ndimage import gaussian_filter

from smallworlds.inference.survey_fit import SurveyFit
from smallworlds.papers.labels import definitions, symbol
from smallworlds.papers.numbers import why_withheld, with_errors
from smallworlds.papers.plots.style import PAGE, colour
from smallworlds.physics import Array
from smallworlds.quadrature import ONE_SIGMA, midpoints

PANEL_IN = 0.66
PITCH = 1.06  # from one panel to the next
BINS = 20
ENCLOSED = (0.865, 0.393)  # by a Gaussian's 2σ and 1σ contours


def _estimate(row: pd.Series) -> str:
    if np.isnan(row["value"]):
        return why_withheld(row["note"]).replace(" at 95%", " (95%)").replace("model ", "")
    return with_errors(row["value"], row["err_lo"], row["err_hi"])


def heights(counts: Array) -> Array:
    """A smoothed histogram, scaled to be 1 on the outer contour and 2 on the inner."""
    density = gaussian_filter(counts.astype(float), 1)
    falling = np.sort(density.ravel())[::-1]
    levels = np.interp(ENCLOSED, np.cumsum(falling) / falling.sum(), falling)
    return np.interp(density, [0, *levels, 2 * falling[0]], range(4))


def _pairs(ax: Axes, bins: Array) -> None:
    # A panel's nodes are its edges and its bins' centres. A row of NaN parts it from the next.
    size, nodes = bins.shape[1], np.r_[0, midpoints(np.linspace(0, 1, BINS + 1)), 1, 1.01]
    mosaic = np.full((size, len(nodes), size, len(nodes)), np.nan)
    for column, row in combinations(range(size), 2):
        counts = np.bincount(bins[:, row] * BINS + bins[:, column], minlength=BINS**2)
        panel = np.pad(heights(counts.reshape(BINS, BINS)), 1, "edge")
        mosaic[size - 1 - row, :-1, column, :-1] = panel
    places = (PITCH * np.arange(size)[:, None] + nodes).ravel()
    grid = places, places, mosaic.reshape(len(places), -1)
    shades = [to_rgba(colour("water"), alpha) for alpha in (1 / 3, 1)]
    ax.contourf(*grid, [1, 2, 3], colors=shades)
    ax.contour(*grid, [1, 2], colors=colour("water"), linewidths=0.6)


def _ticks(low: float, high: float) -> dict[float, str]:
    """Two or three, by their places in a panel. One at its end would meet its neighbour's."""
    first, last = np.interp([0.1, 0.9], [0, 1], [low, high])
    values = np.round(MaxNLocator(3, min_n_ticks=2).tick_values(first, last), 12)
    inside = values[(values >= first) & (values <= last)]
    return {(x - low) / (high - low): f"{x + 0:g}".replace("-", "−") for x in inside}


def draw(fit: SurveyFit) -> Figure:
    names, points = list(fit.parameters.names), fit.points()
    # Drawn at the size of the page, so that print does not shrink its labels.
    side, span = max(PAGE, PANEL_IN * len(names) + 0.8), PITCH * (len(names) - 1) + 1
    height = side + 0.9
    figure = Figure(figsize=(side, height), dpi=100)
    ax = figure.add_axes((0.7 / side, 1.4 / height, 1 - 0.9 / side, 1 - 1.9 / height))
    ax.set(xlim=(0, span), ylim=(0, span), frame_on=False)
    lows, highs = points.min(axis=0), points.max(axis=0)
    scaled = (points - lows) / (highs - lows)
    bins = np.minimum((scaled * BINS).astype(int), BINS - 1)
    _pairs(ax, bins)

    # Only a reproduction shows the numbers of a failed fit, to set them beside the paper's.
    summary = fit.summary(withheld=fit.spec.recipe == "published")
    frames, x_ticks, y_ticks = [], dict[float, str](), dict[float, str]()
    write = partial(ax.annotate, textcoords="offset points", annotation_clip=False)
    for place, name in enumerate(names):
        left, bottom = PITCH * place, span - 1 - PITCH * place
        frames += [Rectangle((PITCH * column, bottom), 1, 1) for column in range(place + 1)]
        counts, edges = np.bincount(bins[:, place]), left + np.linspace(0, 1, BINS + 1)
        ax.stairs(bottom + 0.9 * counts / counts.max(), edges, baseline=None, color=colour("water"))
        quantiles = left + np.quantile(scaled[:, place], ONE_SIGMA)
        ax.vlines(quantiles, bottom, bottom + 1, colour("water"), "dashed")
        ticks = _ticks(lows[place], highs[place])
        x_ticks |= {left + x: text for x, text in ticks.items()}
        write(f"{symbol(name)}\n{_estimate(summary.loc[name])}", (left, bottom + 1), (0, 6), size=9)
        write(symbol(name), (left + 0.5, 0), (0, -32), size=12, ha="center", va="top")
        if place:
            y_ticks |= {bottom + y: text for y, text in ticks.items()}
            write(
                symbol(name),
                (0, bottom + 0.5),
                (-36, 0),
                size=12,
                ha="center",
                va="center",
                rotation=90,
            )
    ax.add_collection(PatchCollection(frames, facecolor="none", edgecolor="0.15", clip_on=False))
    for axis, ticks in (ax.xaxis, x_ticks), (ax.yaxis, y_ticks):
        axis.set_ticks(list(ticks), list(ticks.values()))
    ax.tick_params(labelsize=8, length=2, pad=2, labelrotation=45, top=False, right=False)
    ax.minorticks_off()
    key = "\n".join([*definitions(names), "Contours hold 39% and 86%"])
    figure.text(
        0.98,
        0.97,
        key,
        ha="right",
        ma="left",
        va="top",
        fontsize=10 * (side / PAGE) ** 0.5,
        linespacing=1.4,
    )
    return figure
