"""A sum over cells, Σ_c w[p, c] table[c, k], in which few cells reach each k."""

from typing import Any

import numpy as np
from scipy.sparse import csc_array

from smallworlds.physics import Array

NEGLIGIBLE = 1e-12  # smaller numbers would slow single precision down


def single(values: Array) -> Array:
    """In single precision, and without what is negligible or NaN."""
    return np.where(np.abs(values) > NEGLIGIBLE, values, 0).astype(np.float32)


class BlockTable:
    """Each `width` columns are one dense block, of only the cells that reach them."""

    def __init__(self, table: Any, width: int) -> None:
        table = csc_array(table, dtype=np.float32)
        self.columns, self.blocks = table.shape[1], []
        for columns in (slice(start, start + width) for start in range(0, self.columns, width)):
            block = single(table[:, columns].toarray())
            if (cells := np.flatnonzero(block.any(axis=1))).size:
                self.blocks.append((cells, columns, block[cells]))

    def summed(self, weights: Array) -> Array:
        """From (points, cells) to (points, columns)."""
        by_cell = np.ascontiguousarray(weights.T)
        total = np.zeros((len(weights), self.columns), np.float32)
        for cells, columns, block in self.blocks:
            np.matmul(by_cell.take(cells, axis=0).T, block, out=total[:, columns])
        return total
