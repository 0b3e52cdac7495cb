"""Finds the narrow posterior of a large sample, which draws from the prior would miss."""

from collections.abc import Callable

import numpy as np
from scipy.special import ndtr

from smallworlds.inference.warm_up import Cloud
from smallworlds.physics import Array
from smallworlds.population.priors import Normal, Parameters

SETTLED_MOVES = 12


def annealed_points(
    log_likelihood: Callable[[Array], Array], parameters: Parameters, rng: np.random.Generator
) -> Array:
    """In probit coordinates, as a start for importance sampling."""

    def in_probit(probit: Array) -> Array:
        return log_likelihood(parameters.from_unit(ndtr(probit)))

    cloud = Cloud(in_probit, np.array([isinstance(x.prior, Normal) for x in parameters]), rng)
    while len(cloud.settled) < SETTLED_MOVES:
        cloud.advance(in_probit)
    return cloud.typical
