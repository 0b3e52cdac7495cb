"""A small network that learns ln L from the points that were tried, to give it a gradient.

    ln L ≈ c + Σ_k ±g_k² / 2,    g = V [y (1 + u / √(1 + u²)), x, 1],    (u, y) = W [x, 1]

with x the parameters on their priors' scales, whitened. A sum of squares suits a likelihood, whose
peak is near a quadratic. Each u gates a y (Dauphin et al. 2017), as a component's share decides
whether its own parameters matter. The network only steers proposals; the true ln L accepts or
rejects them.
"""

import numpy as np
from scipy.special import ndtr

from smallworlds.inference.soap import Soap
from smallworlds.physics import Array

GATES = 48
SQUARES = 48
RISING_SHARE = 0.2  # of the squares, which are added and not subtracted
BATCH = 256
LEARNING_RATE = 0.008
HUBER_LIMITS = (-4, 1)  # walkers stall where the network is too low, so that costs more
DECAY_POINTS = 500  # the weights decay by this over the number of points, which few would overfit


class Surrogate:
    """Points are in probit coordinates z. x is Φ(z), or z itself where a prior is `normal`."""

    def __init__(self, normal: Array, rng: np.random.Generator) -> None:
        self.normal, size = normal, len(normal)
        gates = min(GATES, 2 * size + 2)
        squares, features = min(SQUARES, 8 + 2 * size), gates + size + 1
        start = [
            0.6 * rng.standard_normal((2 * gates, size + 1)) / np.sqrt(size),
            0.3 * rng.standard_normal((squares, features)) / np.sqrt(features),
        ]
        self.weights = [part.astype(np.float32) for part in start]  # W and V
        self.optimisers = [Soap(part.shape) for part in start]
        self.signs = np.where(np.arange(squares) < RISING_SHARE * squares, 1, -1).astype(np.float32)

    def _scaled(self, z: Array) -> Array:
        return np.where(self.normal, z, ndtr(z))

    def _inputs(self, z: Array) -> Array:
        inputs = np.ones((len(z), z.shape[1] + 1), np.float32)
        inputs[:, :-1] = (self._scaled(z) - self.centre) @ self.whiten
        return inputs

    def _forward(self, x: Array) -> tuple[Array, Array, Array]:
        """The features that V takes, their derivatives by u and by y, and g: a column a point."""
        w, v = self.weights
        u, y = (w @ x.T).reshape(2, -1, len(x))
        cosine = 1 / np.sqrt(1 + u * u)
        gate = 1 + u * cosine
        features = np.concatenate([gate * y, x.T])
        return features, np.array([cosine * cosine * cosine * y, gate]), v @ features

    @staticmethod
    def _backward(slopes: Array, by_feature: Array) -> Array:
        """From derivatives by the gated features to those by W x."""
        return (slopes * by_feature).reshape(-1, by_feature.shape[1])

    def _value(self, g: Array) -> Array:
        return self.signs @ (g * g) / 2

    def train(
        self, z: Array, targets: Array, typical: Array, steps: int, rng: np.random.Generator
    ) -> None:
        """On Huber's loss, from the weights that it has, at a rate that falls to zero.

        The `typical` points set the whitening, so the network zooms in as they close in.
        """
        scaled = self._scaled(typical)
        self.centre, self.whiten = scaled.mean(axis=0), np.linalg.inv(spread_of(scaled)).T
        inputs, targets = self._inputs(z), targets.astype(np.float32)
        constant = np.median(targets[-500:] - self._value(self._forward(inputs[-500:])[2]))
        decay, (w, v) = min(DECAY_POINTS / len(z), 0.6), self.weights
        for step, rows in enumerate(rng.integers(len(inputs), size=(steps, BATCH))):
            x = inputs.take(rows, axis=0)
            features, slopes, g = self._forward(x)
            miss = (constant + self._value(g) - targets[rows]).clip(*HUBER_LIMITS)
            constant -= miss.sum() / (2 * BATCH)
            by_g = g * miss * self.signs[:, None]
            gradients = self._backward(slopes, v[:, : len(w) // 2].T @ by_g) @ x, by_g @ features.T
            rate = LEARNING_RATE * min(1, 2 * (1 - step / steps))
            for part, optimiser, gradient in zip(
                self.weights, self.optimisers, gradients, strict=True
            ):
                part *= 1 - rate * decay
                part -= rate * optimiser.direction(gradient)

    def __call__(self, z: Array) -> Array:
        """The estimate of ln L, up to a constant."""
        return self._value(self._forward(self._inputs(z))[2])

    def gradient(self, z: Array) -> Array:
        (w, v), (_, slopes, g) = self.weights, self._forward(self._inputs(z))
        by_feature = v.T @ (g * self.signs[:, None])
        by_x = self._backward(slopes, by_feature[: len(w) // 2]).T @ w + by_feature[len(w) // 2 :].T
        stretch = np.where(self.normal, 1, np.exp(-0.5 * z * z) / np.sqrt(2 * np.pi))
        return (by_x[:, :-1] @ self.whiten.T) * stretch


def spread_of(points: Array) -> Array:
    """The Cholesky factor of their covariance."""
    covariance = np.atleast_2d(np.cov(points.T))
    return np.linalg.cholesky(covariance + np.diag(1e-4 * np.diag(covariance) + 1e-20))
