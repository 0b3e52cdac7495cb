"""Runs emcee until the chain has converged, or fails."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field

import emcee
import numpy as np
from scipy.special import ndtr, ndtri

from smallworlds.errors import NotConverged, UserError
from smallworlds.inference.checkpoint import Checkpoint
from smallworlds.inference.diagnostics import bulk_effective_size, r_hat, tail_effective_size
from smallworlds.inference.posterior import Posterior
from smallworlds.inference.proposals import FittedProposal
from smallworlds.inference.specs import Emcee
from smallworlds.physics import Array
from smallworlds.population.priors import Parameters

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


@np.errstate(invalid="ignore", divide="ignore")  # a walker that never moved gives NaN
def diagnose(chain: Array) -> dict[str, float]:
    """The worst parameter's diagnostics, for a (step, walker, parameter) chain."""
    steps, walkers, _ = chain.shape
    tau = float(np.max(emcee.autocorr.integrated_time(chain, tol=0)))
    return {
        "steps": steps,
        "walkers": walkers,
        "autocorrelation_time": tau,
        "autocorrelation_times": steps / tau,
        "effective_samples": steps * walkers / tau,
        "r_hat": float(np.max([*map(r_hat, chain.T)])),
        "bulk_ess": float(np.min([*map(bulk_effective_size, chain.T)])),
        "tail_ess": float(np.min([*map(tail_effective_size, chain.T)])),
        "acceptance": float(np.mean(chain[1:, :, 0] != chain[:-1, :, 0])),
    }


def _converged(found: dict[str, float], settings: Emcee) -> bool:
    return bool(
        found["autocorrelation_times"] > settings.min_autocorrelation_times
        and found["effective_samples"] >= settings.min_effective_samples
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
    parameters: Parameters,
    settings: Emcee,
    rng: np.random.Generator,
    checkpoint: Checkpoint | None = None,
) -> Posterior:
    """`log_likelihood` maps (points, parameters) to (points,).

    Walkers move in probit coordinates, where the prior is a unit normal and has no walls.
    The proposal adapts only during warm-up, and warm-up is discarded.
    """

    def natural(probit: Array) -> Array:
        return parameters.from_unit(ndtr(probit).reshape(-1, len(parameters))).reshape(probit.shape)

    def log_prob(probit: Array) -> Array:
        return log_likelihood(natural(probit)) - 0.5 * (probit**2).sum(axis=1)

    run = checkpoint.restore() if checkpoint else None
    if run is None:
        walkers = max(settings.walkers, 2 * len(parameters))  # the least that emcee allows
        starts = ndtri(rng.random((PRIOR_DRAWS_PER_WALKER, walkers, len(parameters))))
        values = np.concatenate([log_likelihood(natural(batch)) for batch in starts])
        if not np.isfinite(values).any() or values.min() == values.max():
            raise UserError("The likelihood is flat over the prior: there is nothing to fit.")
        best = starts.reshape(-1, len(parameters))[np.argsort(-values, kind="stable")[:walkers]]
        # emcee silently ignores a Generator.
        legacy = np.random.RandomState(rng.integers(2**32)).get_state()
        run = _Run(emcee.State(best, random_state=legacy), warmup_steps=settings.warmup_steps)

    found: dict[str, float] = {}
    while run.steps < settings.max_steps:
        _advance(run, log_prob)
        first_kept = -(-run.warmup_steps // BLOCK_STEPS)
        kept = len(run.blocks) - first_kept
        if kept <= 0:
            if len(run.blocks) >= 2:
                _adapt(run)
        elif (
            kept >= 6 and kept % min(1 + kept // 12, 12) == 0
        ):  # long chains are checked less often
            chain = natural(np.concatenate(run.blocks[first_kept:]))
            found = diagnose(chain)
            log.info(
                "step %d: %.0f autocorrelation times, %.0f effective samples",
                run.steps,
                found["autocorrelation_times"],
                found["effective_samples"],
            )
            if _converged(found, settings):
                draws = dict(zip(parameters.names, chain.transpose(2, 1, 0), strict=True))
                found["warmup_steps"] = run.warmup_steps
                return Posterior(parameters=parameters, draws=draws, diagnostics=found)
            if kept >= first_kept and not found["autocorrelation_times"] > 25:
                # Still far off: the warm-up was too short, so all of this becomes warm-up.
                run.warmup_steps = run.steps
                _adapt(run)
        if checkpoint:
            checkpoint.save_if_due(run)
    raise NotConverged(
        f"The chain did not converge within emcee.max_steps = {settings.max_steps}: it is "
        f"{found.get('autocorrelation_times', 0):.0f} autocorrelation times long, with "
        f"{found.get('effective_samples', 0):.0f} effective samples. No result was written."
    )
