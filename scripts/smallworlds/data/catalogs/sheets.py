"""Finds the table in a user's file, whatever its format, as text cells with row numbers."""

import csv
import io
import itertools
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from python_calamine import CalamineError

from smallworlds.errors import UserError

MAX_BYTES = 200_000_000
MAX_ROWS = 500_000
HEADER_WITHIN_ROWS = 1000
SPREADSHEETS = {".xlsx", ".xlsm", ".xls", ".ods"}
VOTABLES = {".vot", ".xml", ".votable"}

Rows = Iterable[tuple[int, list[str]]]


@dataclass
class Sheet:
    """`rows` numbers the `cells` as an editor or a spreadsheet shows them."""

    path: Path
    header: list[str]
    rows: list[int]
    cells: list[list[str]]


def header_key(text: str) -> str:
    """A header without its letter case, spacing and punctuation: `Mass [M_E]` is `mass_m_e`."""
    return "_".join(re.findall(r"[^\W_]+", text.casefold()))


def _astropy_rows(path: Path, kind: str) -> Rows:
    # Imported here: it takes half a second, and most files never need it.
    from astropy.table import Table

    options = {"use_names_over_ids": True} if kind == "votable" else {"encoding": "utf-8-sig"}
    try:
        with warnings.catch_warnings(action="ignore"):
            table = Table.read(path, format=kind, **options)
    except Exception as error:  # Astropy's parsers raise many kinds
        raise UserError(f"{path} cannot be read as {kind}: {error}") from error
    header = [f"{c.name} [{c.unit}]" if c.unit else c.name for c in table.itercols()]
    columns = (["" if v is None else str(v) for v in c.tolist()] for c in table.itercols())
    return enumerate([header, *map(list, zip(*columns, strict=True))])


def _spreadsheet_rows(path: Path) -> Iterator[Rows]:
    try:
        tabs = pd.read_excel(path, None, header=None, dtype=str, na_filter=False, engine="calamine")
        yield from (enumerate(tab.to_numpy().tolist(), 1) for tab in tabs.values())
    except CalamineError as error:
        raise UserError(f"{path} cannot be read as a spreadsheet: {error}") from error


def _text_rows(text: str, delimiter: str) -> Rows:
    # Comments go first, or a quotation mark in one would swallow the rows below it.
    lines = (
        line.replace('"', "") if line.startswith("#") else line
        for line in io.StringIO(text, newline=None)
    )
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    start = 1
    for row in reader:
        yield start, row
        start = reader.line_num + 1


def _readings(path: Path) -> Iterator[Rows]:
    """The ways in which the file might split into cells."""
    suffix = path.suffix.lower()
    if suffix in SPREADSHEETS:
        yield from _spreadsheet_rows(path)
    elif suffix in VOTABLES or suffix == ".ecsv":
        yield _astropy_rows(path, "ascii.ecsv" if suffix == ".ecsv" else "votable")
    else:
        try:
            text = path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError as error:
            raise UserError(f"{path} is not UTF-8 text. Save it as CSV UTF-8.") from error
        if not text.strip():
            raise UserError(f"{path} is empty.")
        yield from (_text_rows(text, delimiter) for delimiter in ",;\t|")


def read_sheet(path: Path, score: Callable[[list[str]], int], wanted: str) -> Sheet:
    """The header is the first row in which `score` recognises the most columns."""
    if not path.is_file():
        raise UserError(f"{path}: no such file.")
    if path.stat().st_size > MAX_BYTES:
        raise UserError(f"{path} is over the size limit of {MAX_BYTES // 10**6} MB.")
    best, header, body = 1, [], iter(list[tuple[int, list[str]]]())
    try:
        for reading in map(iter, _readings(path)):
            top = list(itertools.islice(reading, HEADER_WITHIN_ROWS))
            for position, (_, cells) in enumerate(top):
                found = score(cells) if len(cells) > 1 else 0
                if found > best:
                    best, header, body = found, cells, itertools.chain(top[position + 1 :], reading)
                if best > 2 and header is cells:
                    break
        if not header:
            raise UserError(f"{path} has no header row that names {wanted}.")
        sheet = Sheet(path, [cell.strip().lstrip("#").strip() for cell in header], [], [])
        for number, cells in body:
            if 0 < len(cells) < len(header) and "\n" in cells[-1]:
                raise UserError(f"{path}, row {number}: a quotation mark is never closed.")
            _append(sheet, number, [cell.strip() for cell in cells])
    except csv.Error as error:
        raise UserError(f"{path} cannot be read as a table: {error}.") from error
    if not sheet.rows:
        raise UserError(f"{path} has a header but no rows.")
    return sheet


def _append(sheet: Sheet, number: int, cells: list[str]) -> None:
    width = len(sheet.header)
    comment = bool(cells) and cells[0].startswith("#") and not any(cells[1:])
    if not any(cells) or comment or cells == sheet.header:
        return
    if any(cells[width:]):
        raise UserError(
            f"{sheet.path}, row {number}: {len(cells)} cells under a header of {width}. "
            "Put quotation marks around any cell that holds the separator."
        )
    if len(sheet.rows) == MAX_ROWS:
        raise UserError(f"{sheet.path} is over the size limit of {MAX_ROWS:,} rows.")
    sheet.rows.append(number)
    sheet.cells.append(cells + [""] * (width - len(cells)))
