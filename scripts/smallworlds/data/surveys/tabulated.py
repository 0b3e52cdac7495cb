"""A survey given as a planet list with a star table or a completeness map. DR25 is one."""

import logging
from pathlib import Path

import numpy as np
import pandas as pd

from smallworlds import physics
from smallworlds.data.catalogs.columns import Columns, read_columns
from smallworlds.data.catalogs.planets import SMALLEST_PLANET_RE, name_key
from smallworlds.data.specs import SurveySpec
from smallworlds.data.surveys import detection, limb_darkening, plausibility, star_table
from smallworlds.data.surveys.survey import Completeness, Survey, assemble_survey
from smallworlds.errors import UserError
from smallworlds.interpolation import look_up
from smallworlds.physics import Array

log = logging.getLogger(__name__)

PERIOD = ["period", "period_days", "koi_period"]
RADIUS = ["radius", "koi_prad"]
PLANET_COLUMNS = {
    "name": ["planet", "kepoi_name"],
    "period_d": PERIOD,
    "radius_re": RADIUS,
    "radius_err_re": ["radius_err", "radius_error", "koi_prad_err1"],
    "koi_depth": [],
    "koi_srad": [],
}
STAR_COLUMNS = {
    "radius_rsun": ["radius"],
    "mass_msun": ["mass"],
    "cdpp_ppm": ["cdpp", "rrmscdpp04p5"],
    "teff_k": ["teff"],
}
MAP_COLUMNS = {"period_d": PERIOD, "radius_re": RADIUS, "completeness": []}


def _radii(columns: Columns) -> Array:
    radius = columns.positive("radius_re")
    if np.median(radius) < 2 * SMALLEST_PLANET_RE:
        raise UserError(f"{columns.sheet.path}: the radii look like Jupiter radii; give Earth's.")
    return radius


def _radius_excess(columns: Columns, radius_re: Array, b_cut: float) -> float:
    """What the radii must be divided by: 1, unless they are R* √depth."""
    depth_ppm, star_rsun = (columns.parse(field)[0] for field in ("koi_depth", "koi_srad"))
    known = (depth_ppm > 0) & (star_rsun > 0)
    uniform_disc_re = star_rsun[known] * physics.SUN_RADIUS_RE * np.sqrt(depth_ppm[known] / 1e6)
    # 1% allows for rounding. A few fitted radii agree as well, so the table is judged as a whole.
    agrees = np.isclose(radius_re[known], uniform_disc_re, rtol=0.01)
    if agrees.sum() <= 0.9 * known.sum():
        return 1
    excess = limb_darkening.radius_excess(b_cut)
    log.warning(
        "%s: the radii are koi_srad * sqrt(koi_depth), which leaves out limb darkening. "
        "They are divided by %.3f.",
        columns.sheet.path,
        excess,
    )
    return excess


def _read_planets(path: Path, settings: SurveySpec) -> pd.DataFrame:
    optional = "name", "radius_err_re", "koi_depth", "koi_srad"
    columns = read_columns(path, PLANET_COLUMNS, optional)
    columns.require_distinct("name", [name_key(name) for name in columns.text("name")])
    radius, error = _radii(columns), columns.numbers("radius_err_re")
    columns.require("radius_err_re", ~(error < 0), "is a negative error")
    return pd.DataFrame(
        {
            "name": columns.text("name"),
            "period_d": columns.positive("period_d"),
            "radius_re": radius / _radius_excess(columns, radius, settings.b_cut),
            "radius_err_frac": np.where(error > 0, error / radius, settings.radius_err_frac),
        }
    )


def _from_stars(path: Path, settings: SurveySpec) -> tuple[int, Completeness, Array]:
    columns = read_columns(path, STAR_COLUMNS, optional=("teff_k",))
    radius, mass, cdpp = map(columns.positive, ("radius_rsun", "mass_msun", "cdpp_ppm"))
    if settings.period_d[1] > (longest_d := settings.observed_d / star_table.FEWEST_TRANSITS):
        log.warning(
            "%s: planets beyond %.3g d show fewer than %d transits in %g days, so their "
            "completeness is too high. Narrow the window or give a completeness map.",
            path,
            longest_d,
            star_table.FEWEST_TRANSITS,
            settings.observed_d,
        )
    heating = np.empty(0)
    if "teff_k" in columns:
        heating = detection.host_heating(radius, mass, columns.positive("teff_k"))
    return len(radius), star_table.completeness_from_stars(radius, mass, cdpp, settings), heating


def _from_map(path: Path, settings: SurveySpec) -> Completeness:
    columns = read_columns(path, MAP_COLUMNS)
    value = columns.numbers("completeness")
    columns.require("completeness", (value >= 0) & (value <= 1), "is not a fraction from 0 to 1")
    nodes = columns.positive("period_d"), _radii(columns)
    (periods, row), (radii, column) = (np.unique(x, return_inverse=True) for x in nodes)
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
    plausibility.require_transit_probability(path, *nodes, value)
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
    table = _read_planets(planets, settings)
    if stars:
        searched, chance, heating = _from_stars(stars, settings)
        fix = (
            f"{stars} must list every star that was searched, not only the hosts, "
            "with its radius in solar units and its CDPP in ppm."
        )
    else:
        assert completeness is not None
        searched, heating = settings.searched, np.empty(0)
        chance = _from_map(completeness, settings)
        settings = settings.replace(b_cut=1)  # a map includes the transit probability
        fix = (
            "Set survey_stars_searched to all the stars searched, not only the hosts, "
            f"and check that {completeness} counts the transit probability only once."
        )
    survey, cuts = assemble_survey(table, settings, searched, chance, heating, planets)
    plausibility.require_enough_stars(survey, planets, fix)
    kept = table[survey.selection.in_window(table["period_d"], table["radius_re"])]
    return survey, cuts, kept.assign(weight=survey.detections.weight)
