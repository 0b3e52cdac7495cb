"""What a survey would find if a population were true."""

from dataclasses import replace

import numpy as np

from smallworlds.data.surveys.survey import Detections, Survey, SurveySelection
from smallworlds.physics import Array
from smallworlds.population.period_radius import SurveyPopulation
from smallworlds.population.population import Population


def share_in_window(
    population: SurveyPopulation, selection: SurveySelection, point: Array, rng: np.random.Generator
) -> float:
    planets = population.draw(point, 400_000, rng)
    return float(selection.in_window(planets.period_d, planets.radius_re).mean())


def simulate_survey(
    population: Population,
    like: Survey,
    point: Array,
    planets_per_star: float,
    rng: np.random.Generator,
) -> Survey:
    """`planets_per_star` counts the whole population, inside the window or not.

    Planets are drawn, detected by their true radius, measured with one of the survey's own
    errors, and selected by the measured radius.
    """
    selection = like.selection
    planets = population.draw(point, rng.poisson(planets_per_star * selection.stars_searched), rng)
    chance = selection.completeness(planets.period_d, planets.radius_re)
    found = rng.random(len(chance)) < chance
    period, error = (
        planets.period_d[found],
        rng.choice(like.detections.radius_err_frac, found.sum()),
    )
    radius = planets.radius_re[found] * np.exp(error * rng.standard_normal(len(error)))
    kept = selection.in_window(period, radius)
    period, radius, error = period[kept], radius[kept], error[kept]
    weight = 1 / selection.completeness(period, radius)
    return replace(like, detections=Detections(period, radius, error, weight))
