"""A dynesty proposal that walks many points at once, so one NumPy call serves them all."""

from collections.abc import Callable
from typing import Any

import numpy as np
from dynesty.internal_samplers import InternalSampler, SamplerReturn

from smallworlds.physics import Array

TARGET_ACCEPTANCE = 0.3


class BatchedWalks(InternalSampler):
    """Differential-evolution walks from live points, inside the likelihood contour.

    Walked points wait in a queue, as in dynesty's own parallel mode: one that is uniform inside
    an old contour and lies inside the current one is uniform inside the current one too.
    """

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.prior_transform: Callable[[Array], Array] = kwargs["batch_prior_transform"]
        self.log_likelihood: Callable[[Array], Array] = kwargs["batch_log_likelihood"]
        self.queue: list[tuple[Array, Array, float]] = []
        self.scale = 0.5

    @property
    def steps(self) -> int:
        return 20 + 3 * self.ndim  # dynesty's own random walk takes 20 + ndim

    def _refill(self, nested: Any, threshold: float) -> None:
        rng = nested.rstate
        inside = np.flatnonzero(nested.live_logl > threshold)
        live = nested.live_u[inside]
        count = max(nested.nlive // 8, 1)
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
        points, values = points[accepted > 0], values[accepted > 0]
        self.queue = list(zip(points, self.prior_transform(points), values, strict=True))

    def prepare_sampler(self, loglstar: float, nested_sampler: Any, **_: Any) -> list[Any]:
        while not self.queue:
            self._refill(nested_sampler, loglstar)
        return [SamplerReturn(*self.queue.pop(), self.steps, [], None, None)]

    @staticmethod
    def sample(args: Any) -> Any:
        return args
