"""Finds the table in a user's file: its header, with any row of units, and its rows of data."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from smallworlds.data.tables import aligned, units
from smallworlds.data.tables.cells import is_number
from smallworlds.data.tables.formats import Reading, Row, readings
from smallworlds.data.tables.headers import header_key
from smallworlds.errors import UserError

HEADER_WITHIN_ROWS = 1000
ENOUGH_DATA_ROWS = 20
MAX_CELLS = 30_000_000
_COMMENT = re.compile(r"\s*#(?!N/A$|[A-Z/0]+[!?]$)")  # but not a spreadsheet's #DIV/0!
_RULE = re.compile(r"[-=_+:\s]*")
_COLUMN_NUMBER = re.compile(r"\(\d+\)")
_SUMMARY = re.compile(
    r"(grand |sub-?|weighted )?(totals?|sum|mean|median|average|std|stdev|count|all(?= planets))"
    r"( (of|sample|values?|planets|all)\b.*| \(.*\))?:?",
    re.IGNORECASE,
)

Score = Callable[[list[str]], int]


@dataclass
class Sheet:
    """`rows` numbers the `cells`, and `notes` tell what was left out.

    `first_short_row` is the first with fewer cells than the header, as when a file is cut off.
    """

    path: Path
    header: list[str]
    rows: list[int] = field(default_factory=list)
    cells: list[list[str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    first_short_row: int | None = None
    preamble: str = ""


class _Candidate(NamedTuple):
    merit: tuple[int, ...]
    header: list[str]
    rest: Iterable[Row]
    reading: Reading
    preamble: str = ""


def _is_comment(cells: list[str]) -> bool:
    return bool(cells) and _COMMENT.match(cells[0]) is not None


def _is_data(cells: list[str]) -> bool:
    numbers = (cell for cell in cells if is_number(cell) and not _COLUMN_NUMBER.fullmatch(cell))
    return not _is_comment(cells) and len(list(islice(numbers, 2))) == 2


def _used(cells: list[str]) -> int:
    return max((place for place, cell in enumerate(cells, 1) if cell.strip()), default=0)


def _candidates(reading: Reading, score: Score) -> Iterator[_Candidate]:
    """Each row above the data that could be the header, and last the table without one."""
    rows, top, data = iter(reading.rows), list[Row](), list[int]()
    with suppress(csv.Error):  # this is then not the separator, or the rows below will tell
        for row in islice(rows, HEADER_WITHIN_ROWS):
            data += [len(top)] * _is_data(row[1])
            top.append(row)
            if len(data) == ENOUGH_DATA_ROWS:
                break
    for place, (_, cells) in enumerate(top):
        if len(cells) < 2 or place in data or not re.search(r"[^\W\d_]", "".join(cells)):
            continue
        header = [cell.strip().lstrip("#").strip() for cell in cells]
        below = next((top[later][1] for later in data if later > place), [])
        extra = _used(below) - len(header)
        # Spaces in names add cells to a row, so there only too few count against a header.
        fits = bool(below) and (extra >= 0 if reading.lines else extra <= 0)
        known = score(header)
        exact = fits and len(below) == len(header) and place < data[0]
        if known > 1 or exact or (place < min(data, default=0) and not _is_comment(cells)):
            named, width = (known, 0) if known > 1 else (0, _used(header))
            merit = fits and known > 1, named, exact, fits, not _is_comment(cells), width
            above = " ".join(cell for _, row in top[:place] for cell in row)
            yield _Candidate(merit, header, chain(top[place + 1 :], rows), reading, above)
    if data and not any(any(cells) and not _is_comment(cells) for _, cells in top[: data[0]]):
        nameless = [""] * (min if reading.lines else max)(len(top[place][1]) for place in data)
        yield _Candidate((0, 0, 0, 1, 0, 0), nameless, chain(top[data[0] :], rows), reading)


def _best(path: Path, score: Score) -> tuple[_Candidate, int]:
    """With the number of the file's tables that could be meant."""
    found: list[_Candidate] = []
    for group in readings(path):
        found += [candidate for reading in group for candidate in _candidates(reading, score)]
        if any(candidate.merit[0] for candidate in found):
            break
    if not found:
        with path.open(encoding="utf-8", errors="replace") as file:
            raise UserError(f"{path} holds no table. It starts with {file.read(60)!r}.")
    tables = {candidate.reading.table for candidate in found if candidate.merit[0]}
    return max(found, key=lambda candidate: candidate.merit), len(tables)


def _unit_row(path: Path, header: list[str], top: list[Row], spaced: bool) -> tuple[list[str], int]:
    """The header with any units from the rows below it, and how many of those rows it took."""
    for place, (number, cells) in enumerate(top, 1):
        if spaced and len(cells) != len(header):
            cells = " ".join(cells).split()
        names = [cell.strip().lstrip("#").strip("()[] ") for cell in cells]
        if any(map(is_number, names)):
            break
        keys = [key for key in map(header_key, names) if key not in ("", "minus", "d", "h", "j")]
        named = [unit for unit in map(units.spelled, keys) if unit]
        # A planet's letter makes no row of units, and nor does one such word in a comment.
        if named and (len(named) >= len(keys) / 2 or not _is_comment(cells)):
            if spaced and len(names) != len(header):
                if set(named) <= {"earth", "d", "K"}:  # what no unit means
                    return header, place
                raise UserError(
                    f"{path}, row {number}: {len(names)} units under a header of {len(header)}. "
                    "Write - for each column that has none."
                )
            pairs = zip(header, [*names, *[""] * len(header)], strict=False)
            return [x if _RULE.fullmatch(unit) else f"{x} [{unit}]" for x, unit in pairs], place
    return header, 0


def _fill(sheet: Sheet, rows: Iterable[Row], blanks_show: bool) -> None:
    width, left_out = len(sheet.header), dict[str, list[int]]()
    for number, cells in rows:
        if 0 < len(cells) < width and "\n" in cells[-1]:
            raise UserError(f"{sheet.path}, row {number}: a quotation mark is never closed.")
        cells = [cell.strip() for cell in cells]
        first = next(filter(None, cells), "")
        if _RULE.fullmatch(first) and _RULE.fullmatch("".join(cells)):
            continue
        if _is_comment(cells):
            if len(cells) >= width and _is_data(cells[1:]):
                left_out.setdefault("commented out with #", []).append(number)
            continue
        if len(cells) < width:
            sheet.first_short_row = sheet.first_short_row or number
        if _SUMMARY.fullmatch(first):
            left_out.setdefault("a total or an average", []).append(number)
        elif (len(cells) == 1 and width > 2) or not (blanks_show or any(map(is_number, cells))):
            left_out.setdefault("text outside the table", []).append(number)
        elif not all(map(_COLUMN_NUMBER.fullmatch, filter(None, cells))):
            _append(sheet, number, cells, blanks_show)
    for why, numbers in left_out.items():
        shown = ", ".join(map(str, numbers[:10])) + ", …" * (len(numbers) > 10)
        sheet.notes.append(f"{sheet.path}: left out as {why}: row {shown}.")


def _append(sheet: Sheet, number: int, cells: list[str], blanks_show: bool) -> None:
    width = len(sheet.header)
    if any(cells[width:]) or (len(cells) < width and not blanks_show):
        advice = "Put quotation marks around any cell that holds the separator"
        raise UserError(
            f"{sheet.path}, row {number}: {len(cells)} cells under a header of {width}. "
            + (f"{advice}." if len(cells) > width else "Write nan for a missing value.")
        )
    if len(sheet.rows) * width > MAX_CELLS:
        raise UserError(f"{sheet.path} is over the size limit of {MAX_CELLS:,} cells.")
    sheet.rows.append(number)
    sheet.cells.append(cells[:width] + [""] * (width - len(cells)))


def read_sheet(path: Path, score: Score, check: Callable[[Sheet], object]) -> Sheet:
    """The header is the row in which `score` knows the most columns. A table that has none gets
    empty names. `check` sees the header before the rows are read, and may refuse it.
    """
    try:
        (_, written, rest, (_, lines, table), preamble), tables = _best(path, score)
        rows = (row for row in rest if any(row[1]) and [x.strip() for x in row[1]] != written)
        top = list(islice(rows, 3))
        header, place = _unit_row(path, written, top, spaced=lines is not None)
        sheet, body = Sheet(path, header, preamble=preamble), chain(top[place:], rows)
        if tables > 1:
            sheet.notes.append(f"{path} holds several tables. Only number {table} was read.")
        check(sheet)
        if lines:
            numbers = [number for number, _ in body]
            split = aligned.split_rows([lines[number - 1] for number in numbers], len(header))
            body = chain(zip(numbers, split, strict=True))
        _fill(sheet, body, blanks_show=lines is None)
    except csv.Error as error:
        raise UserError(f"{path} cannot be read as a table: {error}.") from error
    if not sheet.rows:
        raise UserError(f"{path} has a header but no rows.")
    return sheet
