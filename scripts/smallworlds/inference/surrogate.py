"""A small network that learns ln L from the points that a chain has tried, to give it a gradient.

    ln L ≈ c + Σ_k a_k g_k²,    g = V [tanh(W x + b), x] + d

with x the position in the prior's unit cube, whitened. A sum of squares suits a likelihood, whose
peak is near a quadratic. The network only steers proposals; the true ln L accepts or rejects them.
"""

import numpy as np

from smallworlds.physics import Array

HIDDEN_UNITS = 96
SQUARES = 48
BATCH = 128
STEPS_PER_PARAMETER = 350
LEARNING_RATE = 0.01
HUBER_LIMIT = 2


class Surrogate:
    def __init__(
        self, cube: Array, ln_likelihood: Array, typical: Array, rng: np.random.Generator
    ) -> None:
        """Trains on points of the unit cube. Those in `typical` set the whitening."""
        size = cube.shape[1]
        self.centre, self.offset = typical.mean(axis=0), ln_likelihood.mean()
        self.whiten = np.linalg.inv(np.linalg.cholesky(np.cov(typical.T) + 1e-12 * np.eye(size))).T
        start = [
            0.7 * rng.standard_normal((size, HIDDEN_UNITS)) / np.sqrt(size),
            rng.normal(0, 0.5, HIDDEN_UNITS),
            rng.standard_normal((HIDDEN_UNITS + size, SQUARES)) / np.sqrt(HIDDEN_UNITS + size),
            np.zeros(SQUARES),
            np.full(SQUARES, -0.1),
            np.zeros(1),
        ]
        self.flat = np.concatenate([part.ravel() for part in start]).astype(np.float32)
        self.shapes = [part.shape for part in start]
        self._train(self._inputs(cube), (ln_likelihood - self.offset).astype(np.float32), rng)

    def _views(self) -> list[Array]:
        """W, b, V, d, a and c, as parts of one array so that one update serves all."""
        parts = np.split(self.flat, np.cumsum([np.prod(shape) for shape in self.shapes])[:-1])
        return [part.reshape(shape) for part, shape in zip(parts, self.shapes, strict=True)]

    def _inputs(self, cube: Array) -> Array:
        return ((cube - self.centre) @ self.whiten).astype(np.float32)

    def _forward(self, x: Array) -> tuple[Array, Array, Array]:
        w, b, v, d, a, c = self.weights
        features = np.concatenate([np.tanh(x @ w + b), x], axis=1)
        g = features @ v + d
        return features, g, g**2 @ a + c

    def _backward(self, features: Array, by_g: Array) -> tuple[Array, Array]:
        """From derivatives by g to those by the hidden units' arguments, and directly by x."""
        by_feature = by_g @ self.weights[2].T
        by_hidden = by_feature[:, :HIDDEN_UNITS] * (1 - features[:, :HIDDEN_UNITS] ** 2)
        return by_hidden, by_feature[:, HIDDEN_UNITS:]

    def _train(self, inputs: Array, targets: Array, rng: np.random.Generator) -> None:
        """Adam (Kingma & Ba 2015) on Huber's loss, at a rate that falls to zero."""
        self.weights, steps = self._views(), STEPS_PER_PARAMETER * inputs.shape[1]
        mean, square = np.zeros((2, len(self.flat)), dtype=np.float32)
        for step, rows in enumerate(rng.integers(len(inputs), size=(steps, BATCH)), 1):
            x = inputs[rows]
            features, g, predicted = self._forward(x)
            miss = np.clip(predicted - targets[rows], -HUBER_LIMIT, HUBER_LIMIT)
            by_g = 2 * miss[:, None] * g * self.weights[4]
            by_hidden, _ = self._backward(features, by_g)
            parts = x.T @ by_hidden, by_hidden.sum(0), features.T @ by_g, by_g.sum(0), miss @ g**2
            gradient = np.concatenate([*(part.ravel() for part in parts), miss.sum(keepdims=True)])
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            rate = LEARNING_RATE * (1 - step / steps) * min(1, step / 50)
            self.flat -= rate * mean / (np.sqrt(square) + 1e-8)

    def __call__(self, cube: Array) -> tuple[Array, Array]:
        """The estimate of ln L, and its gradient."""
        features, g, value = self._forward(self._inputs(cube))
        by_hidden, direct = self._backward(features, 2 * g * self.weights[4])
        return value + self.offset, (by_hidden @ self.weights[0].T + direct) @ self.whiten.T
