"""An emcee proposal fitted to the warm-up chain."""

from math import lgamma

import numpy as np

from smallworlds.physics import Array
from smallworlds.quadrature import normalised_exp

DEGREES_OF_FREEDOM = 6
EXPECTATION_MAXIMISATION_STEPS = 30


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
        # Both steps are linear in each point's products [x, 1] [x, 1]ᵀ, which are taken once.
        self.centre, floor = points.mean(axis=0), np.diag(1e-6 * points.var(axis=0))
        x = np.column_stack([points - self.centre, np.ones(len(points))])
        products = (x[:, None] * x[..., None]).reshape(len(x), -1)
        for _ in range(EXPECTATION_MAXIMISATION_STEPS):
            self._maximise((share @ products).reshape(components, x.shape[1], -1), floor)
            forms = (self.whiten @ self.whiten.mT).reshape(components, -1)
            share = normalised_exp(self._student(forms @ products.T).T).T  # responsibilities
        # The symmetric roots, which unlike Cholesky's do not turn the axes.
        left, scales, _ = np.linalg.svd(self.factors)
        self.roots, self.inverse_roots = (
            (left * x[:, None]) @ left.transpose(0, 2, 1) for x in (scales, 1 / scales)
        )

    def _maximise(self, moments: Array, floor: Array) -> None:
        """Each component's weight, mean and covariance, from its share of the points' products."""
        counts, pseudo = moments[:, -1, -1] + 1e-9, 2 * len(floor)
        self.weights = (counts + pseudo) / (counts + pseudo).sum()
        means = moments[:, -1:, :-1] / counts[:, None, None]
        scatter = moments[:, :-1, :-1] - counts[:, None, None] * means.mT * means
        # A few pseudo-points of the pooled covariance keep small components from collapsing.
        pooled = scatter.sum(axis=0) / counts.sum() + floor
        covariance = (scatter + pseudo * pooled) / (counts + pseudo)[:, None, None]
        self.means, self.factors = self.centre + means[:, 0], np.linalg.cholesky(covariance)
        inverse = np.linalg.inv(self.factors).mT
        self.whiten = np.concatenate([inverse, -means @ inverse], axis=1)  # takes [x, 1]
        self.log_scale = np.log(self.weights) + np.linalg.slogdet(inverse)[1]

    def _student(self, distance: Array) -> Array:
        """ln of each component's term, up to a constant, from squared Mahalanobis distances."""
        power = (DEGREES_OF_FREEDOM + len(self.centre)) / 2
        return self.log_scale[:, None] - power * np.log(1 + distance / DEGREES_OF_FREEDOM)

    def _log_terms(self, points: Array) -> Array:
        offsets = self.whiten.mT @ np.vstack([(points - self.centre).T, np.ones(len(points))])
        return self._student(np.einsum("kji,kji->ki", offsets, offsets))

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
