"""Adaptive importance sampling, for the checks that fit thousands of small samples."""

from collections.abc import Callable

import numpy as np
from scipy.special import logsumexp, ndtr

from smallworlds.errors import NotConverged
from smallworlds.inference.posterior import Posterior
from smallworlds.inference.proposals import FittedProposal
from smallworlds.physics import Array
from smallworlds.population.priors import Parameters
from smallworlds.quadrature import normalised_exp

BATCH = 3000
MAX_ROUNDS = 30
MIN_EFFECTIVE_SAMPLES = 1000


def _tempered(ln_weights: Array, fewest: float) -> Array:
    """Flattened until enough points carry weight for a proposal to be fitted to them."""
    while 1 / np.sum((weights := normalised_exp(ln_weights)) ** 2) < fewest:
        ln_weights = 0.7 * ln_weights
    return weights


def sample_importance(
    log_likelihood: Callable[[Array], Array], parameters: Parameters, rng: np.random.Generator
) -> Posterior:
    """Draws from the prior, and then from Student-t mixtures fitted to the weighted points.

    It works in probit coordinates, where the prior is a unit normal. Each point is weighted
    against the mean of all proposals so far (Cornuet et al. 2012), which includes the prior.
    """
    size, random = len(parameters), np.random.RandomState(rng.integers(2**32))
    probit = rng.standard_normal((BATCH, size))
    ln_likelihood, proposals = np.empty(0), list[FittedProposal]()
    for _ in range(MAX_ROUNDS):
        fresh = parameters.from_unit(ndtr(probit[len(ln_likelihood) :]))
        ln_likelihood = np.r_[ln_likelihood, log_likelihood(fresh)]
        ln_prior = -0.5 * (probit**2).sum(axis=1) - size / 2 * np.log(2 * np.pi)
        ln_proposed = np.logaddexp.reduce([ln_prior, *(q.log_density(probit) for q in proposals)])
        ln_weights = ln_likelihood + ln_prior - ln_proposed - np.log(BATCH)
        weights = normalised_exp(ln_weights)
        if (effective := 1 / np.sum(weights**2)) >= MIN_EFFECTIVE_SAMPLES:
            draws = parameters.from_unit(ndtr(rng.choice(probit, 4000, p=weights)))
            return Posterior(
                parameters=parameters,
                draws=dict(zip(parameters.names, draws.T[:, None], strict=True)),
                diagnostics={"effective_samples": effective, "ln_z": logsumexp(ln_weights)},
            )
        chosen = rng.choice(probit, 1000, p=_tempered(ln_weights, 20 * size))
        proposals.append(FittedProposal(chosen, components=3))
        probit = np.vstack([probit, proposals[-1].draw(BATCH, random)])
    raise NotConverged(f"Importance sampling reached only {effective:.0f} effective samples.")
