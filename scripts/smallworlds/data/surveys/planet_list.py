"""A survey's planets, from a person's own table or a catalogue of candidates."""

import logging
from pathlib import Path

import numpy as np
import pandas as pd

from smallworlds import physics
from smallworlds.data.catalogs.planets import SMALLEST_PLANET_RE
from smallworlds.data.catalogs.rows import PlanetRows, refuse_unread_errors
from smallworlds.data.specs import Naming, SurveySpec
from smallworlds.data.surveys import limb_darkening
from smallworlds.data.tables.columns import Columns
from smallworlds.errors import UserError
from smallworlds.physics import Array

log = logging.getLogger(__name__)

NEEDED = "period_d", "radius_re"


def require_earth_radii(columns: Columns, radius_re: Array) -> None:
    if not columns.unit("radius_re") and np.median(radius_re) < 2 * SMALLEST_PLANET_RE:
        raise UserError(
            f"{columns.sheet.path}: the radii look like Jupiter radii. Put the unit in the "
            "header: radius_re or radius_rj."
        )


def _radius_excess(rows: PlanetRows, radius_re: Array, b_cut: float) -> float:
    """What the radii must be divided by: 1, unless they are R* √depth."""
    depth_ppm, star_rsun = (rows.columns.parse(x).value for x in ("depth_ppm", "star_radius_rsun"))
    known = (depth_ppm > 0) & (star_rsun > 0) & (radius_re > 0)
    uniform_disc_re = star_rsun[known] * physics.SUN_RADIUS_RE * np.sqrt(depth_ppm[known] / 1e6)
    # 1% allows for rounding. A few fitted radii agree as well, so the table is judged as a whole.
    agrees = np.isclose(radius_re[known], uniform_disc_re, rtol=0.01)
    if agrees.sum() <= 0.9 * known.sum():
        return 1
    excess = limb_darkening.radius_excess(b_cut)
    rows.columns.sheet.notes.append(
        f"{rows.columns.sheet.path}: the radii are koi_srad * sqrt(koi_depth), which leaves out "
        f"limb darkening. They are divided by {excess:.3f}."
    )
    return excess


def read_planet_list(path: Path, settings: SurveySpec, naming: Naming) -> pd.DataFrame:
    """Every row, with its other columns; `reason` says why a row is no planet, or is empty."""
    rows = PlanetRows.read(path, NEEDED, naming)
    columns, period = rows.columns, rows.needed("period_d").value
    radius, upper, lower = rows.measurement("radius_re")
    error = pd.DataFrame([upper, lower]).mean().to_numpy()  # one side stands for both
    usable = rows.reasons == ""
    if usable.any():
        require_earth_radii(columns, radius[usable])
    if np.isnan(error).all() and not columns.has("radius_re", "error"):
        refuse_unread_errors(columns)
    if without := np.sum(usable & ~(error > 0)):
        columns.sheet.notes.append(
            f"{path}: {without} of {usable.sum()} planets have no radius error, and take "
            f"{100 * settings.radius_err_frac:g}%."
        )
    relative = np.where(
        error > 0, error / np.where(radius > 0, radius, 1), settings.radius_err_frac
    )
    radius = radius / _radius_excess(rows, radius, settings.b_cut)
    table = pd.DataFrame({"name": rows.names, "period_d": period, "radius_re": radius}).assign(
        radius_err_re=relative * radius,
        radius_err_frac=relative,
        system=[name or f"row {row}" for name, row in zip(rows.systems, columns.rows, strict=True)],
        row=columns.rows,
        reason=rows.reasons,
    )
    for note in columns.sheet.notes:
        log.warning("%s", note)
    return table.join(columns.others(["name", *NEEDED], [*table, "weight", "data"]))
