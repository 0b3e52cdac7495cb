"""The rows of any table of planets, each with the first reason for which it cannot be used."""

import re
from collections.abc import Collection
from pathlib import Path

import numpy as np
import pandas as pd

from smallworlds.data.catalogs import layouts
from smallworlds.data.catalogs.fields import PLANETS
from smallworlds.data.catalogs.names import name_key, names_and_systems
from smallworlds.data.specs import Naming
from smallworlds.data.tables import units
from smallworlds.data.tables.columns import Columns, Parsed, read_columns
from smallworlds.data.tables.headers import header_key
from smallworlds.data.tables.latex import plain_text
from smallworlds.data.tables.locate import refusal
from smallworlds.physics import Array

MAX_DUPLICATE_SHARE = 0.05
_NOT_A_PLANET = {
    "false positive": "false.?positive.*|fp|eb",
    "false alarm": "false.?alarm|fa|is",
    "not vetted": "not dispositioned",
    "retracted": "refuted|retracted",
    "controversial": "controversial",
}
_ERROR_WORD = re.compile(r"err|unc|sig|plus|minus|[+σ]|-$|^e|^column", re.IGNORECASE)
_UPPER_MARKS = ["1", "<", "<=", "≤", "true", "yes", "y", "upper"]
_LIMIT_MARKS = [*_UPPER_MARKS, "-1", ">", ">=", "≥", "lower"]
_ERROR = re.compile(r"err|unc|sig|^e[ud]?_|^d_?r")
_RADIUS = re.compile(r"rad|(^|_|^d)r_?p?(_|$)")
_OTHER_RADIUS = re.compile(
    r"(^|_)st(_|$)|star|stellar|sun|sol|srad|ror|ratio|r_?s|radial|mag|band|^ra(_|$)"
)


def _marks(cells: list[str]) -> Array:
    return np.array([re.sub(r"[.,]0+$", "", cell.lower()) for cell in cells])


def _noun(field: str) -> str:
    return field.rpartition("_")[0].replace("_", " ")


def refuse_unread_errors(columns: Columns) -> None:
    """The default must not replace errors that the file holds under a header we do not know."""
    for header in columns.sheet.header:
        key = header_key(header)
        if _ERROR.search(key) and _RADIUS.search(key) and not _OTHER_RADIUS.search(key):
            problem = f"{header!r} may hold the radius errors, but we do not know that header"
            raise refusal(columns.sheet, problem, columns.naming, ["radius_err"])


class PlanetRows:
    """A fault in a public catalogue costs the row; in a person's own file it stops the run,
    because they can mend it. `needed` are the fields that every usable row must have.
    """

    def __init__(self, columns: Columns, needed: Collection[str]) -> None:
        self.columns, self.layout = columns, layouts.layout_of(columns.sheet.header)
        self.reasons = np.full(len(columns.rows), "", dtype=object)
        self.names, self.systems = names_and_systems(columns)
        sheet = columns.sheet
        for flag in self.layout.flags if self.layout else ():
            places = [layouts.place(header, sheet.header) for header in flag.headers]
            for place in [x for x in places if x is not None and flag.field in needed][:1]:
                marks = _marks([row[place] for row in sheet.cells])
                for value, reason in flag.values.items():
                    self.reject(np.strings.startswith(marks, value), reason)
        dispositions = pd.Series(_marks(columns.text("disposition")))
        for reason, pattern in _NOT_A_PLANET.items():
            self.reject(dispositions.str.fullmatch(pattern).to_numpy(bool), reason)
        self.reject(_marks(columns.text("controversial")) == "1", "controversial")
        self._reject_duplicates(by_period="period_d" in needed)

    @classmethod
    def read(cls, path: Path, needed: Collection[str], naming: Naming) -> PlanetRows:
        def check(columns: Columns) -> None:
            header = columns.sheet.header
            best = [x for x in header if re.match(r"[fm]?pl_bmass[ej]\b", x)]
            if "mass_me" in needed and best and not columns.has("mass_me"):
                problem = f"missing column pl_bmassprov, which tells if {best[0]} was measured"
                raise refusal(columns.sheet, problem, naming, ["mass_me"])

        return cls(read_columns(path, PLANETS, needed, naming, layouts.interpret, check), needed)

    def _reject_duplicates(self, by_period: bool) -> None:
        """In a survey, planets may go by their star's name alone."""
        cells = zip(self.names, *map(self.columns.text, ("host", "period_d")), strict=True)
        names = [
            f"{name} {period}" if by_period and name and name == host else name
            for name, host, period in cells
        ]
        usable = zip(names, self.reasons == "", strict=True)
        keys = pd.Series([name_key(name) if good else "" for name, good in usable])
        again = (keys.duplicated() & (keys != "")).to_numpy()
        # Many mean one row for each published solution, and then the first is not the best.
        if not self.layout or again.mean() > MAX_DUPLICATE_SHARE:
            advice = " From the archive, keep default_flag." if self.layout else ""
            self.columns.require_distinct("name", list(keys), self.names, advice)
        self.reject(again, "listed in an earlier row")

    def reject(self, rows: Array, reason: str) -> None:
        self.reasons[rows & (self.reasons == "")] = reason

    def fault(self, field: str, rows: Array, problem: str, part: str = "value") -> None:
        if self.layout is None:
            self.columns.require(field, ~rows | (self.reasons != ""), problem, part)
        self.reject(rows, f"{_noun(field)}{' error' * (part != 'value')} {problem}")

    def _parse(self, field: str, part: str = "value") -> Parsed:
        parsed = self.columns.parse(field, part)
        self.fault(field, parsed.is_unreadable, "is not a number", part)
        if self.layout and self.layout.missing_value:
            written = Parsed.of(self.columns.text(field, part)).value
            parsed.value[written == self.layout.missing_value] = np.nan
        return parsed

    def needed(self, field: str) -> Parsed:
        """A row without it, or with only a limit on it, is left out."""
        parsed, noun = self._parse(field), _noun(field)
        flagged = np.isin(_marks(self.columns.text(field, "limit")), _LIMIT_MARKS)
        self.reject(parsed.is_limit | flagged, f"{noun} is a limit")
        self.reject(np.isnan(parsed.value), f"no {noun}")
        # TEPCat writes an upper limit as zero with an error, and ExoFOP an unknown period.
        self.reject(parsed.value == 0, f"{noun} is a limit" if noun == "mass" else f"no {noun}")
        self.fault(field, parsed.value < 0, "is negative")
        return parsed

    def upper_limits(self, field: str) -> Array:
        """Written as <5, as 5 beside a mark, or as zero with an error. NaN where there is none."""
        columns = self.columns
        cells = [plain_text(cell) for cell in columns.text(field)]
        bare = [cell.lstrip("<≤≲= ") for cell in cells]
        value = Parsed.of(bare, columns.scale(field, "value")).value
        marked = np.isin(_marks(columns.text(field, "limit")), _UPPER_MARKS)
        error = np.fmax(*(columns.parse(field, part).value for part in ("upper", "error")))
        limit = np.where(value == 0, error, np.where(marked | np.not_equal(cells, bare), value, 0))
        return np.where(limit > 0, limit, np.nan)

    def _error_column(self, field: str, part: str, value: Array) -> Array:
        error = self._parse(field, part).value
        # Lower errors are often written with their sign.
        if part == "upper" or (part == "error" and not self.columns.has(field, "upper")):
            self.fault(field, error < 0, "is a negative error", part)
        relative = self.columns.unit(field, part) in units.SIZES["share"]
        return np.abs(error) * (value if relative else 1)

    def _says_error(self, field: str, part: str) -> bool:
        return bool(self.layout or _ERROR_WORD.search(self.columns.header(field, part)))

    def _error_parts(self, field: str, in_cells: bool) -> list[str]:
        """A mass_max counts only with its mass_min, and where nothing else gives the error."""
        parts = [part for part in ("error", "upper", "lower") if self.columns.has(field, part)]
        if parts == ["upper", "lower"] and not in_cells:
            return parts
        return [part for part in parts if part == "error" or self._says_error(field, part)]

    def measurement(self, field: str) -> tuple[Array, Array, Array]:
        """The value, and its upper and lower errors, from their columns or else from its cell."""
        value, *in_cell = self.needed(field)[:3]
        parts, sides = self._error_parts(field, bool(np.isfinite(in_cell).any())), []
        for side, own in zip(("upper", "lower"), in_cell, strict=True):
            error = own
            for part in filter(parts.__contains__, ("error", side)):
                given = self._error_column(field, part, value)
                error = np.where(np.isnan(given), error, given)
            sides.append(error)
        upper, lower = sides
        if "lower" in parts and self._are_bounds(field, value, upper, lower):
            return value, upper - value, value - lower
        return value, upper, lower

    def _are_bounds(self, field: str, value: Array, upper: Array, lower: Array) -> bool:
        """mass_max and mass_min may be the ends of an interval, and not the distances to them."""
        if self._says_error(field, "lower"):
            return False
        known = np.isfinite(value + upper + lower)
        around = (lower <= value) & (value <= upper)
        return bool(around.sum() > 0.5 * known.sum())

    def has_errors(self, field: str) -> bool:
        both = all(self.columns.has(field, side) for side in ("upper", "lower"))
        in_cells = np.isfinite(self.columns.parse(field).upper).any()
        return both or self.columns.has(field, "error") or bool(in_cells)

    def optional(self, field: str) -> Array:
        """NaN unless above zero. A column whose unit we cannot read is noted and not used."""
        columns, dimension = self.columns, PLANETS.fields[field].dimension
        if (unit := columns.unit(field)) and units.size(unit, dimension) is None:
            header = columns.header(field)
            columns.sheet.notes.append(
                f"{columns.sheet.path}: {header} is in no unit that we know."
            )
            del columns.index[field, "value"]
        elif columns.has(field) and columns.header(field) in ("p", "P"):  # as likely a probability
            del columns.index[field, "value"]
        values = self._parse(field).value
        return np.where(values > 0, values, np.nan)
