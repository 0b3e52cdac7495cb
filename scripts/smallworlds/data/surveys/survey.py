"""A transit survey: its planets, the window that selects them, and its completeness."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from smallworlds.errors import UserError
from smallworlds.interpolation import look_up
from smallworlds.physics import Array
from smallworlds.quadrature import ln_edges
from smallworlds.records import Record

MIN_PLANETS = 20


@dataclass
class Survey(Record):
    """`completeness_map` is the mean chance that a planet transits with b < 1 and is found.

    `host_heating` is each host's equilibrium temperature at a given period over the Sun's.
    """

    period_d: Array
    radius_re: Array
    radius_err_frac: Array
    stars_searched: int
    period_window_d: Array
    radius_window_re: Array
    b_cut: float
    ln_period: Array
    ln_radius: Array
    completeness_map: Array
    host_heating: Array

    def completeness(self, period_d: Array, radius_re: Array, b_cut: float | None = None) -> Array:
        points = (np.log(period_d), np.log(radius_re))
        found = look_up((self.ln_period, self.ln_radius), self.completeness_map, points)
        return found * (b_cut or self.b_cut)

    def in_window(self, period_d: Array, radius_re: Array) -> np.ndarray:
        return within(period_d, self.period_window_d) & within(radius_re, self.radius_window_re)


def within(values: Array, limits: Array) -> np.ndarray:
    return (values >= limits[0]) & (values < limits[1])


def assemble_survey(
    planets: pd.DataFrame,
    settings: dict[str, Any],
    stars_searched: int,
    completeness: Callable[[Array, Array], Array],
    host_heating: Array,
    source: object,
) -> tuple[Survey, pd.DataFrame]:
    """The survey, and how many planets each cut of its window removed."""
    periods, radii = (np.array(settings[key], dtype=float) for key in ("period_d", "radius_re"))
    in_period, in_radius = within(planets["period_d"], periods), within(planets["radius_re"], radii)
    kept = planets[in_period & in_radius]
    if len(kept) < MIN_PLANETS:
        raise UserError(
            f"{source}: too few planets; {len(kept)} of {len(planets)} lie within "
            f"{settings['period_d']} d and {settings['radius_re']} Earth radii, and a fit needs "
            f"{MIN_PLANETS}."
        )
    ln_period = ln_edges(periods, 200)
    ln_radius = ln_edges((0.2, 30), 400)
    period_d, radius_re, error = kept[["period_d", "radius_re", "radius_err_frac"]].to_numpy().T
    survey = Survey(
        period_d=period_d,
        radius_re=radius_re,
        radius_err_frac=error,
        stars_searched=stars_searched,
        period_window_d=periods,
        radius_window_re=radii,
        b_cut=settings["b_cut"],
        ln_period=ln_period,
        ln_radius=ln_radius,
        completeness_map=completeness(np.exp(ln_period)[:, None], np.exp(ln_radius)),
        host_heating=host_heating,
    )
    if (blind := np.flatnonzero(survey.completeness(period_d, radius_re) <= 0)).size:
        raise UserError(
            f"{source}: the completeness is zero at the planet with P = {period_d[blind[0]]:g} d "
            f"and R = {radius_re[blind[0]]:g} Earth radii. Narrow the survey's window."
        )
    cuts = {
        "period outside {:g} to {:g} d".format(*periods): (~in_period).sum(),
        "radius outside {:g} to {:g} Earth radii".format(*radii): (in_period & ~in_radius).sum(),
    }
    return survey, pd.DataFrame(cuts.items(), columns=["cut", "removed"])
