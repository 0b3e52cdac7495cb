"""A user's interior model, as a long table of mass, composition, temperature and radius."""

from pathlib import Path

import numpy as np

from smallworlds.data.catalogs.columns import read_columns
from smallworlds.errors import UserError
from smallworlds.interiors.interior import EARTH_LIKE_CORE
from smallworlds.interiors.interpolator import Models, coordinates

COLUMNS = {
    "mass_me": ["mass"],
    "fraction": ["composition", "cmf", "wmf", "amf"],
    "teq_k": ["temperature", "temperature_k", "teq"],
    "radius_re": ["radius"],
}


def read_own_table(path: Path, volatile: bool) -> Models:
    columns = read_columns(path, COLUMNS, optional=() if volatile else ("teq_k",))
    mass, radius = columns.positive("mass_me"), columns.positive("radius_re")
    columns.require("radius_re", radius > 0.05, "is too small for Earth radii")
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
    return models
