"""What a survey would find if a population were true."""

from dataclasses import replace

import numpy as np

from smallworlds.data.surveys.survey import Survey
from smallworlds.physics import Array
from smallworlds.population.population import Population


def share_in_window(population: Population, point: Array, rng: np.random.Generator) -> float:
    planets = population.draw(point, 400_000, rng)
    return float(population.survey.in_window(planets.period_d, planets.radius_re).mean())


def simulate_survey(
    population: Population, point: Array, planets_per_star: float, rng: np.random.Generator
) -> Survey:
    """`planets_per_star` counts the whole population, inside the window or not.

    Planets are drawn, detected by their true radius, measured with one of the survey's own
    errors, and selected by the measured radius.
    """
    survey = population.survey
    planets = population.draw(point, rng.poisson(planets_per_star * survey.stars_searched), rng)
    chance = survey.completeness(planets.period_d, planets.radius_re)
    found = rng.random(len(chance)) < chance
    period, error = planets.period_d[found], rng.choice(survey.radius_err_frac, found.sum())
    radius = planets.radius_re[found] * np.exp(error * rng.standard_normal(len(error)))
    kept = survey.in_window(period, radius)
    return replace(
        survey, period_d=period[kept], radius_re=radius[kept], radius_err_frac=error[kept]
    )
