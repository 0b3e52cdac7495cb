"""Any table of planet masses and radii, as one tidy schema in Earth units."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from smallworlds import physics
from smallworlds.data.catalogs.columns import Columns, locate, missing_column
from smallworlds.data.catalogs.layouts import LAYOUTS, Layout
from smallworlds.data.catalogs.own_headers import interpret
from smallworlds.data.catalogs.sheets import Sheet, read_sheet
from smallworlds.errors import UserError
from smallworlds.physics import Array

JUPITER = {"mass": physics.JUPITER_MASS_ME, "radius": physics.JUPITER_RADIUS_RE}
SIDES = ("upper", "lower")
CONTEXT = ("period_d", "distance_au", "teq_k", "teff_k", "star_radius_rsun", "star_mass_msun")
SMALLEST_PLANET_RE = 0.25
COLDEST_K = 10


def name_key(name: str) -> str:
    """Spellings of one name that differ in spacing or letter case share a key."""
    return re.sub(r"[\s_-]+", "", name).casefold()


def _system(name: str) -> str:
    return re.sub(r"([\s_]+[b-z]|(?<=\d)[b-z]|\.0\d)$", "", name, flags=re.IGNORECASE)


def _header_score(cells: list[str]) -> int:
    if len(cells) > 5 and any(layout.matches(cells) for layout in LAYOUTS):
        return len(cells)
    return sum(interpret(cell).field is not None for cell in cells if len(cell) < 60)


def _catalogue_columns(sheet: Sheet, layout: Layout) -> tuple[Columns, dict[str, str | None]]:
    index = {k.removesuffix("_alias"): v for k, v in layout.positions(sheet.header).items()}
    measured = [quantity + side for quantity in JUPITER for side in ("", "_upper", "_lower")]
    if missing := [field for field in [*measured, *layout.required] if field not in index]:
        raise missing_column(sheet, [layout.columns[field] for field in missing])
    unit = "jupiter" if layout.jupiter_units else "earth"
    return Columns(sheet, index), dict.fromkeys(measured, unit)


def _own_columns(sheet: Sheet) -> tuple[Columns, dict[str, str | None]]:
    meanings = [interpret(cell) for cell in sheet.header]
    columns = locate(sheet, [meaning.field for meaning in meanings])
    units = {field: meanings[position].unit for field, position in columns.index.items()}
    if "name" not in columns and "host" in columns:
        columns.index["name"] = columns.index.pop("host")
    missing = [field for field in ("name", *JUPITER) if field not in columns]
    for quantity in JUPITER:
        sides, both = [f"{quantity}_{side}" for side in SIDES], f"{quantity}_error"
        for side in sides:
            if side not in columns and both in columns:
                columns.index[side], units[side] = columns.index[both], units[both]
            units[side] = units.get(side) or units.get(quantity)
        if not all(side in columns for side in sides):
            missing.append(f"{quantity}_err (or {quantity}_err_upper and {quantity}_err_lower)")
    if missing:
        raise missing_column(sheet, missing)
    return columns, units


class _Reader:
    """Reads fields, and notes the first reason for which each row cannot be used.

    A fault in a public catalogue costs the row; in a person's own file it stops the run,
    because they can mend it.
    """

    def __init__(self, sheet: Sheet) -> None:
        self.layout = next((layout for layout in LAYOUTS if layout.matches(sheet.header)), None)
        self.columns, self.units = (
            _catalogue_columns(sheet, self.layout) if self.layout else _own_columns(sheet)
        )
        self.reasons = np.full(len(sheet.rows), "", dtype=object)
        for flag, values in (self.layout.unusable if self.layout else {}).items():
            cells = np.array([re.sub(r"[.,]0+$", "", c.lower()) for c in self.columns.text(flag)])
            for value, reason in values.items():
                self.reject(cells == value, reason)

    def reject(self, rows: np.ndarray, reason: str) -> None:
        self.reasons[rows & (self.reasons == "")] = reason

    def fault(self, field: str, rows: np.ndarray, problem: str) -> None:
        if self.layout is None:
            self.columns.require(field, ~rows, problem)
        self.reject(rows, f"{field.replace('_', ' ')} {problem}")

    def numbers(self, field: str) -> Array:
        values, unreadable = self.columns.parse(field)
        limit = np.array([cell[:1] in ("<", ">", "≤", "≥") for cell in self.columns.text(field)])
        self.reject(limit, f"{field} is a limit")
        self.fault(field, unreadable & ~limit & (self.reasons == ""), "is not a number")
        if self.layout:
            values[values == self.layout.missing_value] = np.nan
        in_jupiters = self.units.get(field) == "jupiter"
        return values * JUPITER[field.partition("_")[0]] if in_jupiters else values

    def measurement(self, quantity: str) -> tuple[Array, Array]:
        """The value, and the mean of its two errors."""
        value = self.numbers(quantity)
        self.reject(np.isnan(value), f"no {quantity}")
        self.reject(value == 0, f"{quantity} is a limit")
        self.fault(quantity, value < 0, "is negative")
        upper, lower = (self.numbers(f"{quantity}_{side}") for side in SIDES)
        self.fault(f"{quantity}_upper", upper < 0, "is a negative error")
        error = (upper + np.abs(lower)) / 2  # lower errors are often written with their sign
        self.reject(~(error > 0), f"no {quantity} error")
        return value, error

    def context(self, field: str) -> Array:
        values = self.numbers(field)
        if field.endswith("_k"):
            self.fault(field, (values > 0) & (values < COLDEST_K), "is not a temperature in kelvin")
        return np.where(values > 0, values, np.nan)


def _check_open_units(reader: _Reader, planets: pd.DataFrame) -> None:
    """Headers without units mean Earth units, unless the values say otherwise."""
    advice = "Put the units in the headers: mass_me and radius_re, or mass_mj and radius_rj"
    if reader.units["radius"] is None:
        small = (planets["radius_re"] < SMALLEST_PLANET_RE) & (planets["reason"] == "")
        reader.columns.require("radius", ~small.to_numpy(), f"looks like Jupiter radii. {advice}")
    if reader.units["mass"] is None or reader.units["radius"] is None:
        usable = planets[planets["reason"] == ""]
        rocky = physics.rocky_radius_re(usable["mass_me"])
        # Few real planets are both this light and half as dense as rock, or this heavy and small.
        odd = (usable["mass_me"] < 1.5) & (usable["radius_re"] > 1.26 * rocky)
        odd |= usable["radius_re"] < 0.6 * rocky
        if odd.mean() > 0.25:
            raise UserError(
                f"{reader.columns.sheet.path}, row {usable['row'][odd].iloc[0]}: this and "
                f"{odd.sum() - 1} other planets are implausible in Earth units, and may be in "
                f"Jupiter units. {advice}."
            )


def from_frame(frame: pd.DataFrame) -> pd.DataFrame:
    """A table made or changed in Python gets the checks and the columns of `read_planets`."""
    frame = frame.reset_index() if frame.index.name == "name" and "name" not in frame else frame
    text = frame.astype(object).where(frame.notna(), "").astype(str)
    text.index = pd.RangeIndex(1, len(text) + 1)
    if "reason" in text:  # a missing value may have been filled in since, so that is judged anew
        text = text[(text["reason"] == "") | text["reason"].str.startswith("no ")]
    if text.empty:
        raise UserError("The table has no usable planets.")
    sheet = Sheet(
        Path("The table"), list(map(str, text)), list(text.index), text.to_numpy().tolist()
    )
    return _tidy(_Reader(sheet))


def read_planets(path: Path, require: tuple[str, ...] = ()) -> pd.DataFrame:
    """Every row of the file; `reason` says why a row can enter no fit, or is empty.

    `require` names the optional fields that the file must hold too.
    """
    reader = _Reader(read_sheet(path, _header_score, "a planet's name, mass and radius"))
    if missing := [field for field in require if field not in reader.columns]:
        raise missing_column(reader.columns.sheet, [f"for {field}" for field in missing])
    return _tidy(reader)


def _tidy(reader: _Reader) -> pd.DataFrame:
    columns = reader.columns
    names = columns.text("name")
    # The archive lists a planet once for each published solution.
    solutions = zip(names, columns.text("default"), strict=True)
    columns.require_distinct("name", ["" if flag == "0" else name_key(n) for n, flag in solutions])
    reader.fault("name", np.array(names) == "", "is empty")
    hosts = zip(columns.text("host"), names, strict=True)
    planets = pd.DataFrame(
        {"name": names, "system": [name_key(h or _system(n)) or n for h, n in hosts]}
    )
    planets["mass_me"], planets["mass_err_me"] = reader.measurement("mass")
    planets["radius_re"], planets["radius_err_re"] = reader.measurement("radius")
    period, distance, teq, teff, star_radius, star_mass = map(reader.context, CONTEXT)
    # The interior grids assume zero albedo, and catalogues' own temperatures often do not.
    computed = physics.orbit_temperature_k(star_radius, teff, star_mass, period, distance)
    planets = planets.assign(
        period_d=period,
        teq_k=np.where(computed >= COLDEST_K, computed, teq),
        teff_k=teff,
        row=columns.rows,
        reason=reader.reasons,
    )
    _check_open_units(reader, planets)
    return planets
