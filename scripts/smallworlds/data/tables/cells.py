"""A number as people write it in one cell: with its errors, as a limit, or not at all."""

import re
from math import nan
from typing import NamedTuple

from smallworlds.data.tables.latex import plain_text

BLANK = {"", "-", "--", "---", "na", "n/a", "#n/a", "nan", "null", "none", "?", "...", "…", "<na>"}
FILLER = re.compile(r"-9{2,}(\.[09]*)?")  # what programs write for no value
_SIGNS = str.maketrans(dict.fromkeys("−–—", "-") | dict.fromkeys("\xa0\u202f\u2009", " "))
_SIZE = r"(?:\d+[.,]?\d*|[.,]\d+)(?:[ed][+-]?0?\d{1,2})?"
_NUMBER = re.compile(f"[+-]?{_SIZE}")
_GROUPED = re.compile(
    r"\d{1,3}(?:([ '’])\d{3})+(?:[.,]\d+)?|\d{1,3}(?:(,)\d{3})+\.\d+|\d{1,3}(?:(\.)\d{3})+,\d+"
)
_SYMMETRIC = re.compile(rf"({_NUMBER.pattern}) ?\(? ?(?:±|\+/?-) ?({_SIZE}) ?\)?")
_TWO_SIDED = re.compile(
    rf"({_NUMBER.pattern})[ (^_]*([+-]) ?({_SIZE})[ ,;/^_]*(?!\2)[+-] ?({_SIZE}) ?\)?"
)
_BRACKETED = re.compile(r"(\d+(?:\.(\d+))?)(?:\((\d+)\)| ?\((\d*\.\d+)\))")


class Cell(NamedTuple):
    value: float = nan
    upper: float = nan
    lower: float = nan
    is_limit: bool = False
    is_unreadable: bool = False


def _float(text: str) -> float:
    return float(text.replace(",", ".").replace("d", "e"))


def read_cell(text: str) -> Cell:
    """`2.4`, `2.4 ± 0.3`, `2.4 +0.3 -0.2`, `$2.4^{+0.3}_{-0.2}$`, `2.4(3)`, `<5` or a blank."""
    if not _NUMBER.fullmatch(text):
        text = plain_text(text).translate(_SIGNS).lower().lstrip("~≈ ").rstrip("*†‡^ ")
    if text in BLANK or FILLER.fullmatch(text):
        return Cell()
    if _NUMBER.fullmatch(text):
        return Cell(_float(text))
    if text[0] in "<>≤≥≲≳":
        return Cell(is_limit=True)
    if found := _GROUPED.fullmatch(text):
        return Cell(_float(text.replace(found[1] or found[2] or found[3], "")))
    if found := _SYMMETRIC.fullmatch(text):
        return Cell(_float(found[1]), _float(found[2]), _float(found[2]))
    if found := _TWO_SIDED.fullmatch(text):
        upper, lower = map(
            _float, (found[3], found[4]) if found[2] == "+" else (found[4], found[3])
        )
        return Cell(_float(found[1]), upper, lower)
    if found := _BRACKETED.fullmatch(text):  # in units of the last digit, unless it has a point
        error = float(found[4] or f"{found[3]}e-{len(found[2] or '')}")
        return Cell(float(found[1]), error, error)
    return Cell(is_unreadable=True)


def is_number(text: str) -> bool:
    cell = read_cell(text.strip())
    return cell.is_limit or cell.value == cell.value
