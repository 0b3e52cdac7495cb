"""Times the fast engines against the literal ones, side by side."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import emcee
import numpy as np
import pandas as pd

from smallworlds.data.surveys.survey import Survey
from smallworlds.density import fit as density
from smallworlds.inference.ensemble import sample_ensemble
from smallworlds.interiors.interpolator import Interior
from smallworlds.interiors.steam import SteamRadii
from smallworlds.likelihoods.kde_poisson import FastPublished, LiteralPublished
from smallworlds.likelihoods.mixture import Mixture
from smallworlds.likelihoods.sample import Sample
from smallworlds.physics import Array
from smallworlds.population.population import Population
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


def _acceptance(likelihood: Likelihood, start: Array, priors: dict[str, Any], steps: int) -> float:
    low, high = np.array(list(priors.values())).T

    def log_prob(point: Array) -> float:
        return likelihood(point[None])[0] if ((point > low) & (point < high)).all() else -np.inf

    sampler = emcee.EnsembleSampler(*start.shape, log_prob, moves=emcee.moves.DEMove())
    sampler.run_mcmc(emcee.State(start, random_state=np.random.RandomState(0).get_state()), steps)
    return max(sampler.acceptance_fraction.mean(), 1 / (steps * len(start)))


def _period_radius(population: Population, settings: dict[str, Any], seed: int) -> Rows:
    priors, walkers = population.model["priors"], settings["walkers"]
    fast = FastPublished(population).log_likelihood
    literal = LiteralPublished(population, seed).log_likelihood
    fast(np.mean(list(priors.values()), axis=1)[None])  # compiles
    fit_s, fit = _timed(partial(sample_ensemble, fast, priors, settings, stream(seed, "benchmark")))
    points = fit.thinned(4 * walkers)
    literal_s = _per_point(literal, points[:3], 1)
    found = fit.meta["diagnostics"]
    per_sample = fit_s / found["effective_samples"]
    # The literal chain would take hours, so it is scaled: first as if it mixed as well as ours,
    # then by how much less often a short run of it accepts a step.
    scaled = (
        literal_s * walkers * (found["steps"] + found["warmup_steps"]) / found["effective_samples"]
    )
    start = fit.thinned(walkers)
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
    steam: SteamRadii,
    planets: pd.DataFrame,
    interiors: dict[str, Interior],
    model: dict[str, Any],
    density_models: dict[str, dict[str, Any]],
    emcee_settings: dict[str, Any],
    dynesty_settings: dict[str, Any],
    seed: int,
) -> pd.DataFrame:
    rows = _period_radius(Population(model, survey, steam), emcee_settings, seed)
    sample, batch = Sample.from_table(planets), dynesty_settings["live_points"] // 8
    names = {
        "rock": "cvm_likelihood",
        "rwg_power": "cvm_mixture_likelihood",
        "h3": "hierarchical_likelihood",
    }
    for key, entry in density_models.items():
        fast, literal = (
            density.build_problem(Mixture(entry | {"engine": engine}, interiors), sample)
            for engine in ("fast", "literal")
        )
        points = fast.prior_transform(stream(seed, key).random((batch, len(fast.priors))))
        has_literal = entry["likelihood"] == "cvm"
        literal_s = _per_point(literal.log_likelihood, points, 1) if has_literal else np.nan
        rows += _likelihood_rows(names[key], fast.log_likelihood, literal_s, points, batch)

    def whole_fit_s(engine: str) -> float:
        entry = density_models["rock"] | {"engine": engine}
        return _timed(
            partial(density.fit, planets, interiors, "rock", entry, dynesty_settings, seed)
        )[0]

    rows.append(("density_fit", whole_fit_s("fast"), whole_fit_s("literal")))
    table = pd.DataFrame(rows, columns=["name", "ours_s", "baseline_s"])
    return table.assign(ratio=table["baseline_s"] / table["ours_s"])
