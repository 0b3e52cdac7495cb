"""An emcee proposal that is a short chain on the surrogate's posterior (Liu 2001)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from smallworlds.physics import Array

Proposal = Callable[[Array, np.random.RandomState], tuple[Array, Array]]


@dataclass(eq=False)
class Excursion:
    """For `emcee.moves.MHMove`. Each leg is a Metropolis-Hastings step on the surrogate's p̃.

    In a shuffled order they are reversible for p̃, so the Hastings factor is p̃(z) / p̃(z').
    Many jumps between modes can so be tried for one call of the true likelihood.
    """

    ln_posterior: Callable[[Array], Array]
    legs: Sequence[Proposal]

    def __call__(self, current: Array, random: np.random.RandomState) -> tuple[Array, Array]:
        z, start = current, self.ln_posterior(current)
        value = start
        for leg in random.permutation(len(self.legs)):
            proposed, hastings = self.legs[leg](z, random)
            found = self.ln_posterior(proposed)
            moved = np.log(random.random(len(z))) < found - value + hastings
            z, value = np.where(moved[:, None], proposed, z), np.where(moved, found, value)
        return z, start - value
