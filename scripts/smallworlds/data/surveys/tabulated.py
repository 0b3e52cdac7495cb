"""A survey given as a planet list with a star table or a completeness map. DR25 is one."""

import logging
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from smallworlds.data.catalogs import fields
from smallworlds.data.catalogs.names import name_key
from smallworlds.data.specs import Naming, SurveySpec
from smallworlds.data.surveys import detection, plausibility, star_table
from smallworlds.data.surveys.planet_list import read_planet_list, require_earth_radii
from smallworlds.data.surveys.survey import Completeness, Survey, assemble_survey, outside_window
from smallworlds.data.tables.columns import read_columns
from smallworlds.data.tables.headers import Field, Vocabulary
from smallworlds.errors import UserError
from smallworlds.interpolation import look_up
from smallworlds.physics import Array

log = logging.getLogger(__name__)

STARS = Vocabulary(
    {
        "star": Field(("kepid|kic|tic(?: id)?|star (?:id|name)",)),
        "radius_rsun": fields.STAR_RADIUS._replace(
            names=(*fields.STAR_RADIUS.names, "rad(?:ius)?|r(?=_)")
        ),
        "mass_msun": fields.STAR_MASS._replace(names=(*fields.STAR_MASS.names, "mass|m(?=_)")),
        "cdpp_ppm": Field(("(?:r?rms )?cdpp 0?4 p? 5(?: hr?)?", "cdpp"), "share", "ppm"),
        "teff_k": fields.TEFF,
    }
)
STAR_NEEDS = "radius_rsun", "mass_msun", "cdpp_ppm"
MAX_INCOMPLETE_STARS = 0.1
MAP = Vocabulary(
    {
        "period_d": fields.PERIOD,
        "radius_re": fields.RADIUS,
        "completeness": Field((), "share", "one"),
    }
)


class Tabulated(NamedTuple):
    survey: Survey
    cuts: pd.DataFrame
    planets: pd.DataFrame
    rejected: pd.DataFrame


def _read_stars(path: Path, naming: Naming) -> pd.DataFrame:
    """Kepler's own table has a few stars with no mass or no noise, which are left out."""
    columns = read_columns(path, STARS, STAR_NEEDS, naming)
    advice = " List each star once: a query of Kepler's table may give several deliveries."
    columns.require_distinct("star", list(map(name_key, columns.text("star"))), advice=advice)
    stars = pd.DataFrame({field: columns.numbers(field) for field in (*STAR_NEEDS, "teff_k")})
    known = stars[list(STAR_NEEDS)] > 0
    for field in STAR_NEEDS:
        columns.require(field, ~(stars[field] < 0).to_numpy(), "is negative")
        if 1 - known[field].mean() > MAX_INCOMPLETE_STARS:
            columns.require(field, known[field].to_numpy(), "must be a number above zero")
    if incomplete := np.sum(~known.all(axis=1)):
        log.warning("%s: left out %d stars with no radius, mass or CDPP.", path, incomplete)
    for note in columns.sheet.notes:
        log.warning("%s", note)
    return stars[known.all(axis=1)]


def _from_stars(
    path: Path, settings: SurveySpec, naming: Naming
) -> tuple[int, Completeness, Array]:
    radius, mass, cdpp, teff = _read_stars(path, naming).to_numpy().T
    if settings.period_d[1] > (longest_d := settings.observed_d / star_table.FEWEST_TRANSITS):
        log.warning(
            "%s: planets beyond %.3g d show fewer than %d transits in %g days, so their "
            "completeness is too high. Narrow the window or give a completeness map.",
            path,
            longest_d,
            star_table.FEWEST_TRANSITS,
            settings.observed_d,
        )
    heating = detection.host_heating(radius, mass, teff)[teff > 0]
    return len(radius), star_table.completeness_from_stars(radius, mass, cdpp, settings), heating


def _from_map(path: Path, settings: SurveySpec, naming: Naming) -> Completeness:
    columns = read_columns(path, MAP, MAP.fields, naming)
    value = columns.numbers("completeness")
    columns.require("completeness", (value >= 0) & (value <= 1), "is not a fraction from 0 to 1")
    nodes = columns.positive("period_d"), columns.positive("radius_re")
    require_earth_radii(columns, nodes[1])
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
    namings: dict[str, Naming] | None = None,
) -> Tabulated:
    """`namings` are by each file's key in the config."""

    def naming(file: str) -> Naming:
        return (namings or {}).get(f"survey_{file}") or Naming(setting=f"survey_{file}")

    listed = read_planet_list(planets, settings, naming("planets"))
    table = listed[listed["reason"] == ""]
    if stars:
        searched, chance, heating = _from_stars(stars, settings, naming("stars"))
        fix = (
            f"{stars} must list every star that was searched, not only the hosts, "
            "with its radius in solar units and its CDPP in ppm."
        )
    else:
        assert completeness is not None
        searched, heating = settings.searched, np.empty(0)
        chance = _from_map(completeness, settings, naming("completeness"))
        settings = settings.replace(b_cut=1)  # a map includes the transit probability
        fix = (
            "Set survey_stars_searched to all the stars searched, not only the hosts, "
            f"and check that {completeness} counts the transit probability only once."
        )
    survey, cuts = assemble_survey(table, settings, searched, chance, heating, planets)
    plausibility.require_enough_stars(survey, planets, fix)
    unusable = listed["reason"][listed["reason"] != ""].value_counts(sort=False)
    cuts = pd.concat([unusable.rename_axis("cut").reset_index(name="removed"), cuts])
    listed["reason"] = listed["reason"].mask(
        listed["reason"] == "", outside_window(listed, settings)
    )
    kept = listed[listed["reason"] == ""].drop(columns="reason")
    kept.insert(5, "weight", survey.detections.weight)
    return Tabulated(
        survey, cuts, kept, listed.loc[listed["reason"] != "", ["name", "row", "reason"]]
    )
