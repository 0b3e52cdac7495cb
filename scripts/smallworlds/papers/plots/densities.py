"""Distributions of relative density: the samples', and the fitted models'."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from smallworlds.papers.labels import model_label
from smallworlds.papers.plots import style
from smallworlds.papers.plots.style import colour, draw_band, panels, plain, series


def _draw_cdf(ax: Axes, planets: pd.DataFrame, shade: str, label: str, line: str = "-") -> None:
    ratio = np.sort(planets["rho_ratio"])
    steps = np.r_[0, np.arange(1, len(ratio) + 1), len(ratio)] / len(ratio)
    ax.step(np.r_[0, ratio, 100], steps, line, where="post", color=shade, label=label)


def _frame(ax: Axes, samples: list[pd.DataFrame]) -> None:
    low, high = np.quantile(pd.concat(samples)["rho_ratio"], [0.005, 0.995])
    ax.set(xlim=(max(min(low - 0.15, 0.3), 0), max(high + 0.15, 1.5)), ylim=(0, 1.02))
    ax.set(xlabel=style.RATIO, ylabel="Cumulative share")


def sample_cdfs(
    samples: dict[str, pd.DataFrame], labels: dict[str, str], dashed: list[str]
) -> Figure:
    figure, (ax,) = panels(1, 1, 5.4, 3.9)
    for index, (name, planets) in enumerate(samples.items()):
        label = f"{plain(labels[name])} ({len(planets)})"
        _draw_cdf(ax, planets, series(index + 1), label, "--" if name in dashed else "-")
    _frame(ax, list(samples.values()))
    ax.legend(loc="lower right")
    return figure


def draw_fitted_cdf(ax: Axes, rows: pd.DataFrame, planets: pd.DataFrame, shade: str) -> None:
    wide = rows[rows["curve"] == "predictive"]
    ax.fill_between(
        wide["x"], wide["low2"], wide["high2"], color="#e3e3e3", label="A new sample, 95%"
    )
    draw_band(ax, rows[rows["curve"] == "model"], shade, "Model, 68% and 95%", two_sigma=True)
    _draw_cdf(ax, planets, "k", "Observed")
    _frame(ax, [planets])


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
    figure, axes = style.grid_of(len(cases), 2, 2.9)
    for ax, (name, model) in zip(axes, cases, strict=True):
        rows = curves[name][curves[name]["model"] == model]
        draw_fitted_cdf(ax, rows, samples[name], colour("rock" if rocky else "total"))
        found = summaries[name][summaries[name]["model"] == model].set_index("quantity")
        lines = [rf"$f_\mathrm{{{t}}}$ = {found['value']['f_' + t]:.0f}%" for t in ("KS", "AD")]
        value, low, high = found.reindex(["mu_R"]).iloc[0][["value", "err_lo", "err_hi"]]
        if rocky and np.isfinite(value):
            lines.insert(0, rf"$\mu_R = {value:.1f}_{{-{low:.1f}}}^{{+{high:.1f}}}$%")
        if found["note"].fillna("").astype(str).str.contains("rejected").any():
            lines.append("Rejected")
        ax.text(0.04, 0.96, "\n".join(lines), transform=ax.transAxes, va="top", fontsize=9)
        ax.set_title(f"{plain(labels[name])}\n{model_label(model)}")
    style.shared_legend(figure, axes[0])
    return figure
