"""The figures of the independent checks."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from smallworlds.data.surveys.survey import Survey
from smallworlds.papers.labels import model_label, symbol
from smallworlds.papers.plots import style
from smallworlds.papers.plots.occurrence import draw_observed_periods, draw_radii
from smallworlds.papers.plots.style import draw_band, label_rows, panels

METHODS = {
    "published": style.REPRODUCED,
    "corrected": style.CORRECTED,
    "calibrated": "#777777",
    "selection": style.CORRECTED,
}


def recovery(table: pd.DataFrame) -> Figure:
    """Bias and coverage; the grey bands are two binomial errors about the nominal coverage."""
    table = table.assign(row=table["quantity"].map(symbol) + ", " + table["case"].map(style.plain))
    rows = list(table["row"].unique())
    figure, (bias, *coverages) = panels(1, 3, style.PAGE, 1.5 + 0.25 * len(rows), sharey=True)
    for place, (method, found) in enumerate(table.groupby("method", sort=False)):
        y, shade = found["row"].map(rows.index) + 0.25 * (place - 1), METHODS[method]
        relative = 100 * found[["bias", "scatter"]].div(found["truth"], axis=0)
        bias.errorbar(
            relative["bias"],
            y,
            xerr=relative["scatter"],
            fmt="o",
            label=method.capitalize(),
            color=shade,
        )
        for ax, level in zip(coverages, (68, 95), strict=True):
            ax.plot(found[f"coverage{level}"], y, "o", clip_on=False, color=shade)
    for ax, level in zip(coverages, (68, 95), strict=True):
        error = 2 * table[f"binomial_err{level}"].max()
        ax.axvspan(level - error, level + error, color="#dddddd", zorder=0)
        ax.set(xlabel=f"Coverage of {level}% intervals (%)", xlim=(0, 100))
    bias.axvline(0, color="#999999", linewidth=0.7, zorder=0)
    bias.set_xlabel("Bias and scatter (% of truth)")
    label_rows(bias, rows)
    style.shared_legend(figure, bias)
    return figure


def radii(bands: dict[str, pd.DataFrame], surveys: list[Survey]) -> Figure:
    figure, axes = style.grid_of(len(bands), 2, 2.8)
    for ax, (name, rows), survey in zip(axes, bands.items(), surveys, strict=True):
        draw_radii(ax, rows, survey)
        ax.set_title(f"Model {model_label(name)}")
    style.shared_legend(figure, axes[0])
    return figure


def period_laws(bands: dict[str, pd.DataFrame], survey: Survey) -> Figure:
    figure, (ax,) = panels(1, 1, 4.8, 3.6)
    for place, (name, rows) in enumerate(bands.items()):
        total = rows[(rows["curve"] == "period_in_window") & (rows["component"] == "total")]
        draw_band(ax, total, style.series(place + 1), f"Model {model_label(name)}")
    draw_observed_periods(ax, survey, "k", "Observed, completeness-corrected")
    ax.set_xlabel(style.PERIOD)
    ax.legend(loc="lower right")
    return figure


def radius_cut(table: pd.DataFrame) -> Figure:
    figure, (core, sigma) = panels(1, 2, style.PAGE, 3.1, sharex=True)
    cut = table["max_radius_re"]
    for hosts, shade in {"FGK": style.series(1), "M": style.series(5)}.items():
        centre = table[f"{hosts}_selection_value"]
        ends = (
            centre - table[f"{hosts}_selection_err_lo"],
            centre + table[f"{hosts}_selection_err_hi"],
        )
        core.fill_between(cut, *ends, color=shade, alpha=0.2, linewidth=0)
        errors = np.array([table[f"{hosts}_err_lo"], table[f"{hosts}_err_hi"]])
        core.errorbar(
            cut, table[f"{hosts}_value"], errors, fmt="o-", color=shade, label=f"{hosts} hosts"
        )
    sigma.plot(
        cut, table["significance"], "o-", color=style.REPRODUCED, label="The paper's formula"
    )
    sigma.plot(cut, table["significance_calibrated"], "o-", color="#777777", label="Calibrated")
    sigma.plot(
        cut, table["significance_selection"], "o-", color=style.CORRECTED, label="Cuts modelled"
    )
    sigma.plot(cut, table["permutation_sigma"], "k:", label="Permutation test")
    for ax, label in (core, r"$\mu_R$ (%)"), (sigma, r"FGK against M hosts ($\sigma$)"):
        ax.set(xlabel=r"Radius cut ($R_\oplus$)", ylabel=label)
        ax.legend()
    return figure
