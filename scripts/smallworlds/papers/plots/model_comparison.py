"""The likelihood's noise, and the period-radius models side by side."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from smallworlds.papers.labels import model_label
from smallworlds.papers.plots import style
from smallworlds.papers.plots.style import draw_band, label_rows, panels, plain


def likelihood_scatter(scatter: pd.DataFrame) -> Figure:
    figure, (ax,) = panels(1, 1, 4.8, 3.9)
    most = scatter["planets"].max()
    reference = scatter["literal"][scatter["planets"] == most].median()
    deviation = 100 * (scatter[["literal", "noise_free"]] - reference) / abs(reference)
    usual = scatter["planets"] == 10_000
    ax.axhspan(-0.2, 0.2, color="#dddddd", label=r"$\pm$0.2%")
    for rows, shade, label in (
        (~usual, "k", "Random draws"),
        (usual, "C0", "10,000 planets"),
    ):
        ax.plot(
            scatter["planets"][rows],
            deviation["literal"][rows],
            "o",
            color=shade,
            alpha=0.6,
            mew=0,
            label=label,
        )
    ax.plot(
        scatter["planets"],
        deviation["noise_free"],
        "D-",
        color=style.REPRODUCED,
        label="Noise-free value",
    )
    ax.set_yscale("symlog", linthresh=0.5)
    ax.set_yticks([-10, -5, -2, -1, -0.5, 0, 0.5], ["−10", "−5", "−2", "−1", "−0.5", "0", "0.5"])
    ax.set(
        xscale="log",
        xlabel="Simulated planets",
        ylabel=f"Log-likelihood minus its median\nat {most:,} planets (%)",
    )
    ax.legend(loc="lower right")
    return figure


def _draw_wmf(axes: list[Axes], bands: pd.DataFrame) -> None:
    """A panel for each model, since their bands overlap."""
    models = bands.groupby("model", sort=False)
    first, baseline = next(iter(models))
    for ax, (model, rows) in zip(axes, models, strict=True):
        rejected = rows["rejected"].any()
        draw_band(ax, rows, style.colour("water"), "Median and 68%")
        label = f"Median of Model {plain(model_label(first))}"
        ax.plot(baseline["x"], baseline["median"], "k--", linewidth=0.8, label=label)
        ax.set_title(f"Model {plain(model_label(model))}" + "\n(rejected)" * int(rejected))
        ax.locator_params(axis="x", nbins=5, prune="upper")
    axes[0].set(ylabel="Probability density", xlim=(0, round(bands["x"].max(), 1)), ylim=(0, None))


def _draw_scores(elpd: Axes, gap: Axes, scores: pd.DataFrame) -> None:
    rows = np.arange(len(scores))
    for kind, label, shift, fill in ("waic", "WAIC", -0.15, "k"), ("loo", "PSIS-LOO", 0.15, "w"):
        look: dict[str, Any] = {"y": rows + shift, "fmt": "ko", "mfc": fill, "elinewidth": 0.8}
        elpd.errorbar(scores[f"elpd_{kind}"], xerr=scores[f"{kind}_err"], label=label, **look)
        gap.errorbar(scores[f"{kind}_difference"], xerr=scores[f"{kind}_difference_err"], **look)
    for row in rows[scores["loo_difference"].isna()]:
        style.remark_on_row(gap, row, "rejected, so not compared")
    gap.axvline(0, color="#999999", linewidth=0.7, zorder=0)
    for ax in elpd, gap:
        style.stripe_rows(ax, len(rows))
    label_rows(elpd, [f"Model {plain(model_label(model))}" for model in scores.index])
    elpd.set_xlabel("Expected log predictive density (ELPD)")
    references = [plain(model_label(name)) for name in scores["reference"].dropna() if name]
    gap.set_xlabel("Paired difference" + (f" from Model {references[0]}" if references else ""))


def wmf_and_elpd(bands: pd.DataFrame, scores: pd.DataFrame) -> Figure:
    models = list(bands["model"].unique())
    figure = Figure(figsize=(style.PAGE, 5.4), layout="constrained")
    grid = figure.add_gridspec(2, 1)
    top = grid[0].subgridspec(1, len(models))
    axes = list(top.subplots(sharex=True, sharey=True, squeeze=False)[0])
    _draw_wmf(axes, bands)
    axes[len(axes) // 2].set_xlabel("Water mass fraction")
    elpd, gap = grid[1].subgridspec(1, 2).subplots(sharey=True, squeeze=False)[0]
    _draw_scores(elpd, gap, scores.set_index("model").loc[models])
    style.shared_legend(figure, axes[0], elpd)
    if bands["rejected"].any():
        style.footnote(
            figure,
            "Rejected: as we fit it, it fails a predictive check or explains too few planets.",
        )
    return figure
