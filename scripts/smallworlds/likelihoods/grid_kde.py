"""A two-dimensional Gaussian KDE on a grid, as matrix products. It is exact, to rounding.

With s the kernel's slope of y on x, v its variance in y at fixed x, and m_k = y_k - s x_k,

    (Δy - s Δx)² = (y - m_k)² + 2 s x m_k + s x (s x - 2y)

so each kernel is a product of factors in (y, k), in (x, k) and in (x, y).
"""

import numpy as np

from smallworlds.physics import Array

LARGEST_EXPONENT = 200  # each strip of x has its own origin, so that no factor overflows
CHUNK = 4096


def on_grid(points: Array, covariance: Array, x: Array, y: Array) -> Array:
    """The mean of the normal densities around (2, k) `points`, as (x, y)."""
    slope = covariance[0, 1] / covariance[0, 0]
    variance = covariance[1, 1] - slope * covariance[0, 1]
    reach = np.abs(np.r_[y, points[1]] - y.mean()).max() + abs(slope) * np.ptp(np.r_[x, points[0]])
    strips = np.ceil(abs(slope) * np.ptp(x) * reach / variance / LARGEST_EXPONENT)
    y, points_y, density = y - y.mean(), points[1] - y.mean(), []
    for strip in np.array_split(x, int(np.clip(strips, 1, len(x)))):
        strip, points_x = strip[:, None] - strip.mean(), points[0] - strip.mean()
        total = np.zeros((len(strip), len(y)))
        for k in (slice(start, start + CHUNK) for start in range(0, len(points_x), CHUNK)):
            m = points_y[k] - slope * points_x[k]
            in_x = (
                -0.5 * (strip - points_x[k]) ** 2 / covariance[0, 0] - slope * strip * m / variance
            )
            in_y = -0.5 * (y[:, None] - m) ** 2 / variance
            total += np.exp(np.maximum(in_x, -350)) @ np.exp(np.maximum(in_y, -350)).T
        density.append(total * np.exp(-0.5 * slope * strip * (slope * strip - 2 * y) / variance))
    return np.vstack(density) / (2 * np.pi * np.sqrt(covariance[0, 0] * variance) * len(points_y))
