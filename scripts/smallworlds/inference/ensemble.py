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
from smallworlds.inference.surrogate import Surrogate
from smallworlds.inference.trajectories import Trajectories
from smallworlds.physics import Array
from smallworlds.population.priors import Parameters

log = logging.getLogger(__name__)

BLOCK_STEPS = 50
PRIOR_DRAWS_PER_WALKER = 20
MAX_R_HAT = 1.01
MIN_TAIL_ESS = 400
RESTART_R_HAT = 1.06
STALLED_STEPS, STALLED_R_HAT = 2000, 1.015
LAST_STALL_STEPS = 10_000
FIRST_CHECK_STEPS = 300
TRAINING_POINTS = 60_000


@dataclass
class _Run:
    """All that the next block of steps depends on."""

    state: emcee.State
    blocks: list[Array] = field(default_factory=list)
    warmup_steps: int = 0
    next_check: int = 0
    proposal: FittedProposal | None = None
    trajectories: Trajectories | None = None
    tried: list[tuple[Array, Array]] = field(default_factory=list)  # points and their ln L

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


def _advance(run: _Run, log_likelihood: Callable[[Array], Array]) -> None:
    def log_prob(probit: Array) -> Array:
        values = log_likelihood(probit)
        run.tried.append((probit.astype(np.float32), values))
        return values - 0.5 * (probit**2).sum(axis=1)

    # Short steps keep walkers moving along the curved ridges where long ones fail.
    moves = [(emcee.moves.DEMove(), 0.15), (emcee.moves.DEMove(gamma0=0.15), 0.15)]
    if run.proposal is not None:
        moves.append((emcee.moves.MHMove(run.proposal), 0.7))
    if run.trajectories is not None:
        moves.append((emcee.moves.MHMove(run.trajectories), 5))
    sampler = emcee.EnsembleSampler(*run.state.coords.shape, log_prob, moves=moves, vectorize=True)
    run.state = sampler.run_mcmc(run.state, BLOCK_STEPS, skip_initial_state_check=True)
    run.blocks.append(sampler.get_chain())
    del run.tried[: -TRAINING_POINTS // len(run.state.coords)]


def _adapt(run: _Run, train: bool) -> None:
    """Refits the proposals to the later part of the chain so far."""
    chain = np.concatenate(run.blocks[len(run.blocks) // 2 :])
    typical = chain[:: max(2, len(chain) // 100)].reshape(-1, chain.shape[-1])
    run.proposal = FittedProposal(typical, components=int(np.clip(len(run.blocks) // 3, 1, 4)))
    if train:
        probit, values = map(np.concatenate, zip(*run.tried, strict=True))
        # Points far below the posterior's would waste the network, but those just below fence it.
        near = values > np.quantile(values, 0.9) - 2 * probit.shape[1] - 5
        rng = np.random.default_rng(run.steps)
        surrogate = Surrogate(ndtr(probit[near]), values[near], ndtr(typical), rng)
        run.trajectories = Trajectories(surrogate, typical, np.random.RandomState(run.steps))


def _steps_needed(found: dict[str, float], settings: Emcee) -> float:
    """Every diagnostic improves in proportion to the chain's length."""
    shortfall = [
        settings.min_autocorrelation_times / found["autocorrelation_times"],
        settings.min_effective_samples / min(found["effective_samples"], found["bulk_ess"]),
        (found["r_hat"] - 1) / (MAX_R_HAT - 1),
        MIN_TAIL_ESS / found["tail_ess"],
    ]
    return found["steps"] * float(np.nan_to_num(np.max(shortfall), nan=np.inf))


def sample_ensemble(
    log_likelihood: Callable[[Array], Array],
    parameters: Parameters,
    settings: Emcee,
    rng: np.random.Generator,
    checkpoint: Checkpoint | None = None,
) -> Posterior:
    """`log_likelihood` maps (points, parameters) to (points,).

    Walkers move in probit coordinates, where the prior is a unit normal and has no walls.
    The proposals adapt only during warm-up, and warm-up is discarded.
    """

    def natural(probit: Array) -> Array:
        return parameters.from_unit(ndtr(probit).reshape(-1, len(parameters))).reshape(probit.shape)

    def in_probit(probit: Array) -> Array:
        return log_likelihood(natural(probit))

    run = checkpoint.restore() if checkpoint else None
    if run is None:
        walkers = max(settings.walkers, 2 * len(parameters))  # the least that emcee allows
        starts = ndtri(rng.random((PRIOR_DRAWS_PER_WALKER, walkers, len(parameters))))
        values = np.concatenate([in_probit(batch) for batch in starts])
        if not np.isfinite(values).any() or values.min() == values.max():
            raise UserError("The likelihood is flat over the prior: there is nothing to fit.")
        best = starts.reshape(-1, len(parameters))[np.argsort(-values, kind="stable")[:walkers]]
        # emcee silently ignores a Generator.
        legacy = np.random.RandomState(rng.integers(2**32)).get_state()
        warmup = -(-settings.warmup_steps // BLOCK_STEPS) * BLOCK_STEPS
        run = _Run(emcee.State(best, random_state=legacy), warmup_steps=warmup)

    found: dict[str, float] = {}
    while run.steps < settings.max_steps:
        _advance(run, in_probit)
        kept = run.steps - run.warmup_steps
        if kept <= 0:
            halfway = run.steps == run.warmup_steps // BLOCK_STEPS // 2 * BLOCK_STEPS
            if len(run.blocks) >= 2:
                _adapt(run, train=halfway or kept == 0)
        elif kept >= max(run.next_check, FIRST_CHECK_STEPS):
            chain = natural(np.concatenate(run.blocks[-kept // BLOCK_STEPS :]))
            found = diagnose(chain)
            log.info(
                "step %d: %.0f autocorrelation times, %.0f effective samples, R-hat %.3f",
                run.steps,
                found["autocorrelation_times"],
                found["bulk_ess"],
                found["r_hat"],
            )
            needed = _steps_needed(found, settings)
            if needed < kept:
                draws = dict(zip(parameters.names, chain.transpose(2, 1, 0), strict=True))
                found["warmup_steps"] = run.warmup_steps
                return Posterior(parameters=parameters, draws=draws, diagnostics=found)
            run.next_check = int(np.clip(needed, 1.1 * kept, 2 * kept))
            far_off = kept >= run.warmup_steps / 2 and found["r_hat"] > RESTART_R_HAT
            # Walkers stall in a tail that the proposals never met.
            stalled = kept >= STALLED_STEPS and found["r_hat"] > STALLED_R_HAT
            # A chain that is merely slow must still be left to finish.
            if far_off or (stalled and run.steps < LAST_STALL_STEPS):
                # The warm-up was too short, so all of this becomes warm-up.
                run.warmup_steps, run.next_check = run.steps, 0
                _adapt(run, train=True)
        if checkpoint:
            checkpoint.save_if_due(run)
    raise NotConverged(
        f"The chain did not converge within emcee.max_steps = {settings.max_steps}: it is "
        f"{found.get('autocorrelation_times', 0):.0f} autocorrelation times long, with "
        f"{found.get('effective_samples', 0):.0f} effective samples and an R-hat of "
        f"{found.get('r_hat', np.inf):.3f}. No result was written."
    )
