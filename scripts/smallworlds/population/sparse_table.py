"""Σ_c table[r, c] weights[c, p], for a table that is mostly zeros and many points p at once.

It gives SciPy's `csr_array @ weights` in single precision, about four times as fast.
"""

from typing import Any

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from smallworlds.physics import Array
from smallworlds.population.compiled import compiled
from smallworlds.population.weighted_sum import LANES, set_sum

NEGLIGIBLE = 1e-12  # smaller numbers would slow single precision down


def single(values: Array) -> Array:
    """In single precision, and without what is negligible or NaN."""
    return np.where(np.abs(values) > NEGLIGIBLE, values, 0).astype(np.float32)


def in_whole_lanes(points: Array) -> Array:
    """With the first few repeated at the end, so that no table needs to pad its weights."""
    return points[np.arange(len(points) + -len(points) % LANES) % len(points)]


_set_sum = njit(inline="always")(set_sum)  # a call would cost as much as a short row


@compiled
def _summed(
    weights: Array, points: int, rows: Array, bounds: Array, cells: Array, values: Array
) -> Array:
    total = np.empty(len(rows) * points, np.float32)
    for k in range(len(rows)):
        start, stop = bounds[k], bounds[k + 1]
        _set_sum(total, rows[k] * points, points, weights, 0, points, cells, values, start, stop)
    return total


class SparseTable:
    def __init__(self, table: Any) -> None:
        table = csr_array(table, copy=True)
        table.data = single(table.data)
        table.eliminate_zeros()
        self.shape = table.shape
        # Rows that read the same cells follow each other, while those are in the cache.
        rows = np.argsort((table != 0) @ np.arange(self.shape[1]) / (np.diff(table.indptr) + 1e-9))
        table = table[rows]
        self.arrays = rows, table.indptr.astype(int), table.indices.astype(np.int32), table.data

    def __matmul__(self, weights: Array) -> Array:
        """From (cells, points) to (rows, points)."""
        cells, points = weights.shape
        assert cells == self.shape[1]  # the compiled loop checks no index
        if spare := -points % LANES:
            weights = np.hstack([weights, np.zeros((cells, spare), np.float32)])
        flat = np.ascontiguousarray(weights, np.float32).ravel()
        return _summed(flat, points + spare, *self.arrays).reshape(-1, points + spare)[:, :points]
