"""The look that every figure shares."""

from pathlib import Path
from typing import Any

import matplotlib.style
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from smallworlds.files import atomic

# The colour-blind-safe palette of Okabe and Ito. Compositions keep theirs in every figure.
COLOURS = {"rock": "#D55E00", "water": "#0072B2", "gas": "#CC79A7", "total": "#009E73"}
SERIES = ["#000000", "#E69F00", "#56B4E9", "#009E73", "#CC79A7", "#0072B2", "#D55E00", "#777777"]
PUBLISHED, REPRODUCED, CORRECTED = "#000000", "#E69F00", "#009E73"
PAGE = 7.4  # a two-column page, in inches

MASS = r"Mass ($M_\oplus$)"
RADIUS = r"Radius ($R_\oplus$)"
PERIOD = "Period (d)"
RATIO = r"Density over Earth-like rock, $\rho_\mathrm{ratio}$"


def use_style(path: str) -> None:
    matplotlib.style.use(path)


def colour(composition: str) -> str:
    return COLOURS.get(composition, "#777777")


def series(index: int) -> str:
    return SERIES[index % len(SERIES)]


def plain(text: str) -> str:
    """A user's text, safe from being read as mathematics or as a hidden legend entry."""
    return " " * text.startswith("_") + text.replace("$", r"\$")


def panels(
    rows: int, columns: int, width: float, height: float, **options: Any
) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(width, height), layout="constrained")
    return figure, list(figure.subplots(rows, columns, squeeze=False, **options).ravel())


def grid_of(
    count: int, columns: int, row_height: float, **options: Any
) -> tuple[Figure, list[Axes]]:
    """As many panels as there are things to show."""
    columns = min(columns, count)
    rows = -(-count // columns)
    figure, axes = panels(
        rows, columns, PAGE if columns > 1 else 4.6, row_height * rows + 0.4, **options
    )
    for unused in axes[count:]:
        unused.set_axis_off()
    return figure, axes[:count]


def logarithmic(ax: Axes, which: str, ticks: tuple[float, ...] = (1, 3)) -> None:
    """Log axes with plain numbers."""
    for name in which:
        ax.set(**{f"{name}scale": "log"})
        axis = getattr(ax, f"{name}axis")
        axis.set_major_locator(LogLocator(subs=ticks, numticks=20))
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
        axis.set_minor_formatter(NullFormatter())


def draw_band(
    ax: Axes,
    rows: pd.DataFrame,
    shade: str,
    label: str | None = None,
    two_sigma: bool = False,
    **line: Any,
) -> None:
    if two_sigma:
        ax.fill_between(
            rows["x"], rows["low2"], rows["high2"], color=shade, alpha=0.15, linewidth=0
        )
    ax.fill_between(rows["x"], rows["low"], rows["high"], color=shade, alpha=0.3, linewidth=0)
    ax.plot(rows["x"], rows["median"], color=shade, label=label, **line)


def draw_planets(ax: Axes, planets: pd.DataFrame, shade: str, label: str) -> None:
    errors = planets["radius_err_re"], planets["mass_err_me"]
    look: dict[str, Any] = {
        "fmt": "o",
        "markeredgecolor": "k",
        "markeredgewidth": 0.3,
        "elinewidth": 0.6,
    }
    ax.errorbar(
        planets["mass_me"],
        planets["radius_re"],
        *errors,
        color=shade,
        label=label,
        rasterized=len(planets) > 500,
        **look,
    )


def draw_intervals(
    ax: Axes, rows: pd.DataFrame, y: Any, shade: str, label: str | None, prefix: str = ""
) -> None:
    errors = np.nan_to_num([rows[f"{prefix}err_lo"], rows[f"{prefix}err_hi"]])
    ax.errorbar(rows[f"{prefix}value"], y, xerr=errors, fmt="o", color=shade, label=label)


def label_rows(ax: Axes, labels: list[str]) -> None:
    ax.set_yticks(range(len(labels)), labels)
    ax.set_ylim(len(labels) - 0.4, -0.6)


def shared_legend(figure: Figure, ax: Axes) -> None:
    figure.legend(
        *ax.get_legend_handles_labels(),
        loc="outside upper center",
        ncols=5 if figure.get_figwidth() >= PAGE else 2,
    )


def mark_simulated(target: Figure | Axes, width_in: float) -> None:
    """Across a figure, or across one of its panels."""
    frame = target.transAxes if isinstance(target, Axes) else target.transFigure
    look: dict[str, Any] = {"fontsize": 7 * width_in, "alpha": 0.13, "rotation": 20}
    look |= {"ha": "center", "va": "center", "in_layout": False, "transform": frame}
    target.text(0.5, 0.5, "SIMULATED DATA", **look)


def save_figure(figure: Figure, label: str, paths: list[Path], simulated: bool) -> None:
    if label:
        figure.supxlabel(plain(label), fontsize=8.5, style="italic")
    if simulated:
        mark_simulated(figure, figure.get_figwidth())
    for path in paths:
        undated = {"CreationDate": None} if path.suffix == ".pdf" else {}
        with atomic(path) as scratch:
            figure.savefig(
                scratch, metadata=undated | {"Title": "SIMULATED DATA " * simulated + path.stem}
            )
        figure.set_layout_engine("none")  # laid out once for both formats
