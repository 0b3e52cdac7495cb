"""How each headline moves with each of our choices."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from smallworlds.papers.plots import style
from smallworlds.papers.plots.style import label_rows

LAYERS = {"reproduced": (-0.15, style.REPRODUCED, "o"), "corrected": (0.15, style.CORRECTED, "s")}


def draw(table: pd.DataFrame) -> Figure:
    """A row of panels for each choice, and a panel for each headline that it moves."""
    choices = table.groupby("choice", sort=False)
    heights = [rows["setting"].nunique() + 0.6 for _, rows in choices]
    figure = Figure(figsize=(style.PAGE, 1.0 + 0.5 * sum(heights)), layout="constrained")
    grid = figure.subplots(len(choices), 3, squeeze=False, height_ratios=heights, sharey="row")
    for axes, (choice, rows) in zip(grid, choices, strict=True):
        settings, headlines = rows.drop_duplicates("setting"), rows.groupby("headline", sort=False)
        for ax in axes[len(headlines) :]:
            ax.set_axis_off()
        for ax, (headline, found) in zip(axes, headlines, strict=False):
            for layer, part in found.groupby("layer", sort=False):
                shift, shade, marker = LAYERS[layer]
                y = part["setting"].map(list(settings["setting"]).index) + shift
                errors = np.nan_to_num(part[["err_lo", "err_hi"]].to_numpy(float).T)
                label = layer.capitalize() if ax is grid[0, 0] else None
                ax.errorbar(part["value"], y, xerr=errors, fmt=marker, color=shade, label=label)
            ax.set_xlabel(headline[0].upper() + headline[1:].replace("sigma", r"$\sigma$"))
        marks = np.where(settings["default"], " (default)", "")
        label_rows(axes[0], list(settings["setting"] + marks))
        axes[0].set_title(choice.capitalize(), loc="left")
    figure.legend(loc="outside upper center", ncols=2)
    return figure
