"""Symbols, estimates and marks as cells, each with the note that explains it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from smallworlds.interiors.flags import NO_TEQ
from smallworlds.papers.labels import GLOSSARY, Term, model_label, symbol
from smallworlds.papers.rejection import says_rejected
from smallworlds.papers.tables.latex import Tex, escaped, number, with_errors
from smallworlds.population.specs import subscript

Value = Tex | float
_REJECTED = r"$^\times$", "the fit's own checks reject the model, so do not quote its numbers"
_PRESSED = r"$^\dagger$", "the posterior presses against a limit of its prior"
_UNMEASURED = "the data do not measure it, and the posterior is the prior"
_LIMIT = r"a 95\% limit, in place of a value whose posterior sits on its prior's limit"
_FLAGS = {
    r"outside the (.+) models": ("{}", "outside the {} models, so it cannot be of that class"),
    r"(.+) models continued beyond their grid": (
        "({})",
        "the {} models are continued beyond their grid",
    ),
}
_MARKS = {
    "likely none of these compositions": "N",
    "the models can explain it, but it is an outlier to the population": "O",
    "host taken as Sun-like": "S",
    "mass is an upper limit, taken as 95%": "L",
    "T_eq outside that of the fitted planets": "E",
}


def tex_symbol(quantity: str, before_unit: str | None = " ", breaks: bool = False) -> Tex:
    """With its unit, unless `before_unit` is None. What the glossary lacks is written in words."""
    term, written = GLOSSARY.get(quantity, Term()), symbol(quantity)
    if written == quantity.replace("_", " "):
        written = escaped(written)
    name = term.name or written
    unit = f"{before_unit}({term.unit})" * bool(term.unit and before_unit)
    return Tex(name + unit, ((name, term.meaning),) * bool(term.meaning), breaks)


def header(quantity: str, above: str = "", breaks: bool = False) -> Tex:
    """The unit goes under the symbol, and lines of our own words may go `above` it."""
    cell = tex_symbol(quantity, "\n", breaks)
    return replace(cell, source=f"{above}\n" * bool(above) + cell.source)


def remarked(cell: Tex, *remarks: str) -> Tex:
    """The `remarks` are LaTeX."""
    return replace(cell, notes=(*cell.notes, *(("", remark) for remark in remarks)))


def fixed(values: Iterable[float], decimals: int) -> list[Value]:
    return [Tex(f"${x:z.{decimals}f}$") if np.isfinite(x) else x for x in map(float, values)]


def p_values(values: Iterable[float]) -> list[Value]:
    """Those from simulations cannot resolve less than a thousandth."""
    return [p if pd.isna(p) else Tex("$<0.001$" if p < 0.001 else f"${p:#.2g}$") for p in values]


def _text(row: Mapping[Any, Any], column: str) -> str:
    return "" if pd.isna(row.get(column)) else str(row[column])


def _explained(word: str, meaning: str) -> Tex:
    return Tex(word, ((word, meaning),))


def _withheld(note: str, limit: str) -> Value:
    if found := re.search(r"([<>]) (-?\d[\d.e+-]*)", limit or note.partition("limit:")[2]):
        return Tex(f"${found[1]}{number(float(found[2]))}$", (("$<$ or $>$", _LIMIT),))
    if says_rejected(note):
        return _explained("rej.", "withheld, because the fit's own checks reject the model")
    if "posterior is the prior" in note:
        return _explained("prior", f"withheld, because {_UNMEASURED}")
    return _explained("n/a", escaped(note.rstrip("."))) if note else np.nan


def _estimate(row: Mapping[Any, Any], prefix: str) -> Value:
    value, low, high = (float(row[prefix + name]) for name in ("value", "err_lo", "err_hi"))
    note, limit = _text(row, "note"), _text(row, "limit")
    if np.isnan(value):
        return np.nan if prefix else _withheld(note, limit)
    cell = with_errors(value, low, high)
    cell = cell if isinstance(cell, Tex) else Tex(f"${number(value)}$")
    if "posterior is the prior" in note:
        return cell.marked(r"$^\ddagger$", _UNMEASURED)
    return cell.marked(*_PRESSED) if limit or _text(row, "at_bound") else cell


def intervals(rows: pd.DataFrame, prefix: str = "") -> list[Value]:
    """Medians with their errors. A withheld one shows its limit, or why it has none."""
    return [_estimate(row, prefix) for row in rows.to_dict("records")]


def name_of(text: str, rejected: bool) -> Tex | str:
    return Tex(escaped(text)).marked(*_REJECTED) if rejected else text


def model_names(models: Iterable[str], rejected: Iterable[bool]) -> list[Tex | str]:
    return list(map(name_of, map(model_label, models), rejected, strict=True))


def sample_names(samples: Iterable[str], labels: Mapping[str, str] | None) -> list[str]:
    known = {"cks": "CKS", "dr25": "Kepler DR25", "tepcat": "TEPCat", **(labels or {})}
    return [known.get(name, str(name).replace("_", " ")) for name in samples]


def _flag(words: str) -> Tex:
    if words.startswith(NO_TEQ):
        return _explained("T", "no equilibrium temperature")
    if words in _MARKS:
        return _explained(_MARKS[words], escaped(words))
    for pattern, (mark, meaning) in _FLAGS.items():
        if found := re.fullmatch(pattern, words):
            return _explained(
                escaped(mark.format(subscript(found[1]))), escaped(meaning.format(found[1]))
            )
    return Tex(escaped(words))


def joined(parts: list[Tex], on_a_line: int = 6) -> Tex:
    starts = range(0, len(parts), on_a_line)
    lines = (", ".join(part.source for part in parts[k : k + on_a_line]) for k in starts)
    return Tex(",\n".join(lines), tuple(note for part in parts for note in part.notes))


def flag_marks(flags: Iterable[object]) -> list[Tex]:
    listed = (words.split("; ") if isinstance(words, str) and words else [] for words in flags)
    return [joined(list(map(_flag, each))) for each in listed]
