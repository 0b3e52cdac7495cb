"""A sheet's fields as numbers in our units, with errors that give the file, row and cause."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from smallworlds.data.specs import Naming
from smallworlds.data.tables import units
from smallworlds.data.tables.cells import FILLER, Cell, read_cell
from smallworlds.data.tables.headers import Meaning, Vocabulary
from smallworlds.data.tables.locate import Meanings, best_columns, found_in, refusal, with_names
from smallworlds.data.tables.sheets import Sheet, read_sheet
from smallworlds.errors import UserError
from smallworlds.physics import Array

AMBIGUOUS = "could hold a decimal mark or a thousands separator; write it without"
_AMBIGUOUS = {mark: re.compile(rf"[1-9]\d{{0,2}}\{mark}\d{{3}}(?![\d.,eE])") for mark in ",."}
_DECIMAL_COMMA = re.compile(r"[+-]?\d*,\d+(?![\d.,])")


class Parsed(NamedTuple):
    """A column's cells, as `cells.Cell` gives each."""

    value: Array
    upper: Array
    lower: Array
    is_limit: Array
    is_unreadable: Array

    @classmethod
    def of(cls, cells: list[str], scale: float = 1) -> Parsed:
        read = chain.from_iterable(map(cache(read_cell), cells))  # many cells repeat
        value, upper, lower, *flags = np.fromiter(read, float).reshape(-1, len(Cell._fields)).T
        return cls(scale * value, scale * upper, scale * lower, *(flag == 1 for flag in flags))


@dataclass
class Columns:
    """`index` gives the position and the meaning of each part of each field that it holds.

    `stand_ins` are all the columns of a field of text, of which the first that is not blank counts.
    """

    sheet: Sheet
    vocabulary: Vocabulary
    index: dict[tuple[str, str], tuple[int, Meaning]]
    naming: Naming
    stand_ins: Mapping[str, list[int]]

    @property
    def rows(self) -> list[int]:
        return self.sheet.rows

    def has(self, field: str, part: str = "value") -> bool:
        return (field, part) in self.index

    def header(self, field: str, part: str = "value") -> str:
        place = self.index[field, part][0]
        return self.sheet.header[place] or f"column {place + 1}"

    def unit(self, field: str, part: str = "value") -> str | None:
        """As the file states it. An error without one takes its value's."""
        own = self.index[field, part][1].unit if self.has(field, part) else None
        return own or (None if part == "value" else self.unit(field))

    def text(self, field: str, part: str = "value") -> list[str]:
        if not self.has(field, part):
            return [""] * len(self.rows)
        place, *others = self.stand_ins.get(field, [self.index[field, part][0]])
        return [
            row[place] or next(filter(None, (row[other] for other in others)), "")
            for row in self.sheet.cells
        ]

    def require(self, field: str, good: Array, problem: str, part: str = "value") -> None:
        if not good.all():
            first = int(np.argmin(good))
            raise UserError(
                f"{self.sheet.path}, row {self.rows[first]}: "
                f"{self.header(field, part)} = {self.text(field, part)[first]!r} {problem}."
            )

    def scale(self, field: str, part: str) -> float:
        known = self.vocabulary.fields[field]
        unit = self.unit(field, part) or known.unit
        if part != "value" and unit in units.SIZES["share"]:  # a relative error
            return units.SIZES["share"][unit]
        if (size := units.size(unit, known.dimension)) is None:
            problem = f"{unit!r} in {self.header(field, part)!r} is no unit of {known.dimension}"
            raise refusal(self.sheet, problem, self.naming, [field])
        return size / units.SIZES[known.dimension][known.unit]

    @cached_property
    def _has_decimal_commas(self) -> bool:
        numeric = [key for key in self.index if self.vocabulary.fields[key[0]].dimension]
        cells = (cell for key in numeric for cell in self.text(*key) if "," in cell)
        return any(_DECIMAL_COMMA.match(x) and not _AMBIGUOUS[","].match(x) for x in cells)

    def is_ambiguous(self, cells: list[str]) -> Array:
        mark = "." if self._has_decimal_commas else ","
        return np.array([mark in x and bool(_AMBIGUOUS[mark].match(x)) for x in cells], bool)

    def parse(self, field: str, part: str = "value") -> Parsed:
        cells = self.text(field, part)
        self.require(field, ~self.is_ambiguous(cells), AMBIGUOUS, part)
        return Parsed.of(cells, self.scale(field, part) if self.has(field, part) else 1)

    def numbers(self, field: str) -> Array:
        """NaN where blank."""
        parsed = self.parse(field)
        self.require(field, ~(parsed.is_unreadable | parsed.is_limit), "is not a number")
        return parsed.value

    def positive(self, field: str) -> Array:
        values = self.numbers(field)
        self.require(field, values > 0, "must be a number above zero")
        return values

    def require_distinct(
        self, field: str, keys: list[str], names: list[str] | None = None, advice: str = ""
    ) -> None:
        """Empty keys do not count."""
        seen: dict[str, int] = {}
        for key, name, row in zip(keys, names or self.text(field), self.rows, strict=True):
            if key and seen.setdefault(key, row) != row:
                raise UserError(
                    f"{self.sheet.path}, row {row}: duplicate {name!r}, already in row {seen[key]}."
                    + advice
                )

    def others(self, read: Collection[str], taken: Collection[str]) -> pd.DataFrame:
        """Every column but those of the fields `read`. A header that is `taken` gains a suffix."""
        used = {place for (field, _), (place, _) in self.index.items() if field in read}
        found: dict[str, object] = {}
        for place, header in enumerate(self.sheet.header):
            cells = [row[place] for row in self.sheet.cells]
            if place not in used and (header or any(cells)):
                clash = not header or header in found or header in taken
                found[f"{header} (column {place + 1})".strip() if clash else header] = self._typed(
                    cells
                )
        return pd.DataFrame(found, index=pd.RangeIndex(len(self.rows)))

    def _typed(self, cells: list[str]) -> pd.Series:
        """Numbers, unless that would lose something: an error, a leading zero or a long id's end.

        A filler such as -999 and a number such as 1,250 also keep the column as text.
        """
        plain = re.compile(r"(?!0\d|\d{16})[+-]?\d*[.,]?\d+([eE][+-]?\d\d?)?|")
        if not all(map(plain.fullmatch, cells)) or any(map(FILLER.fullmatch, cells)):
            return pd.Series(cells)
        if self.is_ambiguous(cells).any():
            # Our tables have decimal points, so only with its marks swapped does it stay in doubt.
            swap = str.maketrans(".,", ",.") if self._has_decimal_commas else {}
            return pd.Series([cell.translate(swap) for cell in cells])
        numbers = pd.Series([float(cell.replace(",", ".") or "nan") for cell in cells])
        return numbers if re.search("[.,eE]", "".join(cells)) else numbers.astype("Int64")


def _agree(sheet: Sheet, vocabulary: Vocabulary, rivals: dict[int, Meaning], part: str) -> bool:
    """Whether they are one quantity in several units, to within rounding."""
    values = []
    for place, meaning in rivals.items():
        alone = {(meaning.field, "value"): (place, meaning)}
        values.append(Columns(sheet, vocabulary, alone, Naming(), {}).parse(meaning.field).value)
    gaps = np.abs(np.array(values[1:]) - values[0]) - 0.1 * np.abs(values[0])
    return part != "value" or not (gaps > 0).sum() > (gaps <= 0).sum()


def locate(sheet: Sheet, vocabulary: Vocabulary, meanings: Meanings, naming: Naming) -> Columns:
    """Two columns for one field must agree. That in our own unit is then read."""
    index, stand_ins, named = {}, {}, with_names(meanings, sheet, vocabulary, naming)
    for (field, part), rivals in best_columns(named, vocabulary).items():
        known = vocabulary.fields[field]
        if not known.dimension:
            stand_ins[field] = list(rivals)
        elif len(rivals) > 1 and sheet.rows:
            twice = len({meaning.unit for meaning in rivals.values()}) < len(rivals)
            if (twice and part != "value") or not _agree(sheet, vocabulary, rivals, part):
                first, second, *_ = (sheet.header[place] for place in rivals)
                problem = f"the columns {first!r} and {second!r} both give {field}"
                raise refusal(
                    sheet, problem, naming, [field if part == "value" else f"{field}_err"]
                )
        index[field, part] = min(rivals.items(), key=lambda item: item[1].unit != known.unit)
    return Columns(sheet, vocabulary, index, naming, stand_ins)


def refuse_missing(columns: Columns, missing: Collection[str]) -> None:
    if missing:
        problem = f"missing column {', '.join(missing)}"
        raise refusal(columns.sheet, problem, columns.naming, missing)


def require_fields(columns: Columns, required: Collection[str]) -> None:
    refuse_missing(columns, [field for field in required if not columns.has(field)])


def read_columns(
    path: Path,
    vocabulary: Vocabulary,
    required: Collection[str],
    naming: Naming,
    interpret: Callable[[list[str]], Meanings] | None = None,
    check: Callable[[Columns], None] | None = None,
) -> Columns:
    """The one way in for every table. `interpret` may know a whole header as a catalogue's."""

    def meanings(header: list[str]) -> Meanings:
        return interpret(header) if interpret else list(map(vocabulary.interpret, header))

    def score(header: list[str]) -> int:
        known = [x for x in meanings(header) if x and x.field]
        # Words count once, or `Planet Name` would score better as two columns than as one.
        parts = {x[:2] if vocabulary.fields[x.field].dimension else "" for x in known}
        return len(parts) + found_in(header, naming)

    def located(sheet: Sheet) -> Columns:
        columns = locate(sheet, vocabulary, meanings(sheet.header), naming)
        if check:
            check(columns)
        require_fields(columns, required)
        return columns

    return located(read_sheet(path, score, located))
