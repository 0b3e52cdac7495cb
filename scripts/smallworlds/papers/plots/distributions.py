"""The figures that seaborn draws. They are apart so that no other job waits for its import."""

import numpy as np
import pandas as pd
import seaborn
from matplotlib.figure import Figure

from smallworlds.papers.numbers import decimals_for, fixed
from smallworlds.papers.plots import style
from smallworlds.papers.plots.densities import frame_cdf
from smallworlds.papers.plots.style import colour, panels, plain, series


def interpolation_errors(errors: dict[str, pd.DataFrame]) -> Figure:
    figure, axes = panels(1, len(errors), style.PAGE, 3.9)
    for ax, (name, both) in zip(axes, errors.items(), strict=True):
        reach = 1.5 * both.abs().quantile(0.9).max() + 1e-3
        for look_up, column in both.dropna(axis=1, how="all").items():
            values, nearest = column.dropna().to_numpy(), look_up == "nearest"
            within = np.quantile(np.abs(values), 0.68)
            decimals = min(decimals_for(within), 2)
            median, within = (fixed(x, decimals) for x in (np.median(values), within))
            seaborn.histplot(
                x=values,
                weights=np.full(len(values), 100 / len(values)),  # counts those beyond the axis
                bins=41,
                binrange=(-reach, reach),
                element="step",
                fill=nearest,
                color=colour(name) if nearest else "k",
                linewidth=0 if nearest else 1,
                label=f"{look_up.capitalize()}:\nmedian {median}%,\n68% within {within}%",
                ax=ax,
            )
        ax.axvspan(*both["nearest"].quantile([0.16, 0.84]), color="#eeeeee", zorder=0)
        ax.set(title=plain(name.capitalize()), xlabel="Error in density (%)", ylabel="")
        ax.set_xlim(-reach, reach)
        ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.22))
    axes[0].set_ylabel("Share of the grid's models (%)")
    style.footnote(figure, "Grey spans the central 68% of the nearest-neighbour errors.")
    return figure


def sample_cdfs(
    samples: dict[str, pd.DataFrame], labels: dict[str, str], dashed: list[str]
) -> Figure:
    figure, (ax,) = panels(1, 1, 6.4, 4.6)
    for index, (name, planets) in enumerate(samples.items()):
        seaborn.ecdfplot(
            x=planets["rho_ratio"].to_numpy(),
            color=series(index + 1),
            linestyle="--" if name in dashed else "-",
            label=f"{plain(labels[name])} ({len(planets)} planets)",
            ax=ax,
        )
    frame_cdf(ax, list(samples.values()))
    style.shared_legend(figure, ax)
    return figure
