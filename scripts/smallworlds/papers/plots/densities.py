"""The fitted models' distributions of relative density, against the samples'."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from smallworlds.papers.labels import model_label
from smallworlds.papers.numbers import why_withheld, with_errors
from smallworlds.papers.plots import style
from smallworlds.papers.plots.style import colour, draw_band, plain
from smallworlds.papers.rejection import is_rejected

DENSEST_SHOWN = 3  # beyond iron, so a slip in one row does not squeeze the rest


def frame_cdf(ax: Axes, samples: list[pd.DataFrame]) -> None:
    ratios = pd.concat(samples).drop_duplicates("name")["rho_ratio"]
    shown = ratios[ratios < max(DENSEST_SHOWN, 2 * ratios.median())]
    low, high = np.quantile(shown, [0.005, 0.995])
    if beyond := len(ratios) - len(shown):
        ax.text(0.98, 0.04, f"{beyond} beyond the axis", transform=ax.transAxes, ha="right")
    ax.set(xlim=(max(min(low - 0.15, 0.3), 0), max(high + 0.15, 1.5)), ylim=(0, 1.02))
    ax.set(xlabel=style.RATIO, ylabel="Cumulative share")


def draw_fitted_cdf(ax: Axes, rows: pd.DataFrame, planets: pd.DataFrame, shade: str) -> None:
    wide = rows[rows["curve"] == "predictive"]
    ax.fill_between(
        wide["x"], wide["low2"], wide["high2"], color="#e3e3e3", label="A new sample, 95%"
    )
    draw_band(ax, rows[rows["curve"] == "model"], shade, "Model, 68% and 95%", two_sigma=True)
    ax.ecdf(planets["rho_ratio"], color="k", label="Observed")
    frame_cdf(ax, [planets])


def _core_fraction(row: pd.Series) -> str:
    if np.isnan(row["value"]):
        return rf"$\mu_R$: {why_withheld(row['note'])}"
    return rf"$\mu_R$ = {with_errors(row['value'], row['err_lo'], row['err_hi'])}%"


def fitted_cdfs(
    samples: dict[str, pd.DataFrame],
    curves: dict[str, pd.DataFrame],
    summaries: dict[str, pd.DataFrame],
    labels: dict[str, str],
    models: list[str],
    rocky: bool,
) -> Figure:
    """One panel for each sample and model."""
    cases = [(name, model) for name in samples for model in models]
    figure, axes = style.grid_of(len(cases), 2, {1: 4.2, 2: 3.6}.get(len(cases), 3.1))
    for ax, (name, model) in zip(axes, cases, strict=True):
        rows = curves[name][curves[name]["model"] == model]
        draw_fitted_cdf(ax, rows, samples[name], colour("rock" if rocky else "total"))
        found = summaries[name][summaries[name]["model"] == model].set_index("quantity")
        lines = [rf"$f_\mathrm{{{t}}}$ = {found['value']['f_' + t]:.0f}%" for t in ("KS", "AD")]
        if rocky:
            lines.insert(0, _core_fraction(found.reindex(["mu_R"]).iloc[0]))
        if is_rejected(found):
            lines.append("Rejected")
        # The curves rise near 1, which is on the left of a long axis.
        corner = (0.6, 0.6) if ax.get_xlim()[1] > 2 else (0.04, 0.96)
        ax.text(*corner, "\n".join(lines), transform=ax.transAxes, va="top", fontsize=9)
        ax.set_title(f"{plain(labels[name])}\n{plain(model_label(model))}")
    style.shared_legend(figure, axes[0])
    style.footnote(
        figure,
        r"$\mu_R$: core mass fraction. "
        * rocky
        + r"$f_\mathrm{KS}$, $f_\mathrm{AD}$: shares of the model's samples that the "
        "Kolmogorov–Smirnov and Anderson–Darling tests reject.",
    )
    return figure
