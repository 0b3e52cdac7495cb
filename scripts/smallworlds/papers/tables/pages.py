"""Cuts a table of LaTeX cells into blocks that fit a journal's page.

Sizes are estimates for 8 pt Computer Modern, because scaling a box would need a package.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import zip_longest

PAGE_WIDTH_PT = 505
COLUMN_GAP_PT = 8
NO_VALUE = r"{$\cdots$}"

Cell = list[str]
"""Its lines."""


@dataclass(frozen=True)
class Row:
    cells: list[Cell]
    heading: str = ""

    @property
    def lines(self) -> list[tuple[str, ...]]:
        return list(zip_longest(*self.cells, fillvalue=""))

    def only(self, columns: list[int]) -> Row:
        return Row([self.cells[column] for column in columns], self.heading)


@dataclass(frozen=True)
class Block:
    header: Row
    rows: list[Row]

    @property
    def height(self) -> int:
        """In lines, with one for the rules."""
        headings = {row.heading for row in self.rows} - {""}
        return 1 + len(headings) + sum(len(row.lines) for row in [self.header, *self.rows])


def _width_pt(line: str) -> float:
    line = re.sub(r"_\{(.*?)\}\^\{(.*?)\}", lambda errors: max(errors.groups(), key=len), line)
    line = re.sub(r"\\(mathrm|ensuremath)|[${}^_]", "", line)
    line = re.sub(r"\\[a-zA-Z]+ ?", "n", re.sub(r"\\(pm|times|cdots) ?", "nnn", line))
    return sum(
        2.7 if c in " .,'()ijlft" else 6.4 if c.isupper() or c in "mw+-<>" else 4.3 for c in line
    )


def widths_pt(rows: list[Row]) -> list[float]:
    return [
        COLUMN_GAP_PT + max(_width_pt(line) for cell in column for line in cell)
        for column in zip(*(row.cells for row in rows), strict=True)
    ]


def panels(rows: list[Row], breaks: Collection[int]) -> list[list[int]]:
    """The columns of each panel. All repeat the first, and `breaks` start one if any must."""
    widths, found = widths_pt(rows), [[0]]
    for column in range(1, len(widths)):
        full = sum(widths[k] for k in [*found[-1], column]) > PAGE_WIDTH_PT
        if len(found[-1]) > 1 and (full or (column in breaks and sum(widths) > PAGE_WIDTH_PT)):
            found.append([0])
        found[-1].append(column)
    return found


def blocks(header: Row, rows: list[Row], breaks: Collection[int], height: int) -> Iterator[Block]:
    for number, columns in enumerate(panels([header, *rows], breaks)):
        block = Block(header.only(columns), [])
        for row in (row.only(columns) for row in rows):
            if number and all(cell == [NO_VALUE] for cell in row.cells[1:]):
                continue
            if block.rows and Block(block.header, [*block.rows, row]).height > height:
                yield block
                block = Block(block.header, [])
            block.rows.append(row)
        if block.rows or not number:
            yield block


def pages(parts: list[Block], height: int) -> list[list[Block]]:
    found = [parts[:1]]
    for block in parts[1:]:
        if sum(part.height for part in [*found[-1], block]) > height:
            found.append([])
        found[-1].append(block)
    return found
