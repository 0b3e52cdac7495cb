"""Carries a cloud of points from the prior to the posterior, and learns ln L on the way.

It is population annealing (Hukushima & Iba 2003): the cloud follows p(θ) L^β as β rises to 1, so
each mode keeps points in proportion to its mass. None of them enters a result.
"""

import logging
from collections.abc import Callable

import numpy as np
from scipy.optimize import brentq

from smallworlds.errors import UserError
from smallworlds.inference.surrogate import Surrogate
from smallworlds.inference.trajectories import Trajectories
from smallworlds.physics import Array
from smallworlds.quadrature import effective_size, normalised_exp, resampled

log = logging.getLogger(__name__)

POINTS_PER_PARAMETER, FEWEST_POINTS = 14, 256
EFFECTIVE_SHARE = 0.5  # of the cloud, after each rise in β
MOVES = 3
TRAINING_POINTS = 60_000
TRAINING_STEPS_PER_PARAMETER = 5
BATCH = 64

LnLikelihood = Callable[[Array], Array]


class Cloud:
    """Its points `z` are in probit coordinates, where the prior is a unit normal."""

    def __init__(
        self, ln_likelihood: LnLikelihood, normal: Array, rng: np.random.Generator
    ) -> None:
        self.rng, self.random = rng, np.random.RandomState(rng.integers(2**32))
        self.size = max(POINTS_PER_PARAMETER * len(normal), FEWEST_POINTS) // BATCH * BATCH
        self.beta, self.acceptance = 0.0, 0.0
        self.settled: list[Array] = []  # the cloud after each move at β = 1
        self.surrogate = Surrogate(normal, rng)
        self.tried: list[tuple[Array, Array]] = []
        self.z = rng.standard_normal((3 * self.size, len(normal)))
        self.values = self._evaluate(ln_likelihood, self.z)
        possible = np.isfinite(self.values)
        if not possible.any():
            raise UserError("The model is impossible wherever its priors were tried. Check them.")
        if self.values.min() == self.values.max():
            raise UserError("The likelihood is flat over the prior: there is nothing to fit.")
        self.z, self.values = self.z[possible], self.values[possible]

    def _evaluate(self, ln_likelihood: LnLikelihood, z: Array) -> Array:
        values = np.concatenate([ln_likelihood(z[k : k + BATCH]) for k in range(0, len(z), BATCH)])
        self.tried.append((z.astype(np.float32), values))
        return values

    def _cool(self) -> None:
        def surplus(rise: float) -> float:
            weights = normalised_exp(rise * self.values)
            return effective_size(weights) - EFFECTIVE_SHARE * len(self.z)

        left = 1 - self.beta
        rise = left if surplus(left) > 0 else brentq(surplus, 0, left, xtol=1e-300, rtol=1e-3)
        chosen = resampled(normalised_exp(rise * self.values), self.size, self.rng)
        self.z, self.values = self.z[chosen], self.values[chosen]
        self.beta = 1.0 if rise == left else self.beta + rise

    def learn(self, typical: Array, effort: float) -> Trajectories:
        """Trains the surrogate on the points `tried`."""
        z, values = (
            np.concatenate(part)[-TRAINING_POINTS:] for part in zip(*self.tried, strict=True)
        )
        self.tried = [(z, values)]
        # Points far below the posterior's would waste the network, but those just below fence it.
        targets = self.beta * (values - np.median(self.values))
        near = targets > -z.shape[1] / 2 - 5
        steps = int(effort * TRAINING_STEPS_PER_PARAMETER * z.shape[1])
        self.surrogate.train(z[near], targets[near], typical, steps, self.rng)
        return Trajectories(self.surrogate, typical, self.random)

    def _try(self, ln_likelihood: LnLikelihood, z: Array, hastings: Array | float) -> float:
        values = self._evaluate(ln_likelihood, z)
        gain = self.beta * (values - self.values) + 0.5 * (self.z**2 - z**2).sum(axis=1) + hastings
        moved = np.log(self.rng.random(self.size)) < gain
        self.z[moved], self.values[moved] = z[moved], values[moved]
        return float(moved.mean())

    @property
    def typical(self) -> Array:
        return np.vstack([*self.settled[len(self.settled) // 2 :], self.z])

    def advance(self, ln_likelihood: LnLikelihood) -> None:
        """Raises β if it is below 1, and moves every point a few times."""
        if self.beta < 1:
            self._cool()
        effort, accepted = 1 + (self.beta == 1), []
        trajectories = self.learn(self.typical, effort)
        for _ in range(effort * MOVES):
            accepted.append(self._try(ln_likelihood, *trajectories(self.z, self.random)))
            self.settled += [self.z.copy()] * (self.beta == 1)
        self.acceptance = float(np.mean(accepted))
        log.info("warm-up: beta = %.3g, %.0f%% accepted", self.beta, 100 * self.acceptance)
