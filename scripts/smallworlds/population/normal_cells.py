"""Φ((x_{k+1} - μ) / σ) - Φ((x_k - μ) / σ) from a table of Φ, several times as fast as SciPy's.

The table is good to 3e-8, and ends where Φ is within 1e-18 of 0 or 1.
"""

import numpy as np
from scipy.special import ndtr

from smallworlds.physics import Array
from smallworlds.population.compiled import compiled

REACH, NODES_PER_SIGMA = 9, 1024
_PHI = ndtr(np.arange(2 * REACH * NODES_PER_SIGMA + 2) / NODES_PER_SIGMA - REACH)


@compiled
def _differences(edges: Array, mean: Array, sigma: Array, phi: Array) -> Array:
    cells = np.full((len(mean), len(edges)), np.nan)
    for p in range(len(mean)):
        scale, below = NODES_PER_SIGMA / sigma[p], 0.0
        if not abs(mean[p]) + abs(scale) < np.inf:
            continue
        for k in range(len(edges)):
            position = (edges[k] - mean[p]) * scale + REACH * NODES_PER_SIGMA
            position = min(max(position, 0.0), 2.0 * REACH * NODES_PER_SIGMA)
            node = int(position)
            low, high = phi[np.uint64(node)], phi[np.uint64(node + 1)]
            value = low + (position - node) * (high - low)
            cells[p, k], below = value - below, value
    return cells


def normal_cells(edges: Array, mean: Array, sigma: Array) -> Array:
    """As (points, cells), for columns of μ and σ."""
    mean, sigma = (x.astype(float).ravel() for x in np.broadcast_arrays(mean, sigma))
    return _differences(edges, mean, sigma, _PHI)[:, 1:]
