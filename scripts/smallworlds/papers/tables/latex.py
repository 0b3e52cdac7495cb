"""A table as LaTeX that compiles alone and can also be `\\input` into a paper."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from pylatexenc.latexencode import UnicodeToLatexEncoder

from smallworlds.papers import numbers
from smallworlds.papers.tables.pages import NO_VALUE, Cell, Row, blocks, panels
from smallworlds.papers.tables.styles import STYLES, Sheet

LINES_ON_A_PAGE = 50
CHARACTERS_ON_A_LINE = 120
HEADER_CHARACTERS = 13
# Text is wrapped at the first of these that lets all columns stand side by side.
TEXT_CHARACTERS = (60, 40, 28)
_HEADING = "heading"
_ENCODER = UnicodeToLatexEncoder(unknown_char_policy="unihex", unknown_char_warning=False)

Note = tuple[str, str]
"""A symbol or mark and its meaning, or no symbol and a remark. Both are LaTeX."""


@dataclass(frozen=True)
class Tex:
    """LaTeX that we wrote, with a newline between a cell's lines. Any other text is escaped.

    Its `notes` go under any table that shows it. As a header it may be where a table that is too
    wide `breaks`.
    """

    source: str
    notes: tuple[Note, ...] = ()
    breaks: bool = False

    def marked(self, mark: str, meaning: str) -> Tex:
        return replace(self, source=self.source + mark, notes=(*self.notes, (mark, meaning)))


@dataclass
class Table:
    """`frame` goes to CSV at full precision, and `display` to LaTeX."""

    frame: pd.DataFrame
    display: pd.DataFrame


def escaped(text: object) -> str:
    # The braces keep a leading [ or * from attaching to the row above.
    return "{" + _ENCODER.unicode_to_latex(" ".join(str(text).split())) + "}"


def under_headings(display: pd.DataFrame, headings: Iterable[str]) -> pd.DataFrame:
    """Rows with the same heading are gathered under it."""
    index = pd.Index(list(headings), name=_HEADING)
    return display.set_axis(index).iloc[np.argsort(pd.factorize(index)[0], kind="stable")]


def number(value: float, digits: int = 3) -> str:
    """Mathematics, without its dollars, for so many significant digits."""
    if np.isinf(value):
        return r"\infty" if value > 0 else r"-\infty"
    if value == round(value) or abs(value) >= 10**digits:
        return f"{value:z.0f}"
    if abs(value) < 1e-3:
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        return rf"{float(mantissa):g}\times 10^{{{int(exponent)}}}".removeprefix(r"1\times ")
    return f"{value:.{digits}g}" if round(abs(value)) < 10**digits else f"{value:.0f}"


def with_errors(value: float, low: float, high: float | None = None, mark: str = "") -> Tex | float:
    high = low if high is None else high
    if not np.isfinite([value, low, high]).all() or max(low, high) <= 0:
        return value
    return Tex(numbers.with_errors(value, low, high) + mark)


def _cell(value: Any, characters: int) -> Cell:
    if isinstance(value, Tex):
        return value.source.split("\n")
    if pd.isna(value):
        return [NO_VALUE]
    if isinstance(value, bool | np.bool_):
        return ["yes" if value else "no"]
    if isinstance(value, Real):
        return [f"${number(float(value))}$"]
    lines = textwrap.wrap(" ".join(str(value).split()), characters, break_on_hyphens=False)
    return list(map(escaped, lines or [""]))


def _header(value: Any) -> Cell:
    words = [] if isinstance(value, Tex) else str(value).split()
    longest = min(max(map(len, words), default=0), TEXT_CHARACTERS[-1])
    return _cell(value, max(HEADER_CHARACTERS, longest))


def _notes(display: pd.DataFrame) -> str:
    """Symbols that share a meaning share an entry, and remarks come last."""
    cells = [*display.columns, *display.to_numpy(object).T.flat]
    notes = [note for cell in cells if isinstance(cell, Tex) for note in cell.notes]
    if display.isna().any(axis=None):
        notes.append((NO_VALUE, "does not apply, or has no value"))
    symbols: dict[str, list[str]] = {}
    for symbol, meaning in sorted(dict.fromkeys(notes), key=lambda note: not note[0]):
        symbols.setdefault(meaning, []).append(symbol)
    return " ".join(
        f"{', '.join(shared)}: {meaning}." if any(shared) else f"{meaning}."
        for meaning, shared in symbols.items()
    )


def to_latex(
    display: pd.DataFrame, caption: str, simulated: bool, style: str = "tabular", label: str = ""
) -> str:
    """The table is referred to as `tab:<label>`."""
    header = Row(list(map(_header, display.columns)))
    headings = (
        map(escaped, display.index) if display.index.name == _HEADING else [""] * len(display)
    )
    listed = list(zip(display.itertuples(index=False, name=None), headings, strict=True))
    for characters in TEXT_CHARACTERS:
        rows = [Row([_cell(x, characters) for x in row], heading) for row, heading in listed]
        if len(panels([header, *rows], ())) == 1:
            break
    else:
        rows = [Row([_cell(x, TEXT_CHARACTERS[1]) for x in row], title) for row, title in listed]
    breaks = [k for k, name in enumerate(display.columns) if isinstance(name, Tex) and name.breaks]
    warning, notes = "SIMULATED DATA. " * simulated, _notes(display)
    height = max(LINES_ON_A_PAGE - len(caption + notes) // CHARACTERS_ON_A_LINE, 20)
    sheet = Sheet(
        blocks=list(blocks(header, rows, breaks, height)),
        caption=escaped(warning + caption) + rf"\label{{tab:{label}}}" * bool(label),
        continued=warning + "(continued)",
        notes=notes,
        height=height,
    )
    return STYLES[style](sheet)
