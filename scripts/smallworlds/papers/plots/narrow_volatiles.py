"""The densities that one exact volatile fraction gives."""

import pandas as pd
from matplotlib.figure import Figure

from smallworlds.papers.plots import style
from smallworlds.papers.plots.style import colour, panels


def draw(spread: pd.DataFrame) -> Figure:
    figure, (ax,) = panels(1, 1, 4.8, 3.4)
    for name, rows in spread.groupby("composition", sort=False):
        width = f"half-width {rows['half_width'].iloc[0]:.2f}"
        if name == "observed":
            label = f"Observed below 0.65, {width}"
            ax.fill_between(rows["x"], rows["density"], step="mid", color="#cccccc", label=label)
        else:
            label = f"Exactly {100 * rows['fraction'].iloc[0]:.2g}% {name}, {width}"
            ax.plot(rows["x"], rows["density"], color=colour(name), label=label)
    ax.set(xlabel=style.RATIO, ylabel="Probability density", xlim=(0, 1.1))
    ax.set_ylim(0, 1.35 * ax.get_ylim()[1])
    ax.legend(loc="upper right")
    return figure
