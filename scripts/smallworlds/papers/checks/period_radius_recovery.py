"""Injects a known population into the survey and fits it back."""

import logging

import numpy as np
import pandas as pd

from smallworlds.data.surveys.survey import Survey
from smallworlds.errors import NotConverged
from smallworlds.inference.checkpoint import Checkpoint
from smallworlds.inference.ensemble import sample_ensemble
from smallworlds.inference.specs import Emcee
from smallworlds.interiors.interior import Interior
from smallworlds.likelihoods.of_survey import survey_likelihood
from smallworlds.likelihoods.simulate_survey import share_in_window, simulate_survey
from smallworlds.papers.checks.coverage import outcome
from smallworlds.physics import Array
from smallworlds.population.period_radius import SurveyPopulation, orbits_of, survey_population
from smallworlds.population.specs import SurveyModel
from smallworlds.population.truths import SurveyTruth
from smallworlds.seeds import stream

log = logging.getLogger(__name__)


def _true_point(
    population: SurveyPopulation, truth: SurveyTruth | None, rng: np.random.Generator
) -> Array:
    """What the truth leaves open is a fixed value of the model, or a draw from the prior."""
    parameters = population.parameters
    known = {**population.fixed, **truth.plain()} if truth else {}
    while True:
        drawn = parameters.from_unit(rng.random((1, len(parameters))))[0]
        values = dict(zip(parameters.names, drawn, strict=True)) | known
        if values.get("a_wmf", 0) < min(values.get("b_wmf", 1), population.spec.wmf_max):
            return np.array([values[name] for name in parameters.names])


def recover(
    survey: Survey,
    interiors: dict[str, Interior],
    model: SurveyModel,
    truth: SurveyTruth | None,
    datasets: list[int],
    sampler: Emcee,
    seed: int,
    checkpoint: Checkpoint,
) -> pd.DataFrame:
    """f* is judged against what the model's recipe says it counts.

    With no `truth`, each data set draws its own from the prior. Only then must a correct
    posterior cover exactly: at one truth, the prior's limits can make it cover too often.
    """
    model, case = model.replace(engine="fast"), "one truth" if truth else "from the prior"
    population = survey_population(model, interiors, orbits_of(survey, model))
    finished = checkpoint.restore() or []
    for dataset in datasets[len(finished) :]:
        rng = stream(seed, case, dataset)
        point = _true_point(population, truth, rng)
        known = dict(zip(population.parameters.names, point, strict=True))
        per_star = known["f_star"] / share_in_window(population, survey.selection, point, rng)
        simulated = simulate_survey(population, survey, point, per_star, rng)
        if model.recipe == "published":
            known["f_star"] = per_star
        likelihood = survey_likelihood(population, simulated)
        try:
            fit = sample_ensemble(likelihood.log_likelihood, population.parameters, sampler, rng)
            found = [outcome(fit.flat(k), np.ones(fit.draws[k].size), x) for k, x in known.items()]
        except NotConverged:
            log.warning("data set %d did not converge, and is counted as such", dataset)
            found = [{"truth": value} for value in known.values()]
        labels = {"dataset": dataset, "case": case, "method": model.recipe, "quantity": list(known)}
        finished.append(pd.DataFrame(labels).join(pd.DataFrame(found)))
        checkpoint.save_if_due(finished)
        log.info("data set %d is fitted", dataset)
    return pd.concat(finished)
