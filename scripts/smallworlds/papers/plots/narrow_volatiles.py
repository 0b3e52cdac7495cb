"""The low-density planets, against what one exact volatile fraction predicts for each."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from smallworlds.papers.plots import style
from smallworlds.papers.plots.style import colour, label_rows, panels, plain

WORDS = {"gas": "H/He"}


def draw(spread: pd.DataFrame) -> Figure:
    planets = spread.drop_duplicates("name").sort_values("observed")
    figure, (ax,) = panels(1, 1, 5.0, 2.0 + 0.25 * min(len(planets), 30))
    ax.set(xlabel=style.RATIO, xlim=(0.2, 0.9))
    if planets.empty:
        ax.set(yticks=[], title="The sample has no group of low-density planets")
        return figure
    rows = np.arange(len(planets))
    ax.errorbar(planets["observed"], rows, xerr=planets["error"], fmt="ko", label="Observed")
    for shift, marker, (name, found) in zip(
        (-0.2, 0.2), "sD", spread.groupby("composition"), strict=False
    ):
        found = found.set_index("name").loc[planets["name"]]
        fraction, chi_square, p_value = found.iloc[0][["fraction", "chi_square", "p_value"]]
        label = (
            f"All with {100 * fraction:.2g}% {WORDS.get(name, name)}: "
            rf"$\chi^2$ = {chi_square:.1f} for {len(found) - 1} degrees of freedom, "
            f"$p$ = {p_value:.2g}"
        )
        ax.plot(found["predicted"], rows + shift, marker, color=colour(name), label=label)
    label_rows(ax, [plain(name) for name in planets["name"]])
    figure.legend(loc="outside upper center")
    return figure
