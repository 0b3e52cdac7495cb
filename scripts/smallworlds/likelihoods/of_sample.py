"""The likelihood that a density model's section and engine name."""

from smallworlds.data.sample import Sample
from smallworlds.likelihoods.cvm import FastCvm, LiteralCvm
from smallworlds.likelihoods.likelihood import Likelihood
from smallworlds.likelihoods.mass_radius import MassRadius
from smallworlds.population.mixture import DensityPopulation


def sample_likelihood(population: DensityPopulation, sample: Sample, seed: int = 0) -> Likelihood:
    """`seed` serves the literal engine, which draws planets."""
    if population.spec.likelihood == "hierarchical":
        return MassRadius(population, sample)
    if population.spec.engine == "literal":
        return LiteralCvm(population, sample, seed)
    return FastCvm(population, sample)
