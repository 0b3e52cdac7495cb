"""An emcee proposal that follows Hamiltonian trajectories on a surrogate (Rasmussen 2003)."""

import numpy as np

from smallworlds.inference.surrogate import Surrogate, spread_of
from smallworlds.physics import Array

DURATION = 2.2  # over the quarter period after which a Gaussian's draw is independent
LEAPFROG_STEPS = (5, 7, 10, 14, 20, 28, 40)
SURROGATE_ACCEPTANCE = 0.85


class Trajectories:
    """For `emcee.moves.MHMove`, in probit coordinates z, where the prior is a unit normal.

    A leapfrog path is reversible and keeps volume under any force. With the change in kinetic
    energy as its Hastings factor, the chain is exact however poor the surrogate.
    """

    def __init__(self, surrogate: Surrogate, typical: Array, random: np.random.RandomState) -> None:
        """`typical` are draws of z. The step is the longest that follows the surrogate well."""
        self.surrogate, self.factor = surrogate, spread_of(typical)
        start = typical[random.randint(len(typical), size=100)]
        for steps in LEAPFROG_STEPS:
            self.steps = steps
            end, hastings = self(start, random)
            gain = self.ln_posterior(end) - self.ln_posterior(start) + hastings
            if np.exp(np.minimum(gain, 0)).mean() > SURROGATE_ACCEPTANCE:
                break

    def ln_posterior(self, z: Array) -> Array:
        return self.surrogate(z) - 0.5 * (z**2).sum(axis=1)

    def _force(self, z: Array) -> Array:
        return (self.surrogate.gradient(z) - z) @ self.factor

    def __call__(self, current: Array, random: np.random.RandomState) -> tuple[Array, Array]:
        # Mixed lengths let a walker leave a place where the surrogate or a long step fails.
        level = random.random((len(current), 1))
        step = (
            DURATION
            / self.steps
            * np.interp(level, [0, 0.03, 0.25, 0.3, 1], [0.02, 0.1, 0.35, 0.7, 1.2])
        )
        z, initial = current, random.standard_normal(current.shape)
        momentum = initial + step / 2 * self._force(z)
        for count in range(1, self.steps + 1):
            z = z + step * (momentum @ self.factor.T)
            momentum = momentum + step / (1 + (count == self.steps)) * self._force(z)
        return z, 0.5 * (initial**2 - momentum**2).sum(axis=1)
