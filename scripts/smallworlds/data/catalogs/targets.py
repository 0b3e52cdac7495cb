"""Planets to be asked about: each with a mass, a radius or both, and whatever else is known."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields
from math import isnan, nan
from pathlib import Path

import numpy as np
import pandas as pd

from smallworlds.data.catalogs import layouts
from smallworlds.data.catalogs.fields import PLANETS
from smallworlds.data.catalogs.planets import (
    MEASURED,
    TIDY,
    check_open_units,
    columns_of,
    surroundings,
)
from smallworlds.data.catalogs.rows import PlanetRows, refuse_unread_errors
from smallworlds.data.specs import Naming
from smallworlds.data.tables.columns import Columns, Parsed, read_columns, refuse_missing
from smallworlds.data.tables.headers import header_key
from smallworlds.physics import JUPITER_MASS_ME, M_DWARF_BELOW_K, Array

ASSUMED_RADIUS_ERR_FRAC = 0.05
ALBEDO_LN_TEQ = 0.25  # no albedo that catalogues assume parts two temperatures further
_LIMIT_HEADER = r"mass_(below|upper_limit)(_me)?"
_MASS_WORD = re.compile(r"mass|sin_?i")
_OTHER_MASS = re.compile(r"pred|modes|(^|_)st(_|$)|star|stellar|host|sun|sol|smass|2mass")


@dataclass(frozen=True)
class Target:
    """In Earth units, days and kelvin; NaN where not known. Errors are `_upper` and `_lower`.

    `reason` says why the row is no planet to ask about, and `notes` what was assumed or ignored.
    """

    name: str = ""
    system: str = ""
    mass_me: float = nan
    mass_upper_me: float = nan
    mass_lower_me: float = nan
    mass_below_me: float = nan
    radius_re: float = nan
    radius_upper_re: float = nan
    radius_lower_re: float = nan
    period_d: float = nan
    teq_k: float = nan
    teff_k: float = nan
    star_mass_msun: float = nan
    reason: str = ""
    notes: str = ""

    @property
    def has_mass(self) -> bool:
        """A measured one, or an upper limit."""
        return not (isnan(self.mass_me) and isnan(self.mass_below_me))

    @property
    def has_radius(self) -> bool:
        return not isnan(self.radius_re)

    @property
    def m_dwarf(self) -> bool:
        return bool(self.teff_k < M_DWARF_BELOW_K)


def each_target(table: pd.DataFrame) -> Iterator[Target]:
    rows = table[[field.name for field in fields(Target)]].itertuples(index=False, name=None)
    return (Target(*row) for row in rows)


def _measured(rows: PlanetRows, field: str) -> tuple[Array, Array]:
    """The value and its two errors, NaN where the row gives none, and then why it does not."""
    value, upper, lower = rows.measurement(field)
    sides = np.where(np.array([upper, lower]) > 0, [upper, lower], nan)
    sides = np.where(np.isnan(sides), sides[::-1], sides)  # one side stands for both
    return np.where(rows.reasons == "", [value, *sides], nan), rows.reasons.astype(str)


def _in_column(columns: Columns, pattern: str) -> Array:
    """The numbers under the first header that matches, or NaN."""
    sheet = columns.sheet
    for place, header in enumerate(sheet.header):
        if re.fullmatch(pattern, header_key(header)):
            return Parsed.of([row[place] for row in sheet.cells]).value
    return np.full(len(sheet.rows), nan)


def _masses(columns: Columns) -> tuple[Array, Array, Array]:
    """Values with their errors, upper limits, and what to say of a mass that is not used."""
    rows = PlanetRows(columns, MEASURED)
    least_me = (
        _in_column(columns, "mass_sini") * JUPITER_MASS_ME
    )  # Exoplanet.eu repeats it as a mass
    minimum = np.isclose(columns.parse("mass_me").value, least_me)
    rows.reject(minimum & np.isnan(columns.parse("radius_re").value), "mass is M sin i")
    mass, why_not = _measured(rows, "mass_me")
    if np.isfinite(mass[0]).any() and not rows.has_errors("mass_me"):
        refuse_missing(columns, ["mass_err"])
    why_not = np.where(np.isfinite(mass[0]) & np.isnan(mass[1]), "mass has no error", why_not)
    below = np.where(why_not == "no mass", _in_column(columns, _LIMIT_HEADER), nan)
    if (limited := why_not == "mass is a limit").any():
        below = np.where(limited, rows.upper_limits("mass_me"), below)
    unused = ~np.isin(why_not, ["", "no mass"]) & ~(below > 0)
    notes = np.where(unused, why_not + ", and is not used", "")
    for header in [] if columns.has("mass_me") else columns.sheet.header:
        key = header_key(header)
        if _MASS_WORD.search(key) and not (
            _OTHER_MASS.search(key) or re.fullmatch(_LIMIT_HEADER, key)
        ):
            notes = np.full(len(notes), f"the column {header} is not read as a measured mass")
    return np.where(why_not == "", mass, nan), np.where(below > 0, below, nan), notes


def _radii(rows: PlanetRows) -> tuple[Array, Array]:
    """Values with their errors, and what to say of a radius that is not used as it stands."""
    columns = rows.columns
    radius, why_not = _measured(rows, "radius_re")
    if columns.has("radius_re") and not rows.has_errors("radius_re"):
        refuse_unread_errors(columns)
    bare = np.isfinite(radius[0]) & np.isnan(radius[1])
    # A catalogue calculates such a radius from the mass, or from M sin i.
    calculated = bare & bool(rows.layout) & (columns.parse("mass_me").value > 0)
    why_not = np.where(calculated, "radius has no error", why_not)
    radius[1:, bare] = ASSUMED_RADIUS_ERR_FRAC * radius[0, bare]
    notes = np.where(bare, f"radius error taken as {ASSUMED_RADIUS_ERR_FRAC:.0%}", "")
    notes = np.where(np.isin(why_not, ["", "no radius"]), notes, why_not + ", and is not used")
    return np.where(why_not == "", radius, nan), notes


def _targets(columns: Columns) -> pd.DataFrame:
    _require_either(columns)
    rows = PlanetRows(columns, ["radius_re"])
    table = surroundings(rows).assign(name=rows.names, system=rows.systems, row=columns.rows)
    # A radius that is theoretical leaves a planet, though one that cannot be classed.
    reason = np.where(np.strings.startswith(rows.reasons.astype(str), "radius"), "", rows.reasons)
    (radius, of_radius), (mass, below, of_mass) = _radii(rows), _masses(columns)
    overruled = np.abs(np.log(table["teq_k"] / rows.optional("teq_k"))) > ALBEDO_LN_TEQ
    of_teq = np.where(overruled, "the listed T_eq is far from that of the orbit, which is used", "")
    table[["mass_me", "mass_upper_me", "mass_lower_me"]] = mass.T
    table[["radius_re", "radius_upper_re", "radius_lower_re"]] = radius.T
    table = table.assign(
        name=table["name"].mask(table["name"] == "", "row " + table["row"].astype(str)),
        mass_below_me=below,
        reason=reason,
        notes=[
            "; ".join(dict.fromkeys(filter(None, row)))
            for row in zip(of_mass, of_radius, of_teq, strict=True)
        ],
    )
    table["system"] = table["system"].mask(table["system"] == "", table["name"])
    if columns.has("radius_re"):
        check_open_units(columns, table)
    table.attrs["notes"] = columns.sheet.notes
    return table


def _of_tidy(planets: pd.DataFrame) -> pd.DataFrame:
    """From `read_planets`, whose reasons may be against a row, or only its mass or its radius."""
    reason = planets["reason"].fillna("").astype(str)
    against = {field: reason.str.startswith(field.partition("_")[0]) for field in MEASURED}
    against["radius_re"] |= against["mass_me"] & planets["radius_err_re"].isna()
    usable = planets.filter(TIDY).assign(
        **{k: planets[k].mask(rows) for k, rows in against.items()}
    )
    table = _targets(columns_of(usable))
    in_part = reason.str.match("mass|radius").to_numpy()
    table.loc[in_part, "notes"] = (reason[in_part] + ", and is not used").to_numpy()
    return table.assign(reason=np.where(reason.str.match("no |mass|radius"), "", reason))


def read_targets(planets: Path | pd.DataFrame, naming: Naming | None = None) -> pd.DataFrame:
    """One row of `Target` fields for each row of any table that `read_planets` takes."""
    naming = naming or Naming()
    if not isinstance(planets, pd.DataFrame):
        return _targets(
            read_columns(planets, PLANETS, (), naming, layouts.interpret, _require_either)
        )
    if set(TIDY) <= set(planets):
        return _of_tidy(planets)
    return _targets(columns_of(planets, naming=naming))


def _require_either(columns: Columns) -> None:
    refuse_missing(columns, [] if any(map(columns.has, MEASURED)) else ["radius_re"])
