"""The likelihood that a survey model's recipe and engine name."""

from smallworlds.data.surveys.survey import Survey
from smallworlds.likelihoods.kde_poisson import FastKdePoisson, KdePoisson, LiteralKdePoisson
from smallworlds.likelihoods.poisson import Poisson
from smallworlds.population.period_radius import SurveyPopulation
from smallworlds.spec import require


def survey_likelihood(
    population: SurveyPopulation, survey: Survey, seed: int = 0
) -> KdePoisson | Poisson:
    """`seed` serves the literal engine, which draws planets."""
    spec, parts = population.spec, (population, survey.detections, survey.selection)
    require(
        list(population.places.period_window_d) == list(survey.selection.period_window_d),
        "The survey's periods are not those of the population, so f* would mean two things.",
    )
    if spec.recipe == "corrected":
        return Poisson(*parts)
    spec.require_grid_to_hold(survey.selection.radius_window_re)
    return LiteralKdePoisson(*parts, seed) if spec.engine == "literal" else FastKdePoisson(*parts)
