"""The core fraction that a run would quote, by a sampler that is quick on small samples."""

from collections.abc import Iterable, Mapping

import numpy as np

from smallworlds.data.sample import Sample
from smallworlds.inference.density_fit import DensityFit
from smallworlds.inference.importance import sample_importance
from smallworlds.inference.specs import Dynesty
from smallworlds.interiors.interior import Interior
from smallworlds.likelihoods.of_sample import samples_likelihood
from smallworlds.population.specs import DensityModel

MIN_PLANETS = 3


def quick_fits(
    sample: Sample,
    models: Iterable[DensityModel],
    interiors: Mapping[str, Interior],
    sampler: Dynesty,
    rng: np.random.Generator,
) -> list[DensityFit]:
    """The likelihoods, priors and checks are a run's own. A test compares the two samplers."""
    fits = []
    for model in models:
        likelihood = samples_likelihood(model, interiors, [sample])
        found = sample_importance(likelihood.log_likelihood, likelihood.population.parameters, rng)
        fits.append(DensityFit.from_posterior(found, likelihood, "check", sampler, 0))
    return fits
