"""A table as LaTeX that compiles alone and can also be `\\input` into a paper."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pylatexenc.latexencode import UnicodeToLatexEncoder

from smallworlds.papers.labels import symbol

ROWS_ON_A_PAGE = 55
_ENCODER = UnicodeToLatexEncoder(unknown_char_policy="unihex", unknown_char_warning=False)
# LaTeX makes these two commands equal once a document has begun.
_ALONE = r"""\makeatletter
\ifx\documentclass\@twoclasseserror\def\smallworldsend{}\else
\documentclass{article}
\usepackage[paperwidth=36cm,paperheight=32cm,margin=1cm]{geometry}
\usepackage[T1]{fontenc}
\usepackage{longtable}
\pagestyle{empty}
\def\smallworldsend{\end{document}}
\begin{document}\fi
\makeatother
"""


@dataclass(frozen=True)
class Tex:
    """LaTeX that we wrote. Any other text is escaped."""

    source: str


@dataclass
class Table:
    """`frame` goes to CSV at full precision, and `display` to LaTeX."""

    frame: pd.DataFrame
    display: pd.DataFrame


def tex_symbol(quantity: str) -> Tex | str:
    written = symbol(quantity)
    return Tex(written) if written.startswith("$") else written


def with_errors(value: float, low: float, high: float | None = None, mark: str = "") -> Tex | float:
    """Rounded to the second digit of the smaller error."""
    high = low if high is None else high
    if not min(low, high) > 0:
        return value
    digits = int(np.clip(1 - np.floor(np.log10(min(low, high))), 0, 5))
    below, above = f"{low:.{digits}f}", f"{high:.{digits}f}"
    errors = rf"\pm {above}" if below == above else f"_{{-{below}}}^{{+{above}}}"
    return Tex(f"${value:.{digits}f}{errors}${mark}")


def intervals(rows: pd.DataFrame, prefix: str = "") -> list[Tex | float]:
    """A dagger marks a posterior that presses against its prior. One on a limit shows its own."""
    pressed = rows["at_bound"].fillna("") if "at_bound" in rows else [""] * len(rows)
    columns = (rows[prefix + name] for name in ("value", "err_lo", "err_hi"))
    marks = [r"$^\dagger$" if bound else "" for bound in pressed]
    cells = list(map(with_errors, *columns, marks))
    limits = rows["limit"].fillna("") if "limit" in rows and not prefix else [""] * len(rows)
    return [Tex(f"${x}$") if x and pd.isna(c) else c for c, x in zip(cells, limits, strict=True)]


def _cell(value: Any) -> str:
    if isinstance(value, Tex):
        return value.source
    if pd.isna(value):
        return "--"
    if isinstance(value, float):
        digits = np.format_float_positional(value, 4, fractional=False, trim="-")
        return f"${value:.0f}$" if abs(value) >= 1000 else f"${digits}$"
    # The braces keep a leading [ or * from attaching to the row above.
    return "{" + _ENCODER.unicode_to_latex(" ".join(str(value).split())) + "}"


def to_latex(display: pd.DataFrame, caption: str, simulated: bool) -> str:
    caption = rf"\caption{{{_cell('SIMULATED DATA. ' * simulated + caption)}}}"
    header, *rows = (
        " & ".join(map(_cell, row)) + r" \\"
        for row in [display.columns, *display.itertuples(index=False)]
    )
    columns, spacing = "l" * display.shape[1], r"\renewcommand{\arraystretch}{1.25}"
    if len(rows) > ROWS_ON_A_PAGE:
        opening = ["{" + spacing, rf"\begin{{longtable}}{{{columns}}}", caption + r" \\"]
        lines = [*opening, r"\hline", header, r"\hline\endhead", *rows, r"\hline\end{longtable}}"]
    else:
        opening = [
            r"\begin{table*}\centering" + spacing,
            caption,
            rf"\begin{{tabular}}{{{columns}}}",
        ]
        lines = [*opening, r"\hline", header, r"\hline", *rows, r"\hline\end{tabular}\end{table*}"]
    return _ALONE + "\n".join([*lines, r"\smallworldsend", ""])
