"""A small network that learns ln L from the points that were tried, to give it a gradient.

    ln L ≈ c + Σ_k a_k g_k²,    g = V [tanh(W [x, 1]), x, 1]

with x the parameters on their priors' scales, whitened. A sum of squares suits a likelihood, whose
peak is near a quadratic. The network only steers proposals; the true ln L accepts or rejects them.
"""

import numpy as np
from scipy.special import ndtr

from smallworlds.inference.soap import Soap
from smallworlds.physics import Array

HIDDEN_UNITS = 96
SQUARES = 48
BATCH = 256
LEARNING_RATE = 0.02
HUBER_LIMITS = (-4, 1)  # walkers stall where the network is too low, so that costs more
DECAY_POINTS = 2500  # the weights decay by this over the number of points, which few would overfit


class Surrogate:
    """Points are in probit coordinates z. x is Φ(z), or z itself where a prior is `normal`."""

    def __init__(self, normal: Array, rng: np.random.Generator) -> None:
        self.normal, size = normal, len(normal)
        hidden = min(HIDDEN_UNITS, 16 + 4 * size)
        squares, features = min(SQUARES, 8 + 2 * size), hidden + size + 1
        start = [
            0.7 * rng.standard_normal((size + 1, hidden)) / np.sqrt(size),
            0.5 * rng.standard_normal((features, squares)) / np.sqrt(features),
            np.r_[np.full(squares, -0.3), 0][:, None],
        ]
        self.weights = [part.astype(np.float32) for part in start]  # W, V, and a with c
        self.optimisers = [Soap(part.shape) for part in start]

    def _scaled(self, z: Array) -> Array:
        return np.where(self.normal, z, ndtr(z))

    def _inputs(self, z: Array) -> Array:
        inputs = np.ones((len(z), z.shape[1] + 1), np.float32)
        inputs[:, :-1] = (self._scaled(z) - self.centre) @ self.whiten
        return inputs

    def _forward(self, x: Array) -> tuple[Array, Array, Array]:
        w, v, a = self.weights
        hidden = np.tanh(x @ w)
        g = hidden @ v[: w.shape[1]] + x @ v[w.shape[1] :]
        return hidden, g, (g * g) @ a[:-1, 0] + a[-1]

    def _backward(self, hidden: Array, by_g: Array) -> Array:
        """From derivatives by g to those by the hidden units' arguments."""
        return (by_g @ self.weights[1][: hidden.shape[1]].T) * (1 - hidden * hidden)

    def train(
        self, z: Array, targets: Array, typical: Array, steps: int, rng: np.random.Generator
    ) -> None:
        """On Huber's loss, from the weights that it has, at a rate that falls to zero.

        The `typical` points set the whitening, so the network zooms in as they close in.
        """
        scaled = self._scaled(typical)
        self.centre, self.whiten = scaled.mean(axis=0), np.linalg.inv(spread_of(scaled)).T
        inputs, targets = self._inputs(z), targets.astype(np.float32)
        self.weights[2][-1] += np.median(targets[-500:] - self._forward(inputs[-500:])[2])
        decay = min(DECAY_POINTS / len(z), 0.6)
        for step, rows in enumerate(rng.integers(len(inputs), size=(steps, BATCH))):
            x = inputs[rows]
            hidden, g, predicted = self._forward(x)
            miss = np.clip(predicted - targets[rows], *HUBER_LIMITS)
            by_g = miss[:, None] * g * (2 * self.weights[2][:-1, 0])
            gradients = (
                x.T @ self._backward(hidden, by_g),
                np.concatenate([hidden.T @ by_g, x.T @ by_g]),
                np.append(miss @ (g * g), miss.sum())[:, None],
            )
            rate = LEARNING_RATE * min(1, 2 * (1 - step / steps))
            for part, optimiser, gradient in zip(
                self.weights, self.optimisers, gradients, strict=True
            ):
                part -= rate * (optimiser.direction(gradient) + decay * part * (part.shape[1] > 1))

    def __call__(self, z: Array) -> tuple[Array, Array]:
        """The estimate of ln L, up to a constant, and its gradient."""
        (w, v, a), (hidden, g, value) = self.weights, self._forward(self._inputs(z))
        by_g = g * (2 * a[:-1, 0])
        by_x = self._backward(hidden, by_g) @ w[:-1].T + by_g @ v[w.shape[1] : -1].T
        stretch = np.where(self.normal, 1, np.exp(-0.5 * z * z) / np.sqrt(2 * np.pi))
        return value, (by_x @ self.whiten.T) * stretch


def spread_of(points: Array) -> Array:
    """The Cholesky factor of their covariance."""
    covariance = np.atleast_2d(np.cov(points.T))
    return np.linalg.cholesky(covariance + np.diag(1e-4 * np.diag(covariance) + 1e-20))
