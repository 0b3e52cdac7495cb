"""The period-radius model in the mass-radius plane, against planets with measured masses."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.figure import Figure

from smallworlds.interiors.steam import SteamInterior
from smallworlds.papers.plots import style
from smallworlds.papers.plots.style import colour, draw_planets, logarithmic, panels
from smallworlds.papers.waterfall.mass_radius_map import MASS_BINS_ME, MassRadiusMap
from smallworlds.physics import rocky_radius_re

CLASSES = {"rocky": "rock", "water-rich": "water", "H/He-rich": "gas"}
# Howard et al. 2010: planets per star with P < 50 d, as (value, lower error, upper error).
HOWARD_BINS = {1: (0.118, 0.035, 0.043), 2: (0.065, 0.023, 0.030)}


def curves(steam: SteamInterior, condensed: dict[str, Path], rock: Path) -> Figure:
    figure, (ax,) = panels(1, 1, 4.6, 3.9)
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
    ax.plot(mass, rocky_radius_re(mass), color=colour("rock"), label="Rock, $m = r^{3.7}$")
    ax.plot(*np.loadtxt(rock).T, "--", color=colour("rock"), linewidth=0.8, label="Rock, tabulated")
    logarithmic(ax, "x", (1, 2, 5))
    ax.set(xlabel=style.MASS, ylabel=style.RADIUS, xlim=(0.5, 40), ylim=(0.7, 4.3))
    ax.legend(loc="upper center", ncols=2, bbox_to_anchor=(0.56, 1), columnspacing=0.8)
    return figure


def population(found: MassRadiusMap, planets: pd.DataFrame) -> Figure:
    figure, (top, bottom) = panels(2, 1, 5.4, 7.2, sharex=True, sharey=True)
    _, mass, radius, fraction, kind = found.shown[:, found.shown[-1] < 2]  # rock and water
    water = fraction * kind
    points = top.scatter(mass, radius, 5, water, cmap="cividis_r", alpha=0.6, lw=0, rasterized=True)
    figure.colorbar(points, ax=top, label="Water mass fraction", pad=0.01)
    for name, density in {"rock": found.rock, "water": found.water}.items():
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
        for kind, name in CLASSES.items():
            rows = planets[planets["kind"] == kind]
            draw_planets(ax, rows, colour(name), f"{kind}, {len(rows) / max(len(planets), 1):.0%}")
        logarithmic(ax, "x")
        logarithmic(ax, "y", (1, 1.5, 2, 3, 4, 6))
        ax.set(ylabel=style.RADIUS, xlim=(0.3, 150), ylim=(0.85, 6))
    bottom.plot([], [], "--", color="#555555", label=f"Water worlds, {found.level:g} of peak")
    bottom.legend(loc="lower right")
    bottom.set_xlabel(style.MASS)
    return figure


def mass_function(bands: pd.DataFrame, planets: pd.DataFrame) -> Figure:
    figure, (ax,) = panels(1, 1, 5.0, 3.8)
    edges = MASS_BINS_ME
    centres = np.sqrt(edges[1:] * edges[:-1])
    for curve, label, line in (
        ("mass_binned", "Model I", "-"),
        ("mass_binned_short", "Model I, $P$ < 50 d", ":"),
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
        label=r"Howard et al. 2010, $m\,\sin i$",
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
    ax.legend()
    return figure
