"""Runs dynesty to its stopping rule, or fails."""

import logging
import math
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import dynesty
import numpy as np
from dynesty.utils import resample_equal

from smallworlds.errors import NotConverged
from smallworlds.inference.batched_walks import BatchedWalks
from smallworlds.inference.checkpoint import Checkpoint
from smallworlds.inference.posterior import NestedRun, Posterior
from smallworlds.inference.specs import Dynesty
from smallworlds.physics import Array
from smallworlds.population.priors import Parameters
from smallworlds.quadrature import effective_size, normalised_exp

log = logging.getLogger(__name__)

# Ties in a flat likelihood would stall the sampler, so a tilt far too small to matter breaks them.
TIE_BREAK = 1e-7


@dataclass
class _Tilted:
    log_likelihood: Callable[[Array], Array]
    parameters: Parameters

    def __call__(self, points: Array) -> Array:
        position = self.parameters.members[0].prior.cdf(points[:, 0])
        return self.log_likelihood(points) + TIE_BREAK * position


@dataclass
class _OnePoint:
    """The prior and the likelihood as dynesty's own proposals call them."""

    batch_log_likelihood: Callable[[Array], Array]
    parameters: Parameters

    def prior_transform(self, cube: Array) -> Array:
        return self.parameters.from_unit(cube[None])[0]

    def log_likelihood(self, point: Array) -> float:
        return float(self.batch_log_likelihood(point[None])[0])


@contextmanager
def _quick_sums() -> Iterator[None]:
    """dynesty calls SciPy's logsumexp on two numbers in each iteration, half of its time."""
    general = dynesty.utils.logsumexp

    def logsumexp(a: Any, *arguments: Any, **options: Any) -> Any:
        if isinstance(a, list) and len(a) == 2 and not arguments and list(options) == ["b"]:
            first, second = options["b"]
            return a[0] + math.log(first + second * math.exp(a[1] - a[0]))
        return general(a, *arguments, **options)

    dynesty.utils.logsumexp = logsumexp
    try:
        yield
    finally:
        dynesty.utils.logsumexp = general


def _start(
    log_likelihood: Callable[[Array], Array],
    parameters: Parameters,
    live_points: int,
    rng: np.random.Generator,
    batched: bool,
) -> Any:
    cube = rng.random((live_points, len(parameters)))
    points = parameters.from_unit(cube)
    values = np.concatenate([log_likelihood(part) for part in np.array_split(points, 8)])
    options: dict[str, Any] = {}
    if batched:
        options = {
            "bound": "none",
            "sample": BatchedWalks(
                batch_prior_transform=parameters.from_unit,
                batch_log_likelihood=log_likelihood,
            ),
            "first_update": {"min_ncall": 0, "min_eff": 100},
            "update_interval": 10**9,
        }
    single = _OnePoint(log_likelihood, parameters)
    return dynesty.NestedSampler(
        single.log_likelihood,
        single.prior_transform,
        len(parameters),
        nlive=live_points,
        live_points=[cube, points, values],
        rstate=rng,
        **options,
    )


def sample_nested(
    log_likelihood: Callable[[Array], Array],
    parameters: Parameters,
    settings: Dynesty,
    rng: np.random.Generator,
    checkpoint: Checkpoint | None = None,
    batched: bool = True,
) -> Posterior:
    """`batched` trades more likelihood calls for less overhead: right when calls are cheap."""
    sampler = checkpoint.restore() if checkpoint else None
    if sampler is None:
        sampler = _start(
            _Tilted(log_likelihood, parameters), parameters, settings.live_points, rng, batched
        )
    with warnings.catch_warnings(), _quick_sums():
        warnings.filterwarnings("ignore", "We have reached the plateau")
        for step in sampler.sample(dlogz=settings.dlogz, save_bounds=False, resume=True):
            if sampler.it > settings.max_iterations:
                raise NotConverged(
                    f"Nested sampling did not converge within dynesty.max_iterations = "
                    f"{settings.max_iterations}. No result was written."
                )
            if sampler.it % 5000 == 0:
                log.info("iteration %d: ln Z can still rise by %.2f", sampler.it, step.delta_logz)
            if checkpoint:
                checkpoint.save_if_due(sampler)
        sampler.add_final_live(print_progress=False)
    results = sampler.results
    weights = normalised_exp(results.logwt)
    draws = resample_equal(results.samples, weights, rstate=sampler.rstate)
    found = {
        "iterations": int(results.niter),
        "calls": int(sampler.ncall),
        "effective_samples": effective_size(weights),
        "ln_z": float(results.logz[-1]),
        "ln_z_err": float(results.logzerr[-1]),
    }
    log.info("ln Z = %.2f after %d iterations", found["ln_z"], found["iterations"])
    return Posterior(
        parameters=parameters,
        draws=dict(zip(parameters.names, draws.T[:, None], strict=True)),
        diagnostics=found,
        nested=NestedRun(results.samples, results.logl, results.logwt - results.logl),
    )
