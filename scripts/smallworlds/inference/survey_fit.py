"""Fits one period-radius model to one survey."""

from typing import Any

import numpy as np

from smallworlds.data.surveys.survey import Survey
from smallworlds.inference.checkpoint import Checkpoint
from smallworlds.inference.ensemble import sample_ensemble
from smallworlds.inference.posterior import Posterior
from smallworlds.interiors.interpolator import Interior
from smallworlds.interiors.steam import SteamRadii
from smallworlds.likelihoods.kde_poisson import FastPublished, LiteralPublished, PublishedRecipe
from smallworlds.likelihoods.poisson import CorrectedRecipe
from smallworlds.population.population import Population
from smallworlds.seeds import stream

POINTWISE_DRAWS = 2000


def build_recipe(population: Population, seed: int = 0) -> PublishedRecipe | CorrectedRecipe:
    if population.model["recipe"] == "corrected":
        return CorrectedRecipe(population)
    if population.model["engine"] == "literal":
        return LiteralPublished(population, seed)
    return FastPublished(population)


def fit(
    survey: Survey,
    steam: SteamRadii,
    name: str,
    model: dict[str, Any],
    sampler: dict[str, Any],
    seed: int,
    gas: Interior | None = None,
    checkpoint: Checkpoint | None = None,
) -> Posterior:
    population = Population(model, survey, steam, gas)
    recipe = build_recipe(population, seed)
    posterior = sample_ensemble(
        recipe.log_likelihood, model["priors"], sampler, stream(seed, name), checkpoint
    )
    shape = posterior.draws["f_star"].shape
    every = posterior.thinned(shape[0] * shape[1])
    shares = np.concatenate(
        [population.component_shares(x) for x in np.array_split(every, 1 + len(every) // 1000)]
    )
    posterior.draws["r_f"] = shares[:, 0].reshape(shape)

    batches = np.array_split(posterior.thinned(POINTWISE_DRAWS), 125)
    pointwise = np.concatenate([recipe.pointwise(batch) for batch in batches])
    posterior.groups["log_likelihood"] = {"counts": pointwise[None].astype(np.float32)}

    median = posterior.median()
    planets = population.draw(median, 50_000, stream(seed, name, "extrapolation"))
    water = planets.kind == 1
    beyond = steam.extrapolated(planets.mass_me, planets.composition, planets.teq_k)[water]
    posterior.meta["diagnostics"]["extrapolated_water_share"] = float(beyond.mean())
    posterior.meta |= {"model": model, "sampler": sampler, "seed": seed}
    return posterior
