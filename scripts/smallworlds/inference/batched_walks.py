"""A dynesty proposal that walks many points at once, so one NumPy call serves them all."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from dynesty.internal_samplers import InternalSampler, SamplerReturn
from scipy.special import ndtr, ndtri

from smallworlds.inference.proposals import FittedProposal
from smallworlds.physics import Array

TARGET_ACCEPTANCE = 0.3
QUEUES_PER_LIVE_SET = 8
POINTS_PER_COMPONENT, MOST_COMPONENTS = 125, 8
FEWEST_STEPS = 10  # a walker that never moves is dropped, which must be rare

_Proposed = tuple[Array, Array, int]  # points of the unit cube, their ln L, and the calls made


class _Walkers(NamedTuple):
    points: Array
    values: Array
    moved: Array


class BatchedWalks(InternalSampler):
    """Walks from live points, inside the likelihood contour: first jumps, and then steps.

    Jumps are independent draws from a mixture that is fitted to the live points. Without them a
    narrow part of the contour keeps too few points, and ln Z comes out low. Differential-evolution
    steps do the rest, so the fewer walkers could jump, the more steps all of them take.

    While the contour holds so much of the prior that independent draws cost less, it takes those.
    Points wait in a queue, as in dynesty's own parallel mode: one that is uniform inside
    an old contour and lies inside the current one is uniform inside the current one too.
    """

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.prior_transform: Callable[[Array], Array] = kwargs["batch_prior_transform"]
        self.log_likelihood: Callable[[Array], Array] = kwargs["batch_log_likelihood"]
        self.scale, self.prior_suffices, self.walks = 0.5, True, 0

    @property
    def steps(self) -> int:
        return 20 + 3 * self.ndim  # dynesty's own random walk takes 20 + ndim

    def _from_prior(self, nested: Any, threshold: float) -> _Proposed:
        points = nested.rstate.random((nested.nlive, self.ndim))
        batches = np.array_split(self.prior_transform(points), QUEUES_PER_LIVE_SET)
        values = np.concatenate([*map(self.log_likelihood, batches)])
        inside = values > threshold
        self.prior_suffices = bool(inside.mean() > 1 / self.steps)
        return points[inside], values[inside], len(points)

    def _ln_surplus(self, probit: Array) -> Array:
        """Of the prior over the mixture."""
        return -0.5 * (probit**2).sum(axis=1) - self.mixture.log_density(probit)

    def _jump(self, walkers: _Walkers, threshold: float, rng: np.random.Generator) -> int:
        """Metropolis-Hastings, so the points stay uniform however poor the mixture."""
        count, jumps = len(walkers.points), self.steps // 4
        probit = self.mixture.draw(jumps * count, np.random.RandomState(rng.integers(2**32)))
        surplus, trial = self._ln_surplus(ndtri(walkers.points)), ndtr(probit)
        tried = np.split(trial, jumps), np.split(self._ln_surplus(probit), jumps)
        for points, ahead in zip(*tried, strict=True):
            allowed = np.log(rng.random(count)) < ahead - surplus
            moved = self._move(walkers, points, allowed, threshold)
            surplus[moved] = ahead[moved]
        return jumps

    def _move(self, walkers: _Walkers, trial: Array, allowed: Array, threshold: float) -> Array:
        """Takes the `allowed` trials that lie inside the contour, and gives their rows."""
        rows = np.flatnonzero(allowed & ((trial > 0) & (trial < 1)).all(axis=1))
        if len(rows):
            found = self.log_likelihood(self.prior_transform(trial[rows]))
            rows, found = rows[found > threshold], found[found > threshold]
            walkers.points[rows], walkers.values[rows] = trial[rows], found
            walkers.moved[rows] = True
        return rows

    def _step(
        self, walkers: _Walkers, live: Array, threshold: float, rng: np.random.Generator
    ) -> int:
        count = len(walkers.points)
        steps = max(int(self.steps * (1 - walkers.moved.mean())), FEWEST_STEPS)
        pairs = rng.integers(len(live), size=(2, steps, count))
        # Mixed step sizes serve both the narrow and the wide parts of a curved contour.
        sizes = self.scale * np.exp(rng.normal(0, 0.7, (steps, count, 1)))
        accepted = sum(
            len(self._move(walkers, walkers.points + step, step.any(axis=1), threshold))
            for step in sizes * (live[pairs[0]] - live[pairs[1]])
        )
        self.scale *= np.exp(accepted / (count * steps) - TARGET_ACCEPTANCE)
        return steps

    def _walk(self, nested: Any, threshold: float) -> _Proposed:
        rng = nested.rstate
        inside = np.flatnonzero(nested.live_logl > threshold)
        live = nested.live_u[inside]
        if self.walks % QUEUES_PER_LIVE_SET == 0:
            fitted = ndtri(nested.live_u[: nested.nlive // 2])
            components = np.clip(len(fitted) // POINTS_PER_COMPONENT, 1, MOST_COMPONENTS)
            self.mixture = FittedProposal(fitted, components)
        self.walks += 1
        count = max(nested.nlive // QUEUES_PER_LIVE_SET, 1)
        # The other half: a mixture fitted to the walkers' own starts would drive them out.
        start = rng.choice(inside[len(inside) // 2 :], count)
        walkers = _Walkers(nested.live_u[start], nested.live_logl[start], np.zeros(count, bool))
        tries = self._jump(walkers, threshold, rng) + self._step(walkers, live, threshold, rng)
        return walkers.points[walkers.moved], walkers.values[walkers.moved], count * tries

    def prepare_sampler(self, loglstar: float, nested_sampler: Any, **_: Any) -> list[Any]:
        points = np.empty(0)
        while not len(points):
            propose = self._from_prior if self.prior_suffices else self._walk
            points, values, calls = propose(nested_sampler, loglstar)
        nested_sampler.nqueue = len(points)  # dynesty asked for one, and takes them all
        found = zip(points, self.prior_transform(points), values.tolist(), strict=True)
        return [SamplerReturn(*point, calls // len(points), [], None, None) for point in found]

    @staticmethod
    def sample(args: Any) -> Any:
        return args
