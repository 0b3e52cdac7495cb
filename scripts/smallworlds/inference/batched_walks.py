"""A dynesty proposal that walks many points at once, so one NumPy call serves them all."""

from collections.abc import Callable
from typing import Any

import numpy as np
from dynesty.internal_samplers import InternalSampler, SamplerReturn

from smallworlds.physics import Array

TARGET_ACCEPTANCE = 0.3
QUEUES_PER_LIVE_SET = 8

_Proposed = tuple[Array, Array, int]  # points of the unit cube, their ln L, and the calls made


class BatchedWalks(InternalSampler):
    """Differential-evolution walks from live points, inside the likelihood contour.

    While the contour holds so much of the prior that independent draws cost less, it takes those.
    Points wait in a queue, as in dynesty's own parallel mode: one that is uniform inside
    an old contour and lies inside the current one is uniform inside the current one too.
    """

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.prior_transform: Callable[[Array], Array] = kwargs["batch_prior_transform"]
        self.log_likelihood: Callable[[Array], Array] = kwargs["batch_log_likelihood"]
        self.scale, self.prior_suffices = 0.5, True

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

    def _walk(self, nested: Any, threshold: float) -> _Proposed:
        rng = nested.rstate
        inside = np.flatnonzero(nested.live_logl > threshold)
        live = nested.live_u[inside]
        count = max(nested.nlive // QUEUES_PER_LIVE_SET, 1)
        start = rng.integers(len(live), size=count)
        points, values = live[start], nested.live_logl[inside[start]]
        pairs = rng.integers(len(live), size=(2, self.steps, count))
        # Mixed step sizes serve both the narrow and the wide parts of a curved contour.
        sizes = self.scale * np.exp(rng.normal(0, 0.7, (self.steps, count, 1)))
        accepted = np.zeros(count)
        for step in sizes * (live[pairs[0]] - live[pairs[1]]):
            trial = points + step
            tried = np.flatnonzero(((trial > 0) & (trial < 1)).all(axis=1) & step.any(axis=1))
            if len(tried):
                found = self.log_likelihood(self.prior_transform(trial[tried]))
                moved = tried[found > threshold]
                points[moved], values[moved] = trial[moved], found[found > threshold]
                accepted[moved] += 1
        self.scale *= np.exp(accepted.mean() / self.steps - TARGET_ACCEPTANCE)
        return points[accepted > 0], values[accepted > 0], count * self.steps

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
