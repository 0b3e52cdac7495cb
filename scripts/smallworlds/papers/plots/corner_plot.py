"""A posterior, pair by pair."""

import sys

import numpy as np
import pandas as pd
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

from smallworlds.inference.survey_fit import SurveyFit
from smallworlds.papers.labels import definitions, symbol
from smallworlds.papers.numbers import why_withheld, with_errors
from smallworlds.papers.plots.style import PAGE, colour

PANEL_IN = 0.66


def _estimate(row: pd.Series) -> str:
    if np.isnan(row["value"]):
        return why_withheld(row["note"]).replace(" at 95%", " (95%)").replace("model ", "")
    return with_errors(row["value"], row["err_lo"], row["err_hi"])


def draw(fit: SurveyFit) -> Figure:
    # corner imports ArviZ if it can, which costs two seconds and is not needed for arrays.
    sys.modules.setdefault("arviz", None)  # type: ignore[arg-type]
    import corner

    names = list(fit.parameters.names)
    # Drawn at the size of the page, so that print does not shrink its labels.
    side = max(PAGE, PANEL_IN * len(names) + 0.8)
    figure = corner.corner(
        fit.points(),
        fig=Figure(figsize=(side, side + 0.5), dpi=100),
        color=to_hex(colour("water")),
        quantiles=[0.16, 0.5, 0.84],
        levels=[0.393, 0.865],
        smooth=1,
        plot_datapoints=False,
        plot_density=False,
        fill_contours=True,
        max_n_ticks=3,
        contour_kwargs={"linewidths": 0.6},
    )
    # Only a reproduction shows the numbers of a failed fit, to set them beside the paper's.
    summary = fit.summary(withheld=fit.spec.recipe == "published")
    axes = np.reshape(figure.axes, (len(names), len(names)))
    for place, name in enumerate(names):
        title = f"{symbol(name)}\n{_estimate(summary.loc[name])}"
        axes[place, place].set_title(title, fontsize=9, loc="left", pad=4)
        axes[-1, place].set_xlabel(symbol(name), fontsize=12)
        if place:
            axes[place, 0].set_ylabel(symbol(name), fontsize=12)
    for (row, column), ax in np.ndenumerate(axes):
        ax.set_visible(column <= row)
        # Only the outer panels have ticks, which take most of the time to draw.
        for axis, outer in (ax.xaxis, row == len(names) - 1), (ax.yaxis, column == 0 < row):
            axis.set_visible(outer)
            if outer:
                axis.set_tick_params(labelsize=8, length=2, pad=2)
                low, high = axis.get_view_interval()
                margin = 0.1 * (high - low)  # a tick at a panel's end would meet its neighbour's
                axis.set_ticks([x for x in axis.get_ticklocs() if low + margin < x < high - margin])
    figure.align_xlabels(axes[-1])
    figure.align_ylabels(axes[1:, 0])
    height = figure.get_figheight()
    figure.subplots_adjust(0.7 / side, 1.05 / height, 1 - 0.2 / side, 1 - 0.45 / height, 0.06, 0.06)
    key = "\n".join([*definitions(names), "Contours hold 39% and 86%"])
    figure.text(0.58, 0.97, key, va="top", fontsize=10 * (side / PAGE) ** 0.5, linespacing=1.4)
    return figure
