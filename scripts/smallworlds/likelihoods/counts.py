"""What the two survey likelihoods share: detections counted in cells, and their check."""

from abc import abstractmethod
from typing import NamedTuple

import numpy as np
from scipy.special import xlogy

from smallworlds.likelihoods.likelihood import FLOOR, Likelihood
from smallworlds.physics import Array

REPLICATES_PER_DRAW = 5


class Replicated(NamedTuple):
    """`p_value` is the share of replicated surveys that fit the model worse than the real one."""

    ln_edges: Array
    observed: Array
    replicated: Array
    p_value: float


def _deviance(counts: Array, expected: Array) -> Array:
    return 2 * (xlogy(counts, counts / (expected + FLOOR)) - counts + expected).sum(axis=-1)


class CountsLikelihood(Likelihood):
    """`counts` holds the detections in each cell of ln P and measured ln R."""

    counts: Array
    period_edges: Array
    radius_edges: Array

    @abstractmethod
    def expected_counts(self, points: Array) -> Array:
        """As (points, periods, radii)."""

    def expected_in_batches(self, points: Array) -> Array:
        batches = np.array_split(points, -(-len(points) // 40))
        return np.concatenate([self.expected_counts(batch) for batch in batches])

    def replicate(self, points: Array, rng: np.random.Generator) -> dict[str, Replicated]:
        """Surveys drawn from the posterior predictive, counted in period and in radius."""
        bins, found = self.population.spec.cells, {}
        grid = self.expected_in_batches(points)
        for axis, other, edges in (
            ("period", -1, self.period_edges),
            ("radius", -2, self.radius_edges),
        ):
            expected = grid.sum(axis=other).reshape(len(points), bins, -1).sum(axis=2)
            expected = np.tile(expected, (REPLICATES_PER_DRAW, 1))
            observed = self.counts.sum(axis=other).reshape(bins, -1).sum(axis=1)
            replicated = rng.poisson(expected)
            worse = _deviance(replicated, expected) >= _deviance(observed, expected)
            ln_edges = np.linspace(edges[0], edges[-1], bins + 1)
            found[axis] = Replicated(ln_edges, observed, replicated, float(worse.mean()))
        return found

    def checks(self, points: Array, rng: np.random.Generator) -> dict[str, float]:
        return {f"p_{axis}": found.p_value for axis, found in self.replicate(points, rng).items()}
