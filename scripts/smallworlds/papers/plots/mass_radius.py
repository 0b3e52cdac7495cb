"""The period-radius model in the mass-radius plane, against planets with measured masses."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

from smallworlds.interiors.steam import SteamInterior
from smallworlds.papers.plots import style
from smallworlds.papers.plots.style import colour, draw_planets, logarithmic, panels
from smallworlds.papers.waterfall.mass_radius_map import MASS_BINS_ME, MassRadiusMap
from smallworlds.physics import rocky_radius_re

# Fills and markers. None has the colour of the model that it lies on.
CLASSES = {"rocky": ("w", "s"), "water-rich": ("C8", "o"), "H/He-rich": (colour("gas"), "^")}
# Howard et al. 2010: planets per star with P < 50 d, as (value, lower error, upper error).
HOWARD_BINS = {1: (0.118, 0.035, 0.043), 2: (0.065, 0.023, 0.030)}


def curves(steam: SteamInterior, condensed: dict[str, Path], rock: Path) -> Figure:
    figure, (ax,) = panels(1, 1, 5.4, 4.8)
    mass, half = np.geomspace(0.5, 40, 200), np.array(0.5)
    for shade, teq in zip((0.95, 0.8, 0.62, 0.45), (400, 700, 1000, 1300), strict=True):
        radius = steam.radius_re(mass, half, np.array(teq))
        tabulated = steam.extrapolated(mass, half, np.array(teq)) < 0.5
        blue = colormaps["Blues"](shade)
        ax.plot(mass, radius, ":", color=blue)
        ax.plot(mass[tabulated], radius[tabulated], label=f"Steam, {teq} K", color=blue)
    for (name, path), line in zip(
        condensed.items(), ("-", "--", "-.", (0, (5, 1, 1, 1, 1, 1))), strict=True
    ):
        ax.plot(
            *np.loadtxt(path).T,
            linestyle=line,
            linewidth=0.7,
            color="#555555",
            label=f"Condensed, {name.split('_')[-1][:-1]} K",
        )
    ax.plot(mass, rocky_radius_re(mass), color=colour("rock"), label="Rock, mass = radius$^{3.7}$")
    ax.plot(*np.loadtxt(rock).T, "--", color=colour("rock"), linewidth=0.8, label="Rock, tabulated")
    logarithmic(ax, "x", (1, 2, 5))
    ax.set(xlabel=style.MASS, ylabel=style.RADIUS, xlim=(0.5, 40), ylim=(0.7, 4.3))
    ax.plot([], ":", color=colormaps["Blues"](0.8), label="Steam, extrapolated")
    style.shared_legend(figure, ax, columns=3)
    style.footnote(figure, "Steam and condensed worlds are half water by mass.")
    return figure


def population(found: MassRadiusMap, planets: pd.DataFrame) -> Figure:
    figure, (top, bottom) = panels(2, 1, 5.4, 7.8, sharex=True, sharey=True)
    _, mass, radius, fraction, kind = found.shown[:, found.shown[-1] < 2]  # rock and water
    wet, dots = kind == 1, dict[str, Any](s=5, lw=0, rasterized=True)
    top.scatter(mass[~wet], radius[~wet], color=colour("rock"), **dots)
    blues = ListedColormap(colormaps["Blues"](np.linspace(0.15, 0.8, 256)))
    points = top.scatter(mass[wet], radius[wet], c=fraction[wet], cmap=blues, **dots)
    figure.colorbar(points, ax=top, label="Water mass fraction", pad=0.01)
    for name, density in {"rock": found.rock, "water": found.water}.items():
        bottom.fill([], [], color=colour(name), alpha=0.4, lw=0, label=f"Model, {name}")
        for level in (0.01, 0.1, 0.3, 0.6):
            bottom.contourf(
                found.mass_me,
                found.radius_re,
                density.T,
                [level, 2],
                colors=colour(name),
                alpha=0.12,
            )
    for ax in top, bottom:
        ax.contour(
            found.mass_me,
            found.radius_re,
            found.water.T,
            [found.level],
            colors="#555555",
            linestyles="--",
        )
        for kind, (fill, marker) in CLASSES.items():
            rows = planets[planets["kind"] == kind]
            label = f"TEPCat {kind}, {len(rows) / max(len(planets), 1):.0%}"
            draw_planets(ax, rows, fill, label, marker)
        logarithmic(ax, "x")
        logarithmic(ax, "y", (1, 1.5, 2, 3, 4, 6))
        ax.set(ylabel=style.RADIUS, xlim=(0.3, 150), ylim=(0.85, 6))
    bottom.plot([], [], "--", color="#555555", label=f"Model, water, {found.level:g} of peak")
    style.shared_legend(figure, bottom)
    bottom.set_xlabel(style.MASS)
    key = "A planet is water-rich if an error bar reaches the dashed contour."
    style.footnote(figure, f"{key} Shades: 0.01, 0.1, 0.3 and 0.6 of the peak.")
    return figure


def mass_function(bands: pd.DataFrame, planets: pd.DataFrame) -> Figure:
    figure, (ax,) = panels(1, 1, 5.4, 4.2)
    edges = MASS_BINS_ME
    centres = np.sqrt(edges[1:] * edges[:-1])
    for curve, label, line in (
        ("mass_binned", "Model, all periods", "-"),
        ("mass_binned_short", "Model, periods below 50 d", ":"),
    ):
        rows = bands[(bands["curve"] == curve) & (bands["component"] == "total")]
        ax.stairs(rows["median"], edges, linestyle=line, label=label, color=colour("total"), lw=1.4)
        ax.stairs(
            rows["high"], edges, baseline=rows["low"], fill=True, alpha=0.2, color=colour("total")
        )
    total, variance = (
        np.histogram(planets["mass_me"], edges, weights=planets["per_star"] ** k)[0] for k in (1, 2)
    )
    seen = total > 0
    ax.errorbar(
        centres[seen] * 0.9,
        total[seen],
        np.sqrt(variance[seen]),
        fmt="s",
        color=style.series(1),
        label="TEPCat, weighted",
    )
    value, *errors = np.transpose(list(HOWARD_BINS.values()))
    ax.errorbar(
        centres[list(HOWARD_BINS)] * 1.1,
        value,
        errors,
        fmt="ko",
        label="Howard et al. 2010, minimum masses",
    )
    # Their fit, df/dlog M = 0.39 M^-0.48, integrated over each heavier bin.
    law = 0.39 / (0.48 * np.log(10)) * -np.diff(edges**-0.48)
    ax.plot(
        centres[3:] * 1.1,
        law[3:],
        "ko",
        markerfacecolor="w",
        label="Howard et al. 2010, power law (not data)",
    )
    logarithmic(ax, "x")
    ax.set(
        xlabel=style.MASS, ylabel="Planets per star and bin", xlim=edges[[0, -1]], ylim=(0, None)
    )
    ax.legend(loc="upper right")
    cut = bands["b_cut"].iloc[0]
    style.footnote(
        figure, f"The model and TEPCat's weights assume impact parameters below {cut:g}."
    )
    return figure
