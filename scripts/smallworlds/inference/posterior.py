"""What a sampler returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from smallworlds.physics import Array
from smallworlds.population.priors import Parameters


class NestedRun(NamedTuple):
    """The sampler's points, which cover the prior, each with the log of its share of it."""

    points: Array
    ln_likelihood: Array
    ln_prior_mass: Array


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Posterior:
    """Equally weighted `draws` of each quantity, as (chain, draw) arrays."""

    parameters: Parameters
    draws: Mapping[str, Array]
    diagnostics: Mapping[str, float]
    nested: NestedRun | None = None

    def flat(self, name: str) -> Array:
        """One quantity's draws from all chains."""
        return self.draws[name].ravel()

    def points(self, count: int | None = None) -> Array:
        """All draws of the free parameters, or so many evenly spread, as (draws, parameters)."""
        points = np.column_stack([self.flat(name) for name in self.parameters.names])
        return points[np.linspace(0, len(points) - 1, count).astype(int)] if count else points

    def median(self) -> Array:
        """Of each free parameter."""
        return np.median(self.points(), axis=0)
