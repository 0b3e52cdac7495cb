"""Runs emcee until the chain has converged, or fails."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

import emcee
import numpy as np
from scipy.special import ndtr

from smallworlds.errors import NotConverged
from smallworlds.inference.checkpoint import Checkpoint
from smallworlds.inference.diagnostics import diagnose
from smallworlds.inference.excursions import Excursion, Proposal
from smallworlds.inference.posterior import Posterior
from smallworlds.inference.proposals import FittedProposal
from smallworlds.inference.specs import Emcee
from smallworlds.inference.trajectories import Trajectories
from smallworlds.inference.warm_up import TRAINING_POINTS, Cloud
from smallworlds.physics import Array
from smallworlds.population.priors import Normal, Parameters

log = logging.getLogger(__name__)

BLOCK_STEPS = 50
MAX_R_HAT = 1.01
MIN_TAIL_ESS = 400
RESTART_R_HAT = 1.04
STALLED_STEPS, STALLED_R_HAT = 1200, 1.017
LAST_STALL_STEPS = 10_000
FIRST_CHECK_STEPS = 300
WELL_STEERED = 0.75  # the acceptance at which a surrogate needs no more points
JUMPS = 5  # in an excursion
LAST_TRAINING = 8  # times that of a round of warm-up


@dataclass
class _Run:
    """All that the next block of steps depends on."""

    cloud: Cloud
    state: emcee.State | None = None  # until the cloud has settled
    blocks: list[Array] = field(default_factory=list)
    warmup_steps: int = 0
    next_check: int = 0
    proposals: tuple[FittedProposal, Trajectories] | None = None

    @property
    def steps(self) -> int:
        return len(self.blocks) * BLOCK_STEPS


def _advance(run: _Run, log_likelihood: Callable[[Array], Array]) -> None:
    def log_prob(probit: Array) -> Array:
        values = log_likelihood(probit)
        run.cloud.tried.append((probit.astype(np.float32), values))
        return values - 0.5 * (probit**2).sum(axis=1)

    assert run.state and run.proposals
    # Short steps keep walkers moving along the curved ridges where long ones fail.
    moves = [(emcee.moves.DEMove(), 0.02), (emcee.moves.DEMove(gamma0=0.15), 0.02)]
    mixture, trajectories = run.proposals
    shares: dict[Proposal, float] = {mixture: 0.04, mixture.jump: 0.04, trajectories: 0.88}
    # If it was hard to learn or the chain started again, the posterior likely has several modes.
    if run.cloud.acceptance <= WELL_STEERED or run.warmup_steps > BLOCK_STEPS:
        legs: list[Proposal] = [trajectories, mixture, *[mixture.jump] * JUMPS]
        shares |= {trajectories: 0.14, Excursion(trajectories.ln_posterior, legs): 0.74}
    moves += [(emcee.moves.MHMove(proposal), share) for proposal, share in shares.items()]
    sampler = emcee.EnsembleSampler(*run.state.coords.shape, log_prob, moves=moves, vectorize=True)
    run.state = sampler.run_mcmc(run.state, BLOCK_STEPS, skip_initial_state_check=True)
    run.blocks.append(sampler.get_chain())
    del run.cloud.tried[: -TRAINING_POINTS // len(run.state.coords)]


def _adapt(run: _Run, typical: Array, effort: float, components: int = 4) -> None:
    typical = typical[:: len(typical) // (750 * components) | 1]
    run.proposals = FittedProposal(typical, components), run.cloud.learn(typical, effort)


def _warm_up(run: _Run, log_likelihood: Callable[[Array], Array], settings: Emcee) -> None:
    """One round. When the cloud has settled, the walkers start from some of its points."""
    cloud = run.cloud
    cloud.advance(log_likelihood)
    walkers = max(settings.walkers, 2 * cloud.z.shape[1])  # the least that emcee allows
    spent = len(cloud.settled) * cloud.size >= settings.warmup_steps * walkers
    if spent or (cloud.settled and cloud.acceptance > WELL_STEERED):
        _adapt(run, cloud.typical, LAST_TRAINING * (2 if spent else 0.5))
        starts = cloud.rng.choice(cloud.typical, walkers, replace=False)
        # emcee silently ignores a Generator.
        run.state = emcee.State(starts, random_state=cloud.random.get_state())
        run.warmup_steps = BLOCK_STEPS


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
    derived: Callable[[Array], dict[str, Array]] = lambda points: {},
) -> Posterior:
    """`log_likelihood` maps (points, parameters) to (points,). `derived` gives further quantities
    of such points, which are held to the same convergence rule.

    Walkers move in probit coordinates, where the prior is a unit normal and has no walls.
    The proposals adapt only during warm-up, and warm-up is discarded.
    """

    def natural(probit: Array) -> tuple[Array, Array]:
        return parameters.from_unit_in_order(ndtr(probit).reshape(-1, len(parameters)))

    def in_probit(probit: Array) -> Array:
        points, ln_weight = natural(probit)
        return log_likelihood(points) + ln_weight

    run = checkpoint.restore() if checkpoint else None
    if run is None:
        normal = np.array([isinstance(member.prior, Normal) for member in parameters])
        run = _Run(Cloud(in_probit, normal, rng))
    while run.state is None:
        _warm_up(run, in_probit, settings)
        if checkpoint:
            checkpoint.save_if_due(run)

    @cache
    def quantities(block: int) -> dict[str, Array]:
        """Each as (walker, step). Later checks need them again."""
        points = natural(run.blocks[block])[0]
        named = dict(zip(parameters.names, points.T, strict=True)) | derived(points)
        return {name: values.reshape(BLOCK_STEPS, -1).T for name, values in named.items()}

    found: dict[str, float] = {}
    while run.steps < settings.max_steps:
        _advance(run, in_probit)
        kept = run.steps - run.warmup_steps
        if kept >= max(run.next_check, FIRST_CHECK_STEPS):
            blocks = [*map(quantities, range(run.warmup_steps // BLOCK_STEPS, len(run.blocks)))]
            draws = {name: np.hstack([block[name] for block in blocks]) for name in blocks[0]}
            found = diagnose([*draws.values()])
            log.info(
                "step %d: %.0f autocorrelation times, %.0f effective samples, R-hat %.3f",
                run.steps,
                found["autocorrelation_times"],
                found["bulk_ess"],
                found["r_hat"],
            )
            needed = _steps_needed(found, settings)
            if needed < kept:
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
                quantities.cache_clear()
                later = np.concatenate(run.blocks[len(run.blocks) // 2 :])
                _adapt(run, later.reshape(-1, len(parameters)), 2 * LAST_TRAINING, components=12)
        if checkpoint:
            checkpoint.save_if_due(run)
    raise NotConverged(
        f"The chain did not converge within emcee.max_steps = {settings.max_steps}: it is "
        f"{found.get('autocorrelation_times', 0):.0f} autocorrelation times long, with "
        f"{found.get('effective_samples', 0):.0f} effective samples and an R-hat of "
        f"{found.get('r_hat', np.inf):.3f}. No result was written."
    )
