"""Adaptive importance sampling, which gives a posterior and its evidence in few calls."""

from collections.abc import Callable

import numpy as np
from scipy.special import logsumexp, ndtr

from smallworlds.errors import NotConverged
from smallworlds.inference.modes import find_modes
from smallworlds.inference.posterior import NestedRun, Posterior
from smallworlds.inference.proposals import FittedProposal
from smallworlds.physics import Array
from smallworlds.population.priors import Parameters
from smallworlds.quadrature import effective_size, normalised_exp, resampled

BATCH = 3000
FITTED_POINTS, COMPONENTS = 1500, 4
MAX_ROUNDS = 30
MIN_EFFECTIVE_SAMPLES = 1000
# The weights cannot tell of mass that no proposal reached. On the hardest simulated sample, ln Z
# scatters by this much between seeds, and by five times what the weights say.
UNSEEN_SHARE = 0.05


def _tempered(ln_weights: Array, fewest: float) -> Array:
    """Flattened until enough points carry weight for a proposal to be fitted to them."""
    while effective_size(weights := normalised_exp(ln_weights)) < fewest:
        ln_weights = 0.7 * ln_weights
    return weights


def sample_importance(
    log_likelihood: Callable[[Array], Array],
    parameters: Parameters,
    rng: np.random.Generator,
    effective_samples: float = MIN_EFFECTIVE_SAMPLES,
    starts: Array | None = None,
) -> Posterior:
    """Draws from the prior, and then from Student-t mixtures fitted to the weighted points.

    It works in probit coordinates, where the prior is a unit normal. Each point is weighted
    against the mean of all proposals so far (Cornuet et al. 2012), which includes the prior.
    If there are `starts`, each mode that a climb from them finds first gets a proposal of its own.
    """
    size, random = len(parameters), np.random.RandomState(rng.integers(2**32))

    def ln_posterior(z: Array) -> Array:
        return log_likelihood(parameters.from_unit(ndtr(z))) - 0.5 * (z**2).sum(axis=1)

    modes = [] if starts is None else find_modes(ln_posterior, starts)
    probit = rng.standard_normal((BATCH, size))
    ln_likelihood, ln_proposed, proposals = np.empty(0), np.empty(0), list[FittedProposal]()
    for _ in range(int(MAX_ROUNDS * np.sqrt(max(effective_samples / MIN_EFFECTIVE_SAMPLES, 1)))):
        fresh = probit[len(ln_likelihood) :]
        ln_likelihood = np.r_[ln_likelihood, log_likelihood(parameters.from_unit(ndtr(fresh)))]
        ln_prior = -0.5 * (probit**2).sum(axis=1) - size / 2 * np.log(2 * np.pi)
        terms = [ln_prior[-BATCH:], *(q.log_density(fresh) for q in proposals)]
        ln_proposed = np.r_[ln_proposed, np.logaddexp.reduce(terms)]
        ln_prior_mass = ln_prior - ln_proposed - np.log(BATCH)
        weights = normalised_exp(ln_weights := ln_likelihood + ln_prior_mass)
        if (effective := effective_size(weights)) >= effective_samples and not modes:
            points = parameters.from_unit(ndtr(probit))
            draws = rng.permutation(points[resampled(weights, int(2 * effective), rng)])
            error = np.sqrt(1 / effective - 1 / len(points) + UNSEEN_SHARE**2)
            return Posterior(
                parameters=parameters,
                draws=dict(zip(parameters.names, draws.T[:, None], strict=True)),
                diagnostics={"calls": len(points), "effective_samples": effective}
                | {"ln_z": float(logsumexp(ln_weights)), "ln_z_err": error},
                nested=NestedRun(points, ln_likelihood, ln_prior_mass),
            )
        if modes:
            proposals.append(FittedProposal(rng.multivariate_normal(*modes.pop(), 1000), 1))
        else:
            chosen = rng.choice(probit, FITTED_POINTS, p=_tempered(ln_weights, 20 * size))
            proposals.append(FittedProposal(chosen, COMPONENTS))
        ln_proposed = np.logaddexp(ln_proposed, proposals[-1].log_density(probit))
        probit = np.vstack([probit, proposals[-1].draw(BATCH, random)])
    raise NotConverged(f"Importance sampling reached only {effective:.0f} effective samples.")
