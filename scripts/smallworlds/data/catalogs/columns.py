"""Named columns of a sheet as numbers, with errors that give the file, row and cause."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from smallworlds.data.catalogs.sheets import Sheet, header_key, read_sheet
from smallworlds.errors import UserError
from smallworlds.physics import Array

BLANK = {"", "-", "--", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none", "?", "..."}
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,2})?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")


@dataclass
class Columns:
    """`index` gives the position in the sheet of each field that it holds."""

    sheet: Sheet
    index: dict[str, int]

    @property
    def rows(self) -> list[int]:
        return self.sheet.rows

    def __contains__(self, field: str) -> bool:
        return field in self.index

    def text(self, field: str) -> list[str]:
        if field not in self:
            return [""] * len(self.rows)
        return [row[self.index[field]] for row in self.sheet.cells]

    def require(self, field: str, good: np.ndarray, problem: str) -> None:
        if not good.all():
            first = int(np.argmin(good))
            raise UserError(
                f"{self.sheet.path}, row {self.rows[first]}: "
                f"{self.sheet.header[self.index[field]]} = {self.text(field)[first]!r} {problem}."
            )

    def parse(self, field: str) -> tuple[Array, np.ndarray]:
        """The values, NaN where blank or unreadable, and which cells are unreadable."""
        cells = [cell.replace("−", "-") for cell in self.text(field)]
        numeric = np.array([_NUMBER.fullmatch(cell) is not None for cell in cells])
        ambiguous = np.array([_THOUSANDS.fullmatch(cell) is not None for cell in cells])
        if ambiguous.any() and not self._has_decimal_commas():
            problem = "could hold a decimal comma or a thousands separator; write it without"
            self.require(field, ~ambiguous, problem)
        values = np.full(len(cells), np.nan)
        values[numeric] = [float(cells[i].replace(",", ".")) for i in np.flatnonzero(numeric)]
        return values, ~numeric & np.array([cell.lower() not in BLANK for cell in cells])

    def _has_decimal_commas(self) -> bool:
        return any(
            "," in cell and _NUMBER.fullmatch(cell) and not _THOUSANDS.fullmatch(cell)
            for field in self.index
            for cell in self.text(field)
        )

    def numbers(self, field: str) -> Array:
        values, unreadable = self.parse(field)
        self.require(field, ~unreadable, "is not a number")
        return values

    def positive(self, field: str) -> Array:
        values = self.numbers(field)
        self.require(field, values > 0, "must be a number above zero")
        return values

    def require_distinct(self, field: str, keys: list[str]) -> None:
        """Empty keys do not count."""
        seen: dict[str, int] = {}
        for key, name, row in zip(keys, self.text(field), self.rows, strict=True):
            if key and seen.setdefault(key, row) != row:
                raise UserError(
                    f"{self.sheet.path}, row {row}: duplicate {name!r}, already in row {seen[key]}."
                )


def locate(sheet: Sheet, fields: list[str | None]) -> Columns:
    """`fields` says what each column of the sheet holds; two columns may not hold the same."""
    index: dict[str, int] = {}
    for position, field in enumerate(fields):
        if field and index.setdefault(field, position) != position:
            raise UserError(
                f"{sheet.path}: the columns {sheet.header[index[field]]!r} and "
                f"{sheet.header[position]!r} both give {field}. Remove or rename one."
            )
    return Columns(sheet, index)


def missing_column(sheet: Sheet, names: Collection[str]) -> UserError:
    shown = ", ".join(sheet.header[:15]) + (", …" if len(sheet.header) > 15 else "")
    return UserError(f"{sheet.path}: missing column {', '.join(names)}. Its header is: {shown}")


def read_columns(
    path: Path, aliases: dict[str, list[str]], optional: Collection[str] = ()
) -> Columns:
    """Reads a table whose headers are the fields of `aliases`, or their other names."""
    known = {name: field for field, names in aliases.items() for name in [field, *names]}
    required = [field for field in aliases if field not in optional]
    sheet = read_sheet(
        path, lambda cells: sum(header_key(cell) in known for cell in cells), ", ".join(required)
    )
    columns = locate(sheet, [known.get(header_key(cell)) for cell in sheet.header])
    if missing := [field for field in required if field not in columns]:
        raise missing_column(sheet, missing)
    return columns
