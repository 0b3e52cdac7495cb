"""Runs emcee on uniform priors until the chain has converged, or fails."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import emcee
import numpy as np
from scipy.special import ndtr, ndtri

from smallworlds.errors import NotConverged, UserError
from smallworlds.inference.checkpoint import Checkpoint
from smallworlds.inference.posterior import Posterior
from smallworlds.inference.proposals import FittedProposal
from smallworlds.physics import Array

log = logging.getLogger(__name__)

BLOCK_STEPS = 50
PRIOR_DRAWS_PER_WALKER = 20
MAX_R_HAT = 1.05


@dataclass
class _Run:
    """All that the next block of steps depends on."""

    state: emcee.State
    blocks: list[Array] = field(default_factory=list)
    warmup_steps: int = 0
    proposal: FittedProposal | None = None

    @property
    def steps(self) -> int:
        return len(self.blocks) * BLOCK_STEPS


def diagnose(chain: Array) -> dict[str, float]:
    """The worst parameter's diagnostics, for a (step, walker, parameter) chain."""
    steps, walkers, _ = chain.shape
    with np.errstate(invalid="ignore", divide="ignore"):  # a walker that never moved gives NaN
        tau = float(np.max(emcee.autocorr.integrated_time(chain, tol=0)))
        halves = np.concatenate([chain[: steps // 2], chain[-(steps // 2) :]], axis=1)
        within = halves.var(axis=0, ddof=1).mean(axis=0)
        r_hat = float(np.sqrt(1 + halves.mean(axis=0).var(axis=0, ddof=1) / within).max())
    return {
        "steps": steps,
        "walkers": walkers,
        "autocorrelation_time": tau,
        "autocorrelation_times": steps / tau,
        "effective_samples": steps * walkers / tau,
        "r_hat": r_hat,
        "acceptance": float(np.mean(chain[1:, :, 0] != chain[:-1, :, 0])),
    }


def _converged(found: dict[str, float], settings: dict[str, Any]) -> bool:
    return bool(
        found["autocorrelation_times"] > settings["min_autocorrelation_times"]
        and found["effective_samples"] >= settings["min_effective_samples"]
        and found["r_hat"] < MAX_R_HAT
    )


def _advance(run: _Run, log_prob: Callable[[Array], Array]) -> None:
    # Short steps keep walkers moving along the curved ridges where long ones fail.
    moves = [(emcee.moves.DEMove(), 0.15), (emcee.moves.DEMove(gamma0=0.15), 0.15)]
    if run.proposal is not None:
        moves.append((emcee.moves.MHMove(run.proposal), 0.7))
    sampler = emcee.EnsembleSampler(*run.state.coords.shape, log_prob, moves=moves, vectorize=True)
    run.state = sampler.run_mcmc(run.state, BLOCK_STEPS, skip_initial_state_check=True)
    run.blocks.append(sampler.get_chain())


def _adapt(run: _Run) -> None:
    """Refits the proposal to the later part of the chain so far."""
    chain = np.concatenate(run.blocks[len(run.blocks) // 3 :])
    points = chain[:: max(2, len(chain) // 300)].reshape(-1, chain.shape[-1])
    run.proposal = FittedProposal(points, components=int(np.clip(len(run.blocks) // 3, 1, 12)))


def sample_ensemble(
    log_likelihood: Callable[[Array], Array],
    priors: dict[str, list[float]],
    settings: dict[str, Any],
    rng: np.random.Generator,
    checkpoint: Checkpoint | None = None,
) -> Posterior:
    """`log_likelihood` maps (points, parameters) to (points,).

    Walkers move in probit coordinates, where the prior is a unit normal and has no walls.
    The proposal adapts only during warm-up, and warm-up is discarded.
    """
    low, high = np.array(list(priors.values()), dtype=float).T

    def parameters(probit: Array) -> Array:
        return low + (high - low) * ndtr(probit)

    def log_prob(probit: Array) -> Array:
        return log_likelihood(parameters(probit)) - 0.5 * (probit**2).sum(axis=1)

    run = checkpoint.restore() if checkpoint else None
    if run is None:
        walkers = settings["walkers"]
        starts = ndtri(rng.random((PRIOR_DRAWS_PER_WALKER, walkers, len(low))))
        values = np.concatenate([log_likelihood(parameters(batch)) for batch in starts])
        if not np.isfinite(values).any() or values.min() == values.max():
            raise UserError("The likelihood is flat over the prior: there is nothing to fit.")
        best = starts.reshape(-1, len(low))[np.argsort(-values, kind="stable")[:walkers]]
        # emcee silently ignores a Generator.
        legacy = np.random.RandomState(rng.integers(2**32)).get_state()
        run = _Run(emcee.State(best, random_state=legacy), warmup_steps=settings["warmup_steps"])

    found: dict[str, float] = {}
    while run.steps < settings["max_steps"]:
        _advance(run, log_prob)
        first_kept = -(-run.warmup_steps // BLOCK_STEPS)
        kept = len(run.blocks) - first_kept
        if kept <= 0:
            if len(run.blocks) >= 2:
                _adapt(run)
        elif (
            kept >= 6 and kept % min(1 + kept // 12, 12) == 0
        ):  # long chains are checked less often
            chain = parameters(np.concatenate(run.blocks[first_kept:]))
            found = diagnose(chain)
            log.info(
                "step %d: %.0f autocorrelation times, %.0f effective samples",
                run.steps,
                found["autocorrelation_times"],
                found["effective_samples"],
            )
            if _converged(found, settings):
                draws = dict(zip(priors, chain.transpose(2, 1, 0), strict=True))
                found["warmup_steps"] = run.warmup_steps
                return Posterior(draws, {"priors": priors, "diagnostics": found})
            if kept >= first_kept and not found["autocorrelation_times"] > 25:
                # Still far off: the warm-up was too short, so all of this becomes warm-up.
                run.warmup_steps = run.steps
                _adapt(run)
        if checkpoint:
            checkpoint.save_if_due(run)
    raise NotConverged(
        f"The chain did not converge within emcee.max_steps = {settings['max_steps']}: it is "
        f"{found.get('autocorrelation_times', 0):.0f} autocorrelation times long, with "
        f"{found.get('effective_samples', 0):.0f} effective samples. No result was written."
    )
