"""The joint population in mass, radius and period."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from smallworlds.data.surveys.survey import Survey
from smallworlds.inference.limits import LARGEST_RE
from smallworlds.papers.plots import style
from smallworlds.papers.plots.occurrence import NAMES, curve_of, draw_radii
from smallworlds.papers.plots.style import colour, draw_band, logarithmic, panels
from smallworlds.physics import M_DWARF_BELOW_K

KINDS = ("rock", "water", "gas", "none")
MIMICRY = "Thin envelopes mimic steam, so quote only the limits on those two."


def mass_radius(population: pd.DataFrame, planets: pd.DataFrame) -> Figure:
    figure, (ax,) = panels(1, 1, 6, 5)
    for kind in KINDS:
        rows, shade = population[population["kind"] == kind], colour(kind)
        ax.plot(
            rows["mass_me"], rows["radius_re"], ".", color=shade, alpha=0.3, mew=0, rasterized=True
        )
        ax.plot([], "o", color=shade, label=NAMES[kind])
    cool = planets["teff_k"] < M_DWARF_BELOW_K
    for rows, label, marker in (
        (planets[~cool], "Measured", "o"),
        (planets[cool], "Measured, M hosts", "D"),
    ):
        if len(rows):
            style.draw_planets(ax, rows, "w" if marker == "o" else "k", label, marker)
    logarithmic(ax, "x")
    logarithmic(ax, "y", (0.7, 1, 1.5, 2, 3, 4))
    ax.set(
        xlabel=style.MASS,
        ylabel=style.RADIUS,
        xlim=(0.25, max(40, 1.3 * planets["mass_me"].max())),
        ylim=(0.65, 4.4),
    )
    style.shared_legend(figure, ax, columns=3)
    style.footnote(
        figure, "Coloured dots are true planets around the survey's stars, before any selection."
    )
    return figure


def radii(bands: pd.DataFrame, survey: Survey) -> Figure:
    figure, (ax,) = panels(1, 1, 5.6, 4.2)
    draw_radii(ax, bands, survey)
    style.shared_legend(figure, ax, columns=3)
    style.footnote(figure, f"Bands hold 68%. {MIMICRY}")
    return figure


def shares(bands: pd.DataFrame) -> Figure:
    figure, axes = panels(1, 2, style.PAGE, 3.6, sharey=True)
    for ax, axis in zip(axes, ("radius", "period"), strict=True):
        for kind in KINDS:
            draw_band(ax, curve_of(bands, f"share_by_{axis}", kind), colour(kind), NAMES[kind])
        ax.margins(x=0)
    logarithmic(axes[0], "x", (1, 1.5, 2, 3, 4, 6))
    logarithmic(axes[1], "x")
    axes[0].set(xlabel=style.RADIUS, ylabel="Share of planets", ylim=(0, 1))
    axes[1].set(xlabel=style.PERIOD, title=f"Below {LARGEST_RE:g} Earth radii")
    style.shared_legend(figure, axes[0])
    style.footnote(figure, f"Bands hold 68%. {MIMICRY} H/He ends where its interior models do.")
    return figure


def masses(bands: pd.DataFrame) -> Figure:
    figure, (ax,) = panels(1, 1, 5.6, 4.2)
    for kind in *KINDS[:-1], "total":
        draw_band(ax, curve_of(bands, "mass", kind), colour(kind), NAMES[kind])
    logarithmic(ax, "x")
    ax.margins(x=0)
    ax.set(xlabel=style.MASS, ylabel="Planets per star and dex", ylim=(0, None))
    style.shared_legend(figure, ax, columns=4)
    style.footnote(
        figure,
        "Bands hold 68%. Each composition ends where its interior models do, and "
        "the unexplained planets are left out. Planets below the "
        f"survey's radii follow from the log-normal laws alone. {MIMICRY}",
    )
    return figure


def predictive(counts: pd.DataFrame, masses: pd.DataFrame) -> Figure:
    figure, axes = panels(2, 2, style.PAGE, 6)
    *counted, valley, weighed = axes
    for ax, axis, label in zip(
        counted, ("period", "radius"), (style.PERIOD, style.RADIUS), strict=True
    ):
        rows = counts[counts["axis"] == axis]
        draw_band(ax, rows, colour("total"), "Replicated surveys", two_sigma=True)
        ax.plot(rows["x"], rows["observed"], "ko", label="Observed")
        logarithmic(ax, "x", (1, 3) if axis == "period" else (1, 1.5, 2, 3, 4, 6))
        ax.set(xlabel=label, ylabel="Detections")
    rows = counts[counts["axis"] == "valley"]
    valley.hist(rows["x"], 30, color=colour("total"), alpha=0.5)
    valley.axvline(rows["observed"].iloc[0], color="k")
    valley.set(xlabel="Detections in the valley over those on its peaks", ylabel="Replicates")
    weighed.plot(masses["radius_re"], masses["quantile"], "k.")
    for level in np.array([0.16, 0.5, 0.84]):
        weighed.axhline(level, color=colour("total"), linewidth=0.8)
    weighed.set(xlabel=style.RADIUS, ylabel="Measured mass, as a predicted quantile", ylim=(0, 1))
    p_values = [*counts.groupby("axis", sort=False)["p_value"].first(), masses["p_value"].iloc[0]]
    for ax, p_value in zip(axes, p_values, strict=True):
        ax.set_title(f"p = {p_value:.2g}" if p_value >= 0.001 else "p < 0.001")
    style.shared_legend(figure, axes[0])
    style.footnote(figure, "Bands hold 68% and 95%. If the model holds, the quantiles are uniform.")
    return figure
