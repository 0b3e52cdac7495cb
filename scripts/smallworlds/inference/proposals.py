"""An emcee proposal fitted to the warm-up chain."""

from math import lgamma

import numpy as np

from smallworlds.physics import Array
from smallworlds.quadrature import normalised_exp

DEGREES_OF_FREEDOM = 6
EXPECTATION_MAXIMISATION_STEPS = 30
NEGLIGIBLE_SHARE = 1e-3


class FittedProposal:
    """Independent draws from a mixture of Student-t laws, for `emcee.moves.MHMove`.

    A walker can cross the whole posterior in one step. The Hastings factor keeps the chain
    exact however poor the fit, and the heavy tails let stray walkers come home.
    """

    def __init__(self, points: Array, components: int) -> None:
        scaled = (points - points.mean(axis=0)) / points.std(axis=0)
        leading = scaled @ np.linalg.svd(scaled, full_matrices=False)[2][0]
        group = np.argsort(np.argsort(leading)) * components // len(points)
        share = np.eye(components)[group].T
        for _ in range(EXPECTATION_MAXIMISATION_STEPS):
            self._maximise(points, share)
            share = normalised_exp(self._log_terms(points).T).T  # each point's responsibilities
        # The symmetric roots, which unlike Cholesky's do not turn the axes.
        left, scales, _ = np.linalg.svd(self.factors)
        self.roots, self.inverse_roots = (
            (left * x[:, None]) @ left.transpose(0, 2, 1) for x in (scales, 1 / scales)
        )

    def _maximise(self, points: Array, share: Array) -> None:
        """Each component's weight, mean and covariance, from the points that it accounts for."""
        counts, pseudo = share.sum(axis=1) + 1e-9, 2 * points.shape[1]
        self.weights = (counts + pseudo) / (counts + pseudo).sum()
        self.means = share @ points / counts[:, None]
        scatter = np.empty((len(share), points.shape[1], points.shape[1]))
        for k, own in enumerate(share):
            offsets = points[own > NEGLIGIBLE_SHARE] - self.means[k]
            scatter[k] = (offsets.T * own[own > NEGLIGIBLE_SHARE]) @ offsets
        # A few pseudo-points of the pooled covariance keep small components from collapsing.
        pooled = scatter.sum(axis=0) / len(points) + np.diag(1e-6 * points.var(axis=0))
        covariance = (scatter + pseudo * pooled) / (counts + pseudo)[:, None, None]
        self.factors = np.linalg.cholesky(covariance)
        self.whiten = np.linalg.inv(self.factors).transpose(0, 2, 1).copy()
        self.log_scale = np.log(self.weights) + np.linalg.slogdet(self.whiten)[1]

    def _log_terms(self, points: Array) -> Array:
        offsets = points @ self.whiten
        offsets -= self.means[:, None] @ self.whiten
        distance = np.einsum("kij,kij->ki", offsets, offsets)
        power = (DEGREES_OF_FREEDOM + points.shape[1]) / 2
        return self.log_scale[:, None] - power * np.log1p(distance / DEGREES_OF_FREEDOM)

    def log_density(self, points: Array) -> Array:
        size, half = points.shape[1], DEGREES_OF_FREEDOM / 2
        constant = lgamma(half + size / 2) - lgamma(half) - size / 2 * np.log(2 * half * np.pi)
        return np.logaddexp.reduce(self._log_terms(points)) + constant

    def draw(self, count: int, random: np.random.RandomState) -> Array:
        chosen = random.choice(len(self.weights), count, p=self.weights)
        normal = random.standard_normal((count, self.means.shape[1], 1))
        stretch = np.sqrt(DEGREES_OF_FREEDOM / random.chisquare(DEGREES_OF_FREEDOM, (count, 1)))
        return self.means[chosen] + (self.factors[chosen] @ normal)[..., 0] * stretch

    def __call__(self, current: Array, random: np.random.RandomState) -> tuple[Array, Array]:
        proposed = self.draw(len(current), random)
        before, after = self.log_density(np.vstack([current, proposed])).reshape(2, -1)
        return proposed, before - after

    def jump(self, current: Array, random: np.random.RandomState) -> tuple[Array, Array]:
        """Takes each point to the like place in another component.

            z' = μ_b + Σ_b^½ Σ_a^-½ (z - μ_a)

        a is drawn by its responsibility for z and b by its weight, so the Hastings factor is that
        of an independent draw. But what two modes share is kept, so more jumps are accepted.
        """
        terms = self._log_terms(current)
        origin = np.argmax(terms + random.gumbel(size=terms.shape), axis=0)
        target = random.choice(len(self.weights), len(current), p=self.weights)
        offsets = self.inverse_roots[origin] @ (current - self.means[origin])[..., None]
        proposed = self.means[target] + (self.roots[target] @ offsets)[..., 0]
        return proposed, np.logaddexp.reduce(terms) - np.logaddexp.reduce(self._log_terms(proposed))
