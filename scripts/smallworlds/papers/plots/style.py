"""The look that every figure shares."""

import textwrap
from pathlib import Path
from typing import Any

import matplotlib.style
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from smallworlds.files import atomic

# Places in the palette of theme.py. Compositions keep theirs in every figure.
GREY = "#777777"
COLOURS = {"rock": "C3", "water": "C0", "gas": "C4", "total": "C2", "none": GREY}
SERIES = ["k", "C1", "C9", "C2", "C4", "C0", "C3", "C7"]
PUBLISHED, REPRODUCED, CORRECTED = "k", "C1", "C2"
FOOTNOTE_POINTS = 8
FOOTNOTE_LETTERS_PER_INCH = 18
PAGE = 7.4  # a two-column page, in inches

MASS = r"Mass ($M_\oplus$)"
RADIUS = r"Radius ($R_\oplus$)"
PERIOD = "Period (d)"
RATIO = r"Density over Earth-like rock, $\rho_\mathrm{ratio}$"


def use_style(styles: list[Any]) -> None:
    matplotlib.style.use(["default", *styles])  # whatever the user's matplotlibrc says


def colour(composition: str) -> str:
    return COLOURS.get(composition, "C5")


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


def draw_planets(
    ax: Axes, planets: pd.DataFrame, shade: str, label: str, marker: str = "o"
) -> None:
    """Dark edges and bars keep the points apart from a model of any colour."""
    crowded = len(planets) > 500  # bars would then hide the points
    ax.errorbar(
        planets["mass_me"],
        planets["radius_re"],
        None if crowded else planets["radius_err_re"],
        None if crowded else planets["mass_err_me"],
        fmt=marker,
        color=shade,
        ecolor="#444444",
        elinewidth=0.5,
        markersize=4,
        markeredgecolor="k",
        markeredgewidth=0.5,
        label=label,
    )


def label_rows(ax: Axes, labels: list[str]) -> None:
    ax.set_yticks(range(len(labels)), labels)
    ax.set_ylim(len(labels) - 0.4, -0.6)


def stripe_rows(ax: Axes, count: int) -> None:
    """Shows which points belong to one row."""
    for row in range(0, count, 2):
        ax.axhspan(row - 0.5, row + 0.5, color="#f3f3f3", linewidth=0, zorder=-1)
    ax.tick_params(axis="y", length=0)


def remark_on_row(ax: Axes, row: float, text: str, shade: str = "k", x: float = 0.5) -> None:
    """`x` is a share of the panel's width."""
    look: dict[str, Any] = {"ha": "center", "va": "center", "fontsize": 8, "style": "italic"}
    look["bbox"] = {"facecolor": "w", "alpha": 0.8, "linewidth": 0, "pad": 0.5}
    ax.text(x, row, text, color=shade, transform=ax.get_yaxis_transform(), **look)


def shared_legend(figure: Figure, *axes: Axes, columns: int | None = None) -> Legend:
    """Above the panels, with each label of theirs once."""
    entries = {
        label: handle
        for ax in axes
        for handle, label in zip(*ax.get_legend_handles_labels(), strict=True)
    }
    columns = columns or (5 if figure.get_figwidth() >= PAGE else 2)
    return figure.legend(entries.values(), entries, loc="outside upper center", ncols=columns)


def wrapped(text: str, width_in: float) -> str:
    return textwrap.fill(text, int(FOOTNOTE_LETTERS_PER_INCH * width_in))


def _write_under(figure: Figure, *lines: str) -> None:
    figure.supxlabel("\n".join(filter(None, lines)), fontsize=FOOTNOTE_POINTS, style="italic")


def footnote(figure: Figure, text: str) -> None:
    """Adds our own words, which may hold mathematics, to the lines under the axes."""
    _write_under(figure, figure.get_supxlabel(), wrapped(text, figure.get_figwidth()))


def mark_simulated(target: Figure | Axes, width_in: float) -> None:
    """Across a figure, or across one of its panels."""
    frame = target.transAxes if isinstance(target, Axes) else target.transFigure
    look: dict[str, Any] = {"fontsize": 7 * width_in, "alpha": 0.13, "rotation": 20}
    look |= {"ha": "center", "va": "center", "in_layout": False, "transform": frame}
    target.text(0.5, 0.5, "SIMULATED DATA", **look)


def save_figure(
    figure: Figure, label: str, paths: list[Path], simulated: bool, note: str = ""
) -> None:
    """The `label` goes before the figure's own footnotes, and the `note` after them."""
    first, last = (plain(wrapped(text, figure.get_figwidth())) for text in (label, note))
    _write_under(figure, first, figure.get_supxlabel(), last)
    if simulated:
        mark_simulated(figure, figure.get_figwidth())
    for path in paths:
        undated = {"CreationDate": None} if path.suffix == ".pdf" else {}
        with atomic(path) as scratch:
            figure.savefig(
                scratch, metadata=undated | {"Title": "SIMULATED DATA " * simulated + path.stem}
            )
        figure.set_layout_engine("none")  # laid out once for both formats
