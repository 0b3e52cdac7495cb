"""A transit survey: the planets that it found, and how it selected them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from smallworlds.data.specs import SurveySpec
from smallworlds.errors import UserError
from smallworlds.interpolation import look_up
from smallworlds.physics import Array
from smallworlds.quadrature import ln_edges
from smallworlds.records import Record

MIN_PLANETS = 20

Completeness = Callable[[Array, Array], Array]


@dataclass(frozen=True)
class Detections(Record):
    """`weight` is the number of planets that each detected one stands for.

    `system` numbers their stars, and is empty if those are not known.
    """

    period_d: Array
    radius_re: Array
    radius_err_frac: Array
    weight: Array
    system: Array = field(default_factory=lambda: np.empty(0, dtype=int))


@dataclass(frozen=True)
class SurveySelection(Record):
    """`completeness_map` is the mean chance that a planet transits and is found, over `b_cut`.

    `host_heating` is each star's equilibrium temperature at a given period over the Sun's.
    """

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


@dataclass(frozen=True)
class Survey(Record):
    detections: Detections
    selection: SurveySelection

    def __len__(self) -> int:
        return len(self.detections.period_d)

    def __repr__(self) -> str:
        return f"<Survey of {len(self)} planets around {self.selection.stars_searched:,} stars>"


def within(values: Array, limits: Array | Sequence[float]) -> np.ndarray:
    return (values >= limits[0]) & (values < limits[1])


def tabulate_selection(
    settings: SurveySpec,
    stars_searched: int,
    completeness: Completeness,
    host_heating: Array,
) -> SurveySelection:
    ln_period, ln_radius = ln_edges(settings.period_d, 200), ln_edges((0.2, 30), 400)
    return SurveySelection(
        stars_searched=stars_searched,
        period_window_d=np.array(settings.period_d),
        radius_window_re=np.array(settings.radius_re),
        b_cut=settings.b_cut,
        ln_period=ln_period,
        ln_radius=ln_radius,
        completeness_map=completeness(np.exp(ln_period)[:, None], np.exp(ln_radius)),
        host_heating=host_heating,
    )


def _windows(settings: SurveySpec) -> list[str]:
    return [
        "{:g} to {:g} d".format(*settings.period_d),
        "{:g} to {:g} Earth radii".format(*settings.radius_re),
    ]


def _window_cuts(settings: SurveySpec) -> list[str]:
    periods, radii = _windows(settings)
    return [f"period outside {periods}", f"radius outside {radii}"]


def outside_window(planets: pd.DataFrame, settings: SurveySpec) -> Array:
    """Why each planet is outside the survey's window. Empty if it is inside."""
    outside = [~within(planets[key], getattr(settings, key)) for key in ("period_d", "radius_re")]
    return np.select(outside, _window_cuts(settings), "")


def assemble_survey(
    planets: pd.DataFrame,
    settings: SurveySpec,
    stars_searched: int,
    completeness: Completeness,
    host_heating: Array,
    source: object,
) -> tuple[Survey, pd.DataFrame]:
    """The survey, and how many planets each cut of its window removed."""
    reasons = outside_window(planets, settings)
    kept = planets[reasons == ""]
    if len(kept) < MIN_PLANETS:
        raise UserError(
            f"{source}: too few planets; {len(kept)} of {len(planets)} lie within "
            f"{' and '.join(_windows(settings))}, and a fit needs {MIN_PLANETS}."
        )
    selection = tabulate_selection(settings, stars_searched, completeness, host_heating)
    period_d, radius_re, error = kept[["period_d", "radius_re", "radius_err_frac"]].to_numpy().T
    chance = selection.completeness(period_d, radius_re)
    if (blind := np.flatnonzero(chance <= 0)).size:
        raise UserError(
            f"{source}: the completeness is zero at the planet with P = {period_d[blind[0]]:g} d "
            f"and R = {radius_re[blind[0]]:g} Earth radii. Narrow the survey's window."
        )
    weight = kept["weight"].to_numpy() if "weight" in kept else 1 / chance
    system = pd.factorize(kept["system"])[0]
    survey = Survey(Detections(period_d, radius_re, error, weight, system), selection)
    cuts = {cut: np.sum(reasons == cut) for cut in _window_cuts(settings)}
    return survey, pd.DataFrame(cuts.items(), columns=["cut", "removed"])
