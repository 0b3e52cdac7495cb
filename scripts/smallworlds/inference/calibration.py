"""Errors that come from resampling the planets, not from the arbitrary sharpness τ.

A resampled data set only changes how often each planet counts. The model CDF at each planet is
known on a fixed set of parameter points, so a replicate's posterior is a re-weighting of them.
"""

from dataclasses import dataclass

import numpy as np

from smallworlds.data.sample import Sample
from smallworlds.inference.posterior import Posterior
from smallworlds.likelihoods.cvm import ModelCdf
from smallworlds.physics import Array
from smallworlds.population.mixture import DensityPopulation
from smallworlds.population.priors import Parameters
from smallworlds.quadrature import midpoints, normalised_exp

MAX_POINTS = 8000
MAX_GROUPS = 1000
CHUNK = 500


@dataclass
class Nodes:
    """Parameter points that cover the prior, each with the log of its share of it."""

    points: Array
    ln_prior_mass: Array


def grid_nodes(parameters: Parameters, *counts: int) -> Nodes:
    """Direct quadrature, for two or three parameters."""
    axes = [midpoints(np.linspace(0, 1, count + 1)) for count in counts]
    cube = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, len(counts))
    return Nodes(parameters.from_unit(cube), np.full(len(cube), -np.log(len(cube))))


def rocky_nodes(parameters: Parameters) -> Nodes:
    return grid_nodes(parameters, 200, 12)


def nested_nodes(posterior: Posterior, most: int | None = None) -> Nodes:
    """A nested run's discarded points: they cover the prior, most densely near the peak."""
    assert posterior.nested
    points, _, ln_prior_mass = posterior.nested
    stride = -(-len(points) // most) if most else 1
    return Nodes(points[::stride], ln_prior_mass[::stride] + np.log(stride))


class Reweighting:
    def __init__(self, population: DensityPopulation, sample: Sample, nodes: Nodes) -> None:
        self.population, self.sample, self.nodes = population, sample, nodes
        self.model = population.spec
        model_cdf = ModelCdf(population, sample)
        # Among many planets, neighbours have all but the same F, and so share one.
        planets = len(sample.ratio)
        self.firsts = np.linspace(0, planets, min(planets, MAX_GROUPS), endpoint=False).astype(int)
        sizes = np.diff(self.firsts, append=planets)
        self.matrix = np.add.reduceat(model_cdf.matrix(sample.ratio), self.firsts) / sizes[:, None]
        self.cell_weights = model_cdf.cell_probabilities(nodes.points)

    def posteriors(self, counts: Array) -> Array:
        """Weights on the nodes, (replicates, nodes), given how often each planet counts."""
        size, draws = counts.sum(axis=1, keepdims=True), self.model.draws
        # Σ_i c_i (F_i - t_i)² = Σ_i c_i F_i² - 2 c_i t_i F_i + constant, with t the data's CDF.
        data_cdf = (np.cumsum(counts, axis=1) - counts / 2) / size
        counts, cross_term = np.add.reduceat([counts, 2 * counts * data_cdf], self.firsts, axis=2)
        statistic = np.empty((len(counts), len(self.cell_weights)))
        for start in range(0, statistic.shape[1], CHUNK):
            cdf = self.matrix @ self.cell_weights[start : start + CHUNK].T
            statistic[:, start : start + CHUNK] = counts @ cdf**2 - cross_term @ cdf
        statistic *= -(draws - 1) / (size + draws) / self.model.tau
        return normalised_exp(statistic + self.nodes.ln_prior_mass)

    def plain(self) -> Array:
        """The paper's pseudo-posterior."""
        return self.posteriors(np.ones((1, len(self.sample.ratio))))[0]

    def calibrated(self, resamples: int, rng: np.random.Generator) -> Array:
        """The mean posterior over data sets drawn, whole systems at a time, from the sample.

        Averaging posteriors, not their medians, keeps an unconstrained parameter wide.
        """
        systems = self.sample.systems
        total = np.zeros(len(self.cell_weights))
        for batch in np.array_split(np.arange(resamples), -(-resamples // CHUNK)):
            drawn = rng.multinomial(systems, np.full(systems, 1 / systems), len(batch))
            total += self.posteriors(drawn[:, self.sample.system].astype(float)).sum(axis=0)
        return total / resamples

    def permutation_p(self, group: np.ndarray, shuffles: int, rng: np.random.Generator) -> float:
        """How often shuffled systems part the first parameter as far as `group` does."""
        label = np.zeros(self.sample.systems)
        label[self.sample.system[group]] = 1

        def gaps(labels: Array) -> Array:
            member = labels[:, self.sample.system]
            difference = self.posteriors(member) - self.posteriors(1 - member)
            return np.abs(difference @ self.nodes.points[:, 0])

        observed, as_large = gaps(label[None])[0], 0
        for batch in np.array_split(np.arange(shuffles), -(-shuffles // CHUNK)):
            shuffled = rng.permuted(np.tile(label, (len(batch), 1)), axis=1)
            as_large += int(np.sum(gaps(shuffled) >= observed - 1e-12))
        return (as_large + 1) / (shuffles + 1)
