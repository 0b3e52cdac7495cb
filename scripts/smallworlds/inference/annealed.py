"""The posterior and the evidence of a large sample, whose every likelihood call is dear.

A nested run needs about a million calls, and more as the posterior narrows. Annealing finds the
posterior in some ten thousand, and importance sampling from there gives as many effective samples.
"""

from collections.abc import Callable

import numpy as np
from scipy.special import ndtr

from smallworlds.inference.importance import sample_importance
from smallworlds.inference.posterior import Posterior
from smallworlds.inference.specs import Dynesty
from smallworlds.inference.warm_up import Cloud
from smallworlds.physics import Array
from smallworlds.population.priors import Normal, Parameters

SETTLED_MOVES = 12
EFFECTIVE_SAMPLES_PER_LIVE_POINT = 8  # a nested run gives 5 to 8


def sample_annealed(
    log_likelihood: Callable[[Array], Array],
    parameters: Parameters,
    settings: Dynesty,
    rng: np.random.Generator,
) -> Posterior:
    def in_probit(probit: Array) -> Array:
        return log_likelihood(parameters.from_unit(ndtr(probit)))

    cloud = Cloud(in_probit, np.array([isinstance(x.prior, Normal) for x in parameters]), rng)
    while len(cloud.settled) < SETTLED_MOVES:
        cloud.advance(in_probit)
    effective = EFFECTIVE_SAMPLES_PER_LIVE_POINT * settings.live_points
    return sample_importance(log_likelihood, parameters, rng, effective, cloud.typical)
