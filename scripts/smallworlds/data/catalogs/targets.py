"""Planets to be asked about: each with a mass, a radius or both, and whatever else is known."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from math import isnan, nan
from pathlib import Path

import numpy as np
import pandas as pd

from smallworlds.data.catalogs import layouts
from smallworlds.data.catalogs.fields import PLANETS
from smallworlds.data.catalogs.planets import MEASURED, check_open_units, columns_of, surroundings
from smallworlds.data.catalogs.rows import PlanetRows, refuse_unread_errors
from smallworlds.data.specs import Naming
from smallworlds.data.tables.columns import Columns, read_columns, refuse_missing
from smallworlds.physics import M_DWARF_BELOW_K, Array

ASSUMED_RADIUS_ERR_FRAC = 0.05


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


def _targets(columns: Columns) -> pd.DataFrame:
    _require_either(columns)
    rows, weighed = PlanetRows(columns, ["radius_re"]), PlanetRows(columns, MEASURED)
    table = surroundings(rows).assign(name=rows.names, system=rows.systems, row=columns.rows)
    # A radius that is theoretical leaves a planet, though one that cannot be classed.
    reason = np.where(np.strings.startswith(rows.reasons.astype(str), "radius"), "", rows.reasons)
    (radius, why_no_radius), (mass, why_no_mass) = (
        _measured(rows, "radius_re"),
        _measured(weighed, "mass_me"),
    )
    limited = (why_no_mass == "mass is a limit") & columns.has("mass_me")
    below = np.where(limited, weighed.upper_limits("mass_me"), nan) if limited.any() else nan
    if np.isfinite(mass[0]).any() and not weighed.has_errors("mass_me"):
        refuse_missing(columns, ["mass_err"])
    if columns.has("radius_re") and not rows.has_errors("radius_re"):
        refuse_unread_errors(columns)

    bare_mass, bare_radius = (np.isfinite(x[0]) & np.isnan(x[1]) for x in (mass, radius))
    mass[:, bare_mass] = nan
    # A catalogue calculates such a radius from the mass.
    calculated = bare_radius & np.isfinite(mass[0]) & bool(rows.layout)
    radius[1:, bare_radius] = ASSUMED_RADIUS_ERR_FRAC * radius[0, bare_radius]
    radius[:, calculated] = nan
    notes = [
        np.where(
            np.isin(why_no_mass, ["", "no mass"]) | np.isfinite(below),
            "",
            why_no_mass + ", and is not used",
        ),
        np.where(
            np.isin(why_no_radius, ["", "no radius"]), "", why_no_radius + ", and is not used"
        ),
        np.where(bare_mass, "mass has no error, and is not used", ""),
        np.where(calculated, "radius has no error, and is not used", ""),
        np.where(
            bare_radius & ~calculated, f"radius error taken as {ASSUMED_RADIUS_ERR_FRAC:.0%}", ""
        ),
    ]
    table[["mass_me", "mass_upper_me", "mass_lower_me"]] = mass.T
    table[["radius_re", "radius_upper_re", "radius_lower_re"]] = radius.T
    table = table.assign(
        name=table["name"].mask(table["name"] == "", "row " + table["row"].astype(str)),
        mass_below_me=below,
        reason=reason,
        notes=["; ".join(dict.fromkeys(filter(None, row))) for row in np.transpose(notes)],
    )
    table["system"] = table["system"].mask(table["system"] == "", table["name"])
    if columns.has("radius_re"):
        check_open_units(columns, table)
    table.attrs["notes"] = columns.sheet.notes
    return table


def read_targets(planets: Path | pd.DataFrame, naming: Naming | None = None) -> pd.DataFrame:
    """One row of `Target` fields for each row of any table that `read_planets` takes."""
    if isinstance(planets, pd.DataFrame):
        table = _targets(columns_of(planets))
        if "reason" in planets:  # from read_planets, which saw columns that it does not carry
            known = planets["reason"].fillna("").astype(str).to_numpy(str)
            table["reason"] = np.where(np.strings.startswith(known, "no "), table["reason"], known)
        return table
    return _targets(
        read_columns(planets, PLANETS, (), naming or Naming(), layouts.interpret, _require_either)
    )


def _require_either(columns: Columns) -> None:
    refuse_missing(columns, [] if any(map(columns.has, MEASURED)) else ["radius_re"])
