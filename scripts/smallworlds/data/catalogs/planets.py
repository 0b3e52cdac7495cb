"""Any table of planet masses and radii, as one tidy schema in Earth units."""

import re
from collections.abc import Collection
from pathlib import Path

import numpy as np
import pandas as pd

from smallworlds import physics
from smallworlds.data.catalogs import layouts
from smallworlds.data.catalogs.fields import PLANETS
from smallworlds.data.catalogs.names import ONE_STAR
from smallworlds.data.catalogs.rows import PlanetRows
from smallworlds.data.specs import Naming
from smallworlds.data.tables.columns import (
    AMBIGUOUS,
    Columns,
    Parsed,
    locate,
    refuse_missing,
    require_fields,
)
from smallworlds.data.tables.sheets import Sheet
from smallworlds.errors import UserError
from smallworlds.physics import Array
from smallworlds.spec import require_known

MEASURED = {"mass_me": "mass_err_me", "radius_re": "radius_err_re"}
CONTEXT = ("period_d", "distance_au", "teq_k", "teff_k", "star_radius_rsun", "star_mass_msun")
TIDY = ["name", "system", "mass_me", "mass_err_me", "radius_re", "radius_err_re"]
TIDY += ["period_d", "teq_k", "teff_k", "row", "reason"]
ADDED_LATER = ["rho_ratio", "rho_ratio_err", "flags", "data"]
SMALLEST_PLANET_RE = 0.25
COLDEST_K = 10
_JUPITER_UNITS = re.compile(r"\b[mr]_?jup|jupiter.?s? (mass|radi|unit)", re.IGNORECASE)


def check_open_units(columns: Columns, planets: pd.DataFrame) -> None:
    """Headers without units mean Earth units, unless the values say otherwise."""
    advice = "Put the units in the headers: mass_me and radius_re, or mass_mj and radius_rj"
    if columns.unit("radius_re") is None:
        small = (planets["radius_re"] < SMALLEST_PLANET_RE) & (planets["reason"] == "")
        columns.require("radius_re", ~small.to_numpy(), f"looks like Jupiter radii. {advice}")
    if not all(columns.unit(field) for field in MEASURED if columns.has(field)):
        sheet = columns.sheet
        if said := _JUPITER_UNITS.search(" ".join([sheet.preamble, *sheet.cells[0]])):
            raise UserError(f"{sheet.path} says {said[0]!r}, but not in a header. {advice}.")
        usable = planets[planets["reason"] == ""]
        rocky = physics.rocky_radius_re(usable["mass_me"])
        # Few real planets are both this light and half as dense as rock, or this heavy and small.
        odd = (usable["mass_me"] < 1.5) & (usable["radius_re"] > 1.26 * rocky)
        odd |= usable["radius_re"] < 0.6 * rocky
        if odd.mean() > 0.25:
            raise UserError(
                f"{columns.sheet.path}, row {usable['row'][odd].iloc[0]}: {odd.mean():.0%} of the "
                f"planets are implausible in Earth units, and may be in Jupiter units. {advice}."
            )


def columns_of(
    frame: pd.DataFrame, usable: Array | None = None, naming: Naming | None = None
) -> Columns:
    """A table in memory, read as its file would be."""
    frame = frame.reset_index() if frame.index.name == "name" and "name" not in frame else frame
    text = frame.astype(object).where(frame.notna(), "").astype(str)
    text.index = pd.RangeIndex(1, len(text) + 1)
    text = text if usable is None else text[usable]
    if text.empty:
        raise UserError("The table has no usable planets.")
    sheet = Sheet(
        Path("The table"), list(map(str, text)), list(text.index), text.to_numpy().tolist()
    )
    return locate(sheet, PLANETS, layouts.interpret(sheet.header), naming or Naming())


def from_frame(frame: pd.DataFrame, numeric: Collection[str] = ()) -> pd.DataFrame:
    """A table made or changed in Python gets the checks and the columns of `read_planets`."""
    usable = None
    if "reason" in frame:  # ours, whose other columns must not overrule a change to these
        frame, reason = frame.filter(dict.fromkeys([*TIDY, *numeric])), frame["reason"].fillna("")
        # A missing value may have been filled in since, so that is judged anew.
        usable = ((reason == "") | reason.astype(str).str.startswith("no ")).to_numpy()
    columns = columns_of(frame, usable)
    require_fields(columns, MEASURED)
    return tidy(PlanetRows(columns, MEASURED), numeric)


def _numeric_column(name: str, rows: PlanetRows, planets: pd.DataFrame) -> Array:
    """By its header in the file, or by any name that we know for a column of ours."""
    sheet, meaning = rows.columns.sheet, PLANETS.interpret(name)
    if name not in sheet.header and meaning and meaning.field in planets:
        return planets[meaning.field].to_numpy()
    require_known([name], sheet.header, f"{sheet.path}: the column")
    cells = [row[sheet.header.index(name)] for row in sheet.cells]
    parsed = Parsed.of(cells)
    faults = {"is not a number": parsed.is_unreadable, AMBIGUOUS: rows.columns.is_ambiguous(cells)}
    for problem, bad in faults.items():
        for first in np.flatnonzero(bad)[:1]:
            where = f"{sheet.path}, row {sheet.rows[first]}"
            raise UserError(f"{where}: {name} = {cells[first]!r} {problem}.")
    missing = parsed.value == (rows.layout.missing_value if rows.layout else None)
    return np.where(parsed.is_limit | missing, np.nan, parsed.value)


def read_planets(
    path: Path, naming: Naming | None = None, carry: bool = False, numeric: Collection[str] = ()
) -> pd.DataFrame:
    """Every row of the file; `reason` says why a row can enter no fit, or is empty.

    The columns named in `numeric` follow ours, and with `carry` the file's others.
    `attrs["notes"]` tells what was skipped.
    """
    rows = PlanetRows.read(path, MEASURED, naming or Naming())
    planets = tidy(rows, numeric)
    if carry:
        read = [*MEASURED, "name", "period_d", "teff_k"]
        given_k = rows.optional("teq_k")
        # The file's own T_eq is carried, unless it would stand twice under one name.
        if "teq_k" in rows.columns.sheet.header and not (abs(given_k - planets["teq_k"]) > 0).any():
            read.append("teq_k")
        planets = planets.join(
            rows.columns.others(read, [*TIDY, *ADDED_LATER]).drop(
                columns=list(numeric), errors="ignore"
            )
        )
    planets.attrs["notes"] = rows.columns.sheet.notes
    return planets


def _require_names_and_errors(rows: PlanetRows) -> None:
    missing = ["name"] * (not any(rows.names))
    missing += [f"{key.partition('_')[0]}_err" for key in MEASURED if not rows.has_errors(key)]
    # Bare letters under headings, which were left out, may belong to several stars.
    sheet = rows.columns.sheet
    missing += ["host"] * bool(ONE_STAR in rows.systems and sheet.first_short_row and sheet.notes)
    refuse_missing(rows.columns, missing)


def surroundings(rows: PlanetRows) -> pd.DataFrame:
    """Each planet's period and T_eq, and its star's temperature and mass."""
    period, distance, teq, teff, star_radius, star_mass = map(rows.optional, CONTEXT)
    for field, values in ("teq_k", teq), ("teff_k", teff):
        rows.fault(field, values < COLDEST_K, "is not a temperature in kelvin")
    # The archive's TOI table gives a star's gravity in place of its mass.
    for place in [k for k, x in enumerate(rows.columns.sheet.header) if x == "st_logg"]:
        log_g = Parsed.of([row[place] for row in rows.columns.sheet.cells]).value
        by_gravity = 10 ** (log_g - physics.SUN_LOG_G) * star_radius**2
        star_mass = np.where(np.isnan(star_mass) & np.isnan(distance), by_gravity, star_mass)
    # The interior grids assume zero albedo, and catalogues' own temperatures often do not.
    computed = physics.orbit_temperature_k(star_radius, teff, star_mass, period, distance)
    teq = np.where(computed >= COLDEST_K, computed, teq)
    return pd.DataFrame(
        {"period_d": period, "teq_k": teq, "teff_k": teff, "star_mass_msun": star_mass}
    )


def tidy(rows: PlanetRows, numeric: Collection[str] = ()) -> pd.DataFrame:
    _require_names_and_errors(rows)
    nameless = np.array(rows.names) == ""
    rows.reject(nameless, "no name")
    planets = pd.DataFrame({"name": rows.names, "system": rows.systems})
    for field, error in MEASURED.items():
        planets[field], upper, lower = rows.measurement(field)
        planets[error] = (upper + lower) / 2
        rows.reject(~(planets[error].to_numpy() > 0), f"no {field.partition('_')[0]} error")
    planets = planets.assign(
        **surroundings(rows).filter(TIDY), row=rows.columns.rows, reason=rows.reasons
    )
    check_open_units(rows.columns, planets)
    for name in [name for name in numeric if name not in TIDY]:
        planets[name] = _numeric_column(name, rows, planets)
    return planets
