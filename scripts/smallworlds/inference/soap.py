"""The SOAP optimiser (Vyas et al. 2024): Adam in the eigenvectors of the gradients' covariance.

On a small network it reaches in hundreds of steps what takes Adam many thousands.
"""

import numpy as np

from smallworlds.physics import Array

STEPS_PER_BASIS = 40
STEPS_PER_COVARIANCE = 4


class Soap:
    """For one matrix of weights."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.covariances = [np.zeros((size, size), np.float32) for size in shape]
        self.left, self.right = (np.eye(size, dtype=np.float32) for size in shape)
        self.mean, self.square = np.zeros((2, *shape), np.float32)
        self.steps = 0

    def direction(self, gradient: Array) -> Array:
        if self.steps % STEPS_PER_COVARIANCE == 0:
            for covariance, side in zip(self.covariances, (gradient, gradient.T), strict=True):
                covariance += 0.1 * (side @ side.T - covariance)
        if self.steps % STEPS_PER_BASIS == 0:
            mean = self.left @ self.mean @ self.right.T
            self.left, self.right = (np.linalg.eigh(x)[1] for x in self.covariances)
            self.mean = self.left.T @ mean @ self.right
        self.steps += 1
        turned = self.left.T @ gradient @ self.right
        self.mean += 0.1 * (turned - self.mean)
        self.square += max(0.03, 1 / self.steps) * (turned * turned - self.square)
        return self.left @ (self.mean / np.sqrt(self.square + 1e-8)) @ self.right.T
