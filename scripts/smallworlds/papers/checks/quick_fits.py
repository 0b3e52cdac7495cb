"""The core fraction that a run would quote, for checks that need hundreds of fits."""

from collections.abc import Iterable, Mapping

import numpy as np

from smallworlds.data.sample import Sample
from smallworlds.inference.density_fit import DensityFit
from smallworlds.inference.specs import Dynesty
from smallworlds.interiors.interior import Interior
from smallworlds.likelihoods.of_sample import samples_likelihood
from smallworlds.population.specs import DensityModel

MIN_PLANETS = 3
LIVE_POINTS = 125


def quick_fits(
    sample: Sample,
    models: Iterable[DensityModel],
    interiors: Mapping[str, Interior],
    sampler: Dynesty,
    rng: np.random.Generator,
) -> list[DensityFit]:
    """A run's own fits, but to 1,000 effective samples."""
    sampler, seed = sampler.replace(live_points=LIVE_POINTS), int(rng.integers(2**32))
    likelihoods = (samples_likelihood(model, interiors, [sample]) for model in models)
    return [DensityFit.of(likelihood, "check", sampler, seed) for likelihood in likelihoods]
