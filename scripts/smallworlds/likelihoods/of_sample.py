"""The likelihood that a density model's section and engine name."""

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import add

from smallworlds.data.sample import Sample
from smallworlds.interiors.interior import Interior
from smallworlds.likelihoods.cvm import FastCvm, LiteralCvm
from smallworlds.likelihoods.likelihood import Likelihood
from smallworlds.likelihoods.mass_radius import MassRadius
from smallworlds.population.mixture import density_population, places_of
from smallworlds.population.specs import DensityModel


def sample_terms(
    spec: DensityModel, interiors: Mapping[str, Interior], samples: Sequence[Sample], seed: int = 0
) -> list[Likelihood]:
    """One for each sample. `seed` serves the literal engine, which draws planets."""
    terms: list[Likelihood] = []
    for sample in samples:
        # A slope needs one pivot mass for all.
        places = places_of(*samples) if spec.slope else places_of(sample)
        population = density_population(spec, interiors, places)
        if spec.likelihood == "hierarchical":
            terms.append(MassRadius(population, sample))
        elif spec.engine == "literal":
            terms.append(LiteralCvm(population, sample, seed))
        else:
            terms.append(FastCvm(population, sample))
    return terms


def samples_likelihood(
    spec: DensityModel, interiors: Mapping[str, Interior], samples: Sequence[Sample], seed: int = 0
) -> Likelihood:
    return reduce(add, sample_terms(spec, interiors, samples, seed))
