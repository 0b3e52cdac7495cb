"""A user's interior model, as a long table of mass, composition, temperature and radius."""

from itertools import product
from pathlib import Path

import numpy as np

from smallworlds import physics
from smallworlds.data.catalogs import fields
from smallworlds.data.specs import Naming
from smallworlds.data.tables.columns import Columns, read_columns
from smallworlds.data.tables.headers import Field, Vocabulary
from smallworlds.data.tables.units import SIZES
from smallworlds.errors import UserError
from smallworlds.interiors.interior import EARTH_LIKE_CORE
from smallworlds.interiors.interpolator import Models, coordinates
from smallworlds.physics import Array

COLUMNS = Vocabulary(
    {
        "mass_me": fields.MASS,
        "fraction": Field(("composition", "cmf|wmf|amf"), "share", "one"),
        "teq_k": fields.TEQ._replace(names=(*fields.TEQ.names, "temp(?:erature)?|t")),
        "radius_re": fields.RADIUS,
    }
)
# Each unit in Earth's, to name the one that an impossible table was written in.
_MASS, _LENGTH = SIZES["mass"], SIZES["length"]
_BODIES = {"Earth": "earth", "Jupiter": "jupiter", "solar": "sun"}
MASS_UNITS = {f"{name} masses": _MASS[body] for name, body in _BODIES.items()}
MASS_UNITS |= {"kg": _MASS["kg"], "g": _MASS["kg"] / 1000}
RADIUS_UNITS = {f"{name} radii": _LENGTH[body] for name, body in _BODIES.items()}
RADIUS_UNITS |= {"km": _LENGTH["km"], "m": _LENGTH["km"] / 1000, "cm": _LENGTH["cm"]}
LIGHTEST_STAR_ME = 80 * physics.JUPITER_MASS_ME
LARGEST_ENVELOPE_RE = 200  # ten times the largest young planet of the published grids
MARS_ME = 0.107


def _impossibility(
    mass_me: Array, radius_re: Array, fraction: Array, volatile: bool
) -> tuple[str, np.ndarray, str] | None:
    """The column, the rows and the cause of the first physical limit that is broken."""
    # Safely below pure iron; whatever is not iron takes at least twice its volume.
    iron_re = np.minimum(0.7 * np.minimum(np.cbrt(mass_me), mass_me**0.2), 2)
    smallest_re = iron_re * np.cbrt(1 + (fraction if volatile else 1 - fraction))
    # Rock of 1.6 g/cm³ is lighter than any melt, and compression only shrinks it.
    largest_re = LARGEST_ENVELOPE_RE if volatile else 1.5 * np.cbrt(mass_me)
    heaviest = mass_me == mass_me.max()
    # An envelope can have almost any size, so only the whole table betrays too large a mass unit.
    all_tiny = volatile and mass_me.max() < MARS_ME
    all_tenuous = mass_me.max() < 0.5 and physics.density_gcc(mass_me, radius_re).max() < 0.3
    limits = [
        ("mass_me", mass_me > LIGHTEST_STAR_ME, "is heavier than any planet"),
        ("mass_me", heaviest & all_tiny, "is the largest mass, yet less than Mars's"),
        ("radius_re", radius_re < smallest_re, "is too small for its mass, even with an iron core"),
        ("radius_re", radius_re > largest_re, "is too large for its mass and composition"),
        ("mass_me", heaviest & all_tenuous, "is too light to hold so large an envelope"),
    ]
    return next((limit for limit in limits if limit[1].any()), None)


def _conversion(mass: Array, radius: Array, fraction: Array, volatile: bool) -> str | None:
    """The first change of units that makes it a possible table of planets."""
    for units in product(MASS_UNITS.items(), RADIUS_UNITS.items()):
        (_, to_me), (_, to_re) = units
        planets = mass.max() * to_me >= MARS_ME
        if planets and not _impossibility(mass * to_me, radius * to_re, fraction, volatile):
            return " and ".join(
                f"from {unit} (multiply by {factor:.5g})" for unit, factor in units if factor != 1
            )
    return None


def _require_earth_units(
    columns: Columns, mass: Array, radius: Array, fraction: Array, volatile: bool
) -> None:
    if not (broken := _impossibility(mass, radius, fraction, volatile)):
        return
    field, rows, cause = broken
    # A few impossible radii are models that failed, and no reason to doubt the units.
    widespread = field == "mass_me" or rows.mean() > 0.25
    if widespread and (conversion := _conversion(mass, radius, fraction, volatile)):
        fix = f"The table would make sense in Earth units if converted {conversion}"
    else:
        fix = "Give Earth masses and Earth radii, and remove any model that failed"
    columns.require(field, ~rows, f"{cause}. {fix}")


def _swelling(models: Models) -> float:
    """The change in ln R from the least fraction to the greatest, at one mass and temperature.

    It is a regression, because the models need not share masses. It is 0 if lost in the scatter.
    """
    rank = np.unique(models.fraction, return_inverse=True)[1]
    ln_mass = np.log(models.mass_me) - np.log(models.mass_me).mean()
    others = np.column_stack([np.vander(ln_mass, 3), models.teq_k / 1000])
    both = np.column_stack([rank / rank.max(), np.log(models.radius_re)])
    place, ln_radius = (both - others @ np.linalg.lstsq(others, both, rcond=None)[0]).T
    if np.allclose(place, 0):
        return 0
    change = place @ ln_radius / (place @ place)
    return float(change) if abs(change) > max(np.std(ln_radius - change * place), 0.01) else 0


def _require_direction(path: Path, models: Models, volatile: bool) -> None:
    change = _swelling(models)
    # An added composition may be something denser than rock, which does shrink a planet.
    above_rock = (models.radius_re > 1.1 * physics.rocky_radius_re(models.mass_me)).any()
    if (change < 0 and above_rock) if volatile else change > 0:
        meant = "water or envelope" if volatile else "iron core"
        raise UserError(
            f"{path}: the radius changes by {np.expm1(change):+.0%} as the fraction rises from "
            f"{models.fraction.min():g} to {models.fraction.max():g}, which is the wrong way. "
            f"Give the {meant}'s share of the mass; the column may hold 1 minus that."
        )


def read_own_table(path: Path, volatile: bool, naming: Naming | None = None) -> Models:
    needed = [field for field in COLUMNS.fields if volatile or field != "teq_k"]
    columns = read_columns(path, COLUMNS, needed, naming or Naming(setting="rock_table"))
    mass, radius = columns.positive("mass_me"), columns.positive("radius_re")
    fraction = columns.numbers("fraction")
    columns.require("fraction", (fraction >= 0) & (fraction <= 1), "is not a fraction from 0 to 1")
    if volatile:
        # Bare rock has no place on a logarithmic axis, and the look-up fades to it anyway.
        models = Models(mass, fraction, columns.positive("teq_k"), radius)[fraction > 0]
    else:
        models = Models(mass, fraction, np.zeros(len(mass)), radius)
        if not fraction.min() <= EARTH_LIKE_CORE <= fraction.max():
            raise UserError(f"{path}: the core fractions must span {EARTH_LIKE_CORE}, Earth's.")
    if min(len(np.unique(models.mass_me)), len(np.unique(models.fraction))) < 2:
        raise UserError(f"{path}: an interior table needs at least two masses and compositions.")
    nodes = np.column_stack(coordinates(models, volatile))
    repeated = np.ones(len(nodes), dtype=bool)
    repeated[np.unique(nodes, axis=0, return_index=True)[1]] = False
    if repeated.any():
        rows = np.array(columns.rows)[fraction > 0] if volatile else np.array(columns.rows)
        raise UserError(
            f"{path}, row {rows[repeated][0]}: an earlier row has the same mass and composition"
            + (" and 50 K temperature bin." if volatile else "; rock takes one temperature.")
        )
    _require_direction(path, models, volatile)
    _require_earth_units(columns, mass, radius, fraction, volatile)
    return models
