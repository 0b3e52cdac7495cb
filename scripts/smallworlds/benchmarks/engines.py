"""Times the fast engines against the literal ones, side by side."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import emcee
import numpy as np
import pandas as pd

from smallworlds.data.sample import Sample
from smallworlds.data.surveys.survey import Survey
from smallworlds.inference.batched_walks import QUEUES_PER_LIVE_SET
from smallworlds.inference.density_fit import fit_sample
from smallworlds.inference.ensemble import sample_ensemble
from smallworlds.inference.specs import Dynesty, Emcee
from smallworlds.interiors.interior import Interior
from smallworlds.likelihoods.kde_poisson import FastKdePoisson, LiteralKdePoisson
from smallworlds.likelihoods.of_sample import samples_likelihood
from smallworlds.physics import Array
from smallworlds.population.period_radius import SurveyPopulation, orbits_of, survey_population
from smallworlds.population.priors import Parameters
from smallworlds.population.specs import DensityModel, SurveyModel
from smallworlds.seeds import stream

Likelihood = Callable[[Array], Array]
Rows = list[tuple[str, float, float]]
LITERAL_STEPS = 5


def _timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def _per_point(likelihood: Likelihood, points: Array, batch: int) -> float:
    """The median over repeats, for two seconds and at least three of them."""
    batches, times = np.array_split(points, len(points) // batch), list[float]()
    while sum(times) < 2 or len(times) < 3:
        times.append(_timed(lambda: [likelihood(x) for x in batches])[0])
    return float(np.median(times)) / len(points)


def _likelihood_rows(
    name: str, fast: Likelihood, literal_s: float, points: Array, batch: int
) -> Rows:
    """In the batches that the sampler asks for, and one point at a time."""
    return [
        (name, _per_point(fast, points, batch), literal_s),
        (f"{name}_single_call", _per_point(fast, points, 1), literal_s),
    ]


def _acceptance(likelihood: Likelihood, start: Array, priors: Parameters, steps: int) -> float:
    low, high = np.array([(member.prior.low, member.prior.high) for member in priors]).T

    def log_prob(point: Array) -> float:
        return likelihood(point[None])[0] if ((point > low) & (point < high)).all() else -np.inf

    sampler = emcee.EnsembleSampler(*start.shape, log_prob, moves=emcee.moves.DEMove())
    sampler.run_mcmc(emcee.State(start, random_state=np.random.RandomState(0).get_state()), steps)
    return max(sampler.acceptance_fraction.mean(), 1 / (steps * len(start)))


def _period_radius(
    population: SurveyPopulation, survey: Survey, settings: Emcee, seed: int
) -> Rows:
    priors, walkers = population.parameters, settings.walkers
    fast = FastKdePoisson(population, survey.detections, survey.selection).log_likelihood
    literal = LiteralKdePoisson(
        population, survey.detections, survey.selection, seed
    ).log_likelihood
    fast(priors.from_unit(np.linspace(0.4, 0.6, len(priors))[None]))  # compiles
    fit_s, fit = _timed(partial(sample_ensemble, fast, priors, settings, stream(seed, "benchmark")))
    points = fit.points(4 * walkers)
    literal_s = _per_point(literal, points[:3], 1)
    found = fit.diagnostics
    per_sample = fit_s / found["effective_samples"]
    # The literal chain would take hours, so it is scaled: first as if it mixed as well as ours,
    # then by how much less often a short run of it accepts a step.
    scaled = (
        literal_s * walkers * (found["steps"] + found["warmup_steps"]) / found["effective_samples"]
    )
    start = fit.points(walkers)
    slowdown = _acceptance(fast, start, priors, 200) / _acceptance(
        literal, start, priors, LITERAL_STEPS
    )
    return [
        *_likelihood_rows("period_radius_likelihood", fast, literal_s, points, walkers),
        ("effective_sample_scaled_equal_mixing", per_sample, scaled),
        ("effective_sample_scaled", per_sample, scaled * slowdown),
    ]


def measure(
    survey: Survey,
    steam: Interior,
    planets: pd.DataFrame,
    interiors: dict[str, Interior],
    model: SurveyModel,
    rocky: DensityModel,
    mixtures: list[DensityModel],
    emcee_settings: Emcee,
    dynesty_settings: Dynesty,
    seed: int,
) -> pd.DataFrame:
    """Of the `mixtures`, the first with the most compositions is timed for each likelihood."""
    grids = {"water": steam, "gas": interiors["gas"]}
    model = model.replace(recipe="published")  # the corrected recipe has no literal engine
    population = survey_population(model, grids, orbits_of(survey, model))
    rows = _period_radius(population, survey, emcee_settings, seed)
    sample, batch = Sample.from_table(planets), dynesty_settings.live_points // QUEUES_PER_LIVE_SET
    timed = {"cvm_likelihood": rocky}
    for name, kind in {
        "cvm_mixture_likelihood": "cvm",
        "hierarchical_likelihood": "hierarchical",
    }.items():
        of_kind = [spec for spec in mixtures if spec.likelihood == kind]
        timed[name] = max(of_kind, key=lambda spec: len(spec.compositions))
    for name, spec in timed.items():
        fast = samples_likelihood(spec.replace(engine="fast"), interiors, [sample])
        parameters = fast.population.parameters
        points = parameters.from_unit(stream(seed, name).random((batch, len(parameters))))
        literal_s = np.nan
        if spec.likelihood == "cvm":
            literal = samples_likelihood(spec.replace(engine="literal"), interiors, [sample])
            literal_s = _per_point(literal.log_likelihood, points, 1)
        rows += _likelihood_rows(name, fast.log_likelihood, literal_s, points, batch)

    def whole_fit_s(engine: str) -> float:
        spec = rocky.replace(engine=engine)
        return _timed(
            partial(fit_sample, planets, interiors, "rock", spec, None, dynesty_settings, seed)
        )[0]

    rows.append(("density_fit", whole_fit_s("fast"), whole_fit_s("literal")))
    table = pd.DataFrame(rows, columns=["name", "ours_s", "baseline_s"])
    return table.assign(ratio=table["baseline_s"] / table["ours_s"])
