"""A survey given as a planet list with a star table or a completeness map. DR25 is one."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from smallworlds.data.catalogs.columns import Columns, read_columns
from smallworlds.data.catalogs.planets import SMALLEST_PLANET_RE, name_key
from smallworlds.data.specs import SurveySpec
from smallworlds.data.surveys import detection
from smallworlds.data.surveys.survey import Survey, assemble_survey
from smallworlds.errors import UserError
from smallworlds.interpolation import look_up
from smallworlds.physics import Array

PERIOD = ["period", "period_days", "koi_period"]
RADIUS = ["radius", "koi_prad"]
PLANET_COLUMNS = {
    "name": ["planet", "kepoi_name"],
    "period_d": PERIOD,
    "radius_re": RADIUS,
    "radius_err_re": ["radius_err", "radius_error", "koi_prad_err1"],
}
STAR_COLUMNS = {
    "radius_rsun": ["radius"],
    "mass_msun": ["mass"],
    "cdpp_ppm": ["cdpp", "rrmscdpp04p5"],
    "teff_k": ["teff"],
}
MAP_COLUMNS = {"period_d": PERIOD, "radius_re": RADIUS, "completeness": []}

Completeness = Callable[[Array, Array], Array]


def _radii(columns: Columns) -> Array:
    radius = columns.positive("radius_re")
    if np.median(radius) < 2 * SMALLEST_PLANET_RE:
        raise UserError(f"{columns.sheet.path}: the radii look like Jupiter radii; give Earth's.")
    return radius


def _read_planets(path: Path, assumed_error: float) -> pd.DataFrame:
    columns = read_columns(path, PLANET_COLUMNS, optional=("name", "radius_err_re"))
    columns.require_distinct("name", [name_key(name) for name in columns.text("name")])
    radius, error = _radii(columns), columns.numbers("radius_err_re")
    columns.require("radius_err_re", ~(error < 0), "is a negative error")
    return pd.DataFrame(
        {
            "name": columns.text("name"),
            "period_d": columns.positive("period_d"),
            "radius_re": radius,
            "radius_err_frac": np.where(error > 0, error / radius, assumed_error),
        }
    )


def _from_stars(path: Path, observed_d: float) -> tuple[int, Completeness, Array]:
    columns = read_columns(path, STAR_COLUMNS, optional=("teff_k",))
    radius, mass, cdpp = map(columns.positive, ("radius_rsun", "mass_msun", "cdpp_ppm"))
    stars = detection.stars_from_table(radius, mass, cdpp, observed_d)
    heating = np.empty(0)
    if "teff_k" in columns:
        heating = detection.host_heating(radius, mass, columns.positive("teff_k"))
    return len(radius), lambda period, size: period ** (-2 / 3) * stars(period, size), heating


def _from_map(path: Path, settings: SurveySpec) -> Completeness:
    columns = read_columns(path, MAP_COLUMNS)
    value = columns.numbers("completeness")
    columns.require("completeness", (value >= 0) & (value <= 1), "is not a fraction from 0 to 1")
    (periods, row), (radii, column) = (
        np.unique(x, return_inverse=True) for x in (columns.positive("period_d"), _radii(columns))
    )
    columns.require_distinct("period_d", [str(node) for node in zip(row, column, strict=True)])
    if len(value) != len(periods) * len(radii):
        raise UserError(f"{path}: the map needs a row for every pair of its periods and radii.")
    for key, axis, window in (
        ("period_d", periods, settings.period_d),
        ("radius_re", radii, settings.radius_re),
    ):
        if axis[0] > window[0] * 1.001 or axis[-1] < window[1] / 1.001:
            raise UserError(
                f"{path}: {key} spans {axis[0]:g} to {axis[-1]:g}, less than the window "
                f"surveys.own.{key} = {list(window)}. Widen the map or narrow the window."
            )
    grid = np.empty((len(periods), len(radii)))
    grid[row, column] = value
    # The steep geometric factor is taken out, so that a coarse map interpolates well.
    axes, flattened = (np.log(periods), np.log(radii)), grid * periods[:, None] ** (2 / 3)
    return lambda period, size: (
        look_up(axes, flattened, (np.log(period), np.log(size))) * period ** (-2 / 3)
    )


def build_tabulated(
    planets: Path,
    settings: SurveySpec,
    stars: Path | None = None,
    completeness: Path | None = None,
) -> tuple[Survey, pd.DataFrame, pd.DataFrame]:
    """The survey, its cuts and its tidy planet table."""
    table = _read_planets(planets, settings.radius_err_frac)
    if stars:
        searched, chance, heating = _from_stars(stars, settings.observed_d)
    else:
        assert completeness is not None
        searched, heating = settings.searched, np.empty(0)
        chance = _from_map(completeness, settings)
        settings = settings.replace(b_cut=1)  # a map includes the transit probability
    survey, cuts = assemble_survey(table, settings, searched, chance, heating, planets)
    kept = table[survey.selection.in_window(table["period_d"], table["radius_re"])]
    return survey, cuts, kept.assign(weight=survey.detections.weight)
