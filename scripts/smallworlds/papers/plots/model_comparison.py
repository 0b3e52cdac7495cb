"""The likelihood's noise, and the period-radius models side by side."""

import pandas as pd
from matplotlib.figure import Figure

from smallworlds.papers.labels import model_label
from smallworlds.papers.plots import style
from smallworlds.papers.plots.style import draw_band, label_rows, panels, series


def likelihood_scatter(scatter: pd.DataFrame) -> Figure:
    figure, (ax,) = panels(1, 1, 4.6, 3.4)
    most = scatter["planets"].max()
    reference = scatter["literal"][scatter["planets"] == most].median()
    deviation = 100 * (scatter[["literal", "noise_free"]] - reference) / abs(reference)
    usual = scatter["planets"] == 10_000
    ax.axhspan(-0.2, 0.2, color="#dddddd", label=r"$\pm$0.2%")
    for rows, shade, label in (
        (~usual, "k", "Literal recipe"),
        (usual, style.CORRECTED, "10,000 planets"),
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
        ylabel=rf"$\ln L$ against its median at {most:,} (%)",
    )
    ax.legend(loc="lower right")
    return figure


def wmf_and_elpd(bands: pd.DataFrame, scores: pd.DataFrame) -> Figure:
    figure = Figure(figsize=(5.4, 5.8), layout="constrained")
    ax = figure.subplot_mosaic([["wmf", "wmf"], ["elpd", "gap"]], height_ratios=[3, 2])
    models = list(bands["model"].unique())
    for row, model in enumerate(models):
        draw_band(
            ax["wmf"], bands[bands["model"] == model], series(row), f"Model {model_label(model)}"
        )
        score = scores[scores["model"] == model].iloc[0]
        ax["elpd"].errorbar(
            score["elpd_waic"], row, xerr=score["waic_err"], fmt="o", color=series(row)
        )
        for kind, shift, fill in ("waic", -0.13, None), ("loo", 0.13, "w"):
            gap, error = score[f"{kind}_difference"], score[f"{kind}_difference_err"]
            ax["gap"].errorbar(gap, row + shift, xerr=error, fmt="o", color=series(row), mfc=fill)
    ax["wmf"].set(xlabel="Water mass fraction", ylabel="Probability density", ylim=(0, None))
    ax["wmf"].set_xlim(0, min(0.8, bands["x"].max()))
    ax["wmf"].legend(loc="upper left")
    ax["gap"].axvline(0, color="#999999", linewidth=0.7, zorder=0)
    label_rows(ax["elpd"], [model_label(model) for model in models])
    label_rows(ax["gap"], [""] * len(models))
    ax["elpd"].set_xlabel("ELPD (WAIC)")
    ax["gap"].set_xlabel("Paired difference from Model I\n(filled: WAIC, open: PSIS-LOO)")
    return figure
