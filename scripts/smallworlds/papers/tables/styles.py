"""The two ways to set a table's blocks: LaTeX's own `tabular`, and AASTeX's `deluxetable`.

A long table is a run of floats under one number, because longtable fails in two columns.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from smallworlds.papers.tables.pages import COLUMN_GAP_PT, Block, pages, widths_pt

# LaTeX holds only so many floats at once.
FLOATS_BETWEEN_FLUSHES = 10
# AASTeX sets a caption and notes to the table's width, and a narrow one would fill the page.
NARROWEST_DELUXETABLE_PT = 380
_ARTICLE = r"""\documentclass{article}
\usepackage[textwidth=18cm,textheight=24cm]{geometry}
\usepackage[T1]{fontenc}
\pagestyle{empty}"""
_AASTEX = r"""\documentclass{aastex631}
\usepackage[T1]{fontenc}"""


@dataclass(frozen=True)
class Sheet:
    """All in LaTeX. `height` is the lines of a page that the caption and notes leave."""

    blocks: list[Block]
    caption: str
    continued: str
    notes: str
    height: int


def _alone_or_input(preamble: str, floats: list[list[str]]) -> str:
    # LaTeX makes these two commands equal once a document has begun.
    lines = [r"\makeatletter", r"\ifx\documentclass\@twoclasseserror\def\smallworldsend{}\else"]
    lines += [preamble, r"\def\smallworldsend{\end{document}}", r"\begin{document}\fi\makeatother"]
    for number, own in enumerate(floats, 1):
        lines += own + [r"\clearpage"] * (number % FLOATS_BETWEEN_FLUSHES == 0)
    return "\n".join([*lines, r"\smallworldsend", ""])


def _spacing(extra_pt: float = 0) -> str:
    return rf"\setlength{{\tabcolsep}}{{{(COLUMN_GAP_PT + extra_pt) / 2:.0f}pt}}"


def _columns(block: Block) -> str:
    """Words are set to the left, and numbers are centred."""
    return "l" + "".join(
        "c" if any(row.cells[k][0].startswith("$") for row in block.rows) else "l"
        for k in range(1, len(block.header.cells))
    )


def _body(block: Block) -> Iterator[str]:
    heading = ""
    for row in block.rows:
        if row.heading != heading:
            rule, heading = r"\hline" * bool(heading), row.heading
            yield rf"{rule}\multicolumn{{{len(row.cells)}}}{{l}}{{\textit{{{heading}}}}} \\"
        yield from (" & ".join(line) + r" \\" for line in row.lines)


def tabular(sheet: Sheet) -> str:
    floats: list[list[str]] = []
    for page in pages(sheet.blocks, sheet.height):
        title = (
            rf"\tablename~\thetable: {sheet.continued}\par"
            if floats
            else rf"\caption{{{sheet.caption}}}"
        )
        lines = [r"\begin{table*}[tp]\centering", title]
        lines.append(r"\footnotesize\renewcommand{\arraystretch}{1.3}" + _spacing())
        for block in page:
            lines.append(rf"\medskip\begin{{tabular}}{{{_columns(block)}}}\hline\hline")
            lines += [" & ".join(line) + r" \\" for line in block.header.lines]
            lines += [r"\hline", *_body(block), r"\hline\end{tabular}\par"]
        floats.append([*lines, r"\end{table*}"])
    if sheet.notes:
        floats[-1].insert(-1, rf"\medskip\parbox{{\linewidth}}{{\textit{{Note.}} {sheet.notes}}}")
    return _alone_or_input(_ARTICLE, floats)


def deluxetable(sheet: Sheet) -> str:
    floats: list[list[str]] = []
    for block in sheet.blocks:
        header = (" & ".join(rf"\colhead{{{x}}}" for x in line) for line in block.header.lines)
        widths = widths_pt([block.header, *block.rows])
        spare = max(NARROWEST_DELUXETABLE_PT - sum(widths), 0)
        floats.append(
            [
                *[r"\addtocounter{table}{-1}"] * bool(floats),
                rf"\begin{{deluxetable*}}{{{_columns(block)}}}",
                r"\tabletypesize{\scriptsize}" + _spacing(spare / len(widths)),
                rf"\tablecaption{{{sheet.continued if floats else sheet.caption}}}",
                r"\tablehead{" + " \\\\[-2ex]\n".join(header) + "}",
                r"\startdata",
                "\n".join(_body(block)).removesuffix(r" \\") or "{}",
                r"\enddata",
                r"\end{deluxetable*}",
            ]
        )
    if sheet.notes:
        floats[-1].insert(-1, rf"\tablecomments{{{sheet.notes}}}")
    return _alone_or_input(_AASTEX, floats)


STYLES = {"tabular": tabular, "deluxetable": deluxetable}
