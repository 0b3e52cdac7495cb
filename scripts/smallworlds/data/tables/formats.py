"""The ways in which a file might split into rows of text."""

import csv
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook

from smallworlds.data.tables import aligned, latex
from smallworlds.errors import UserError

MAX_BYTES = 200_000_000
MAX_ROWS = 500_000
SPREADSHEETS = {".xlsx", ".xlsm", ".xls", ".ods"}
# Astropy's name for each, and what the start of such a file holds.
_MARKS = {
    "fits": rb"\ASIMPLE  =",
    "votable": rb"(?m)^[^#\n]*<(\w+:)?VOTABLE",
    "ascii.ecsv": rb"\A\W*%ECSV",
    "ascii.mrt": rb"(?m)^Byte-by-byte Description",
    "ascii.ipac": rb"(?mi)^\|[ -]*(char|double|int|long|real|float|[cdir])[ -]*\|",
}

Row = tuple[int, list[str]]


class Reading(NamedTuple):
    """Rows are numbered as an editor or a spreadsheet shows them.

    Space-separated text also gives its `lines`, since only its header tells how they split.
    """

    rows: Iterable[Row]
    lines: list[str] | None = None
    table: int = 1


def _numbered(tables: Iterable[Iterable[Row]]) -> list[Reading]:
    return [Reading(rows, table=number) for number, rows in enumerate(tables, 1)]


def _require_rows(path: Path, count: int) -> None:
    if count > MAX_ROWS:
        raise UserError(f"{path} is over the size limit of {MAX_ROWS:,} rows.")


def _astropy_tables(path: Path, kind: str) -> list[Any]:
    # Imported here: it takes half a second, and most files never need it.
    from astropy.io import fits, votable
    from astropy.table import Table

    if kind == "fits":
        with fits.open(path) as file:
            parts = [x for x in file if isinstance(x, fits.BinTableHDU | fits.TableHDU)]
            _require_rows(path, max((part.header["NAXIS2"] for part in parts), default=0))
            return [Table.read(part, unit_parse_strict="silent").copy() for part in parts]
    if kind != "votable":
        return [Table.read(_lines(path), format=kind)]
    _require_rows(path, path.read_bytes().count(b"<TR"))
    file = votable.parse(path)
    if any(x.name == "QUERY_STATUS" and x.value != "OK" for x in file.iter_info()):
        raise UserError(f"{path} is incomplete: the query that made it failed or overflowed.")
    return [table.to_table(use_names_over_ids=True) for table in file.iter_tables()]


def _astropy_rows(table: Any) -> Iterator[Row]:
    columns = [column for column in table.itercols() if column.ndim == 1]
    yield 0, [f"{x.name} [{x.unit}]" if str(x.unit or "").strip() else x.name for x in columns]
    # As text of their own precision, so that a single-precision 2.4 stays 2.4.
    texts = [np.where(np.ma.getmaskarray(x), "", np.asarray(x).astype(str)) for x in columns]
    yield from enumerate(map(list, zip(*(text.tolist() for text in texts), strict=True)), 1)


def _astropy_readings(path: Path, kind: str) -> list[Reading]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tables = _astropy_tables(path, kind)
    except UserError:
        raise
    except Exception as error:  # Astropy's parsers raise many kinds
        raise UserError(f"{path} cannot be read as {kind}: {error}") from error
    _require_rows(path, max(map(len, tables), default=0))
    return _numbered(map(_astropy_rows, tables))


def _spreadsheet_tabs(path: Path) -> Iterator[Iterable[Row]]:
    try:
        book = CalamineWorkbook.from_path(path)
        for name in book.sheet_names:
            tab = book.get_sheet_by_name(name, load_merged_cells=False)
            _require_rows(path, tab.height - 1)
            rows = tab.to_python(skip_empty_area=False)
            texts = ([f"{x:.15g}" if isinstance(x, float) else str(x) for x in row] for row in rows)
            yield enumerate(texts, 1)
    except CalamineError as error:
        raise UserError(f"{path} cannot be read as a spreadsheet: {error}") from error


def _lines(path: Path) -> list[str]:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise UserError(f"{path} is not UTF-8 text. Save it as CSV UTF-8.") from error
    if not text or text.isspace():
        raise UserError(f"{path} is empty.")
    _require_rows(path, text.count("\n") // 4)  # before so many lines are made
    lines = text.split("\n")
    _require_rows(path, sum(bool(line) and line[0] != "#" for line in lines) - 1)
    return lines


def _delimited_rows(lines: list[str], delimiter: str, first: int) -> Iterator[Row]:
    # A quotation mark in a comment would swallow the rows below it.
    safe = ((line.replace('"', "") if line[:1] == "#" else line) + "\n" for line in lines)
    reader, start = csv.reader(safe, delimiter=delimiter, skipinitialspace=True), first
    for row in reader:
        yield start, row
        start = reader.line_num + first


def _spaced(lines: list[str], split: Callable[[str], list[str]]) -> Reading:
    return Reading(enumerate(map(split, lines), 1), lines)


def readings(path: Path) -> Iterator[list[Reading]]:
    """In groups. A later group is for a file in which the earlier ones find no table."""
    if not path.is_file():
        raise UserError(f"{path}: no such file.")
    if path.stat().st_size > MAX_BYTES:
        raise UserError(f"{path} is over the size limit of {MAX_BYTES // 10**6} MB.")
    with path.open("rb") as file:
        start = file.read(200_000)
    if path.suffix.lower() in SPREADSHEETS:
        yield _numbered(_spreadsheet_tabs(path))
    elif kind := next((kind for kind, mark in _MARKS.items() if re.search(mark, start)), None):
        yield _astropy_readings(path, kind)
    elif latex.is_latex(start.decode("latin-1")):
        yield _numbered(latex.tables("\n".join(_lines(path))))
    else:
        lines = _lines(path)
        # VizieR puts a catalogue's tables one after another.
        starts = [at for at, line in enumerate(lines) if line.startswith("#Table\t")][1:]
        yield [
            Reading(_delimited_rows(lines[first:end], delimiter, first + 1), table=number)
            for number, (first, end) in enumerate(pairwise([0, *starts, len(lines)]), 1)
            for delimiter in ",;\t|"
        ]
        yield [_spaced(lines, aligned.phrases), _spaced(lines, aligned.words)]
