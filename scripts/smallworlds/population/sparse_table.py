"""Σ_c table[r, c] weights[c, p], for a table that is mostly zeros and many points p at once.

Most of a survey's likelihood is such sums. This is SciPy's `csr_array @ weights`, five times as
fast, because a row's sums for all points stay in the processor's vector registers.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from scipy.sparse import csr_array

from smallworlds.physics import Array
from smallworlds.population.compiled import compiled

NEGLIGIBLE = 1e-12  # smaller numbers would slow single precision down
LANES, MOST_POINTS = 8, 64  # in one register, and in as many as can be spared
VECTOR = ir.VectorType(ir.FloatType(), LANES)


def single(values: Array) -> Array:
    """In single precision, and without what is negligible or NaN."""
    return np.where(np.abs(values) > NEGLIGIBLE, values, 0).astype(np.float32)


def in_whole_lanes(points: Array) -> Array:
    """With the first few repeated at the end, so that no table needs to pad its weights."""
    return points[np.arange(len(points) + -len(points) % LANES) % len(points)]


@intrinsic
def _sum_row(
    _: Any, total: Any, weights: Any, cells: Any, values: Any, row: Any, start: Any, stop: Any
) -> Any:
    """total[row, :] = Σ_k values[k] weights[cells[k], :], for k from `start` to `stop`.

    Numba has no type for a vector, so this one loop is put together from LLVM's instructions.
    """
    signature = types.void(total, weights, cells, values, row, start, stop)

    def emit(context: Any, code: Any, _: Any, given: Any) -> None:
        total, weights, cells, values = (
            context.make_array(kind)(context, code, array)
            for kind, array in zip(signature.args[:4], given[:4], strict=True)
        )
        (row, start, stop), points = given[4:], code.extract_value(total.shape, 1)

        def part_of(array: Any, index: Any, part: int) -> Any:
            first = code.gep(array.data, [code.mul(index, points)])
            return code.gep(code.bitcast(first, VECTOR.as_pointer()), [index.type(part)])

        for parts in range(1, MOST_POINTS // LANES + 1):
            with code.if_then(code.icmp_signed("==", points, points.type(parts * LANES))):
                sums = [cgutils.alloca_once_value(code, VECTOR(None)) for _ in range(parts)]
                with cgutils.for_range(code, stop, start) as k:
                    cell, value = (code.load(code.gep(x.data, [k.index])) for x in (cells, values))
                    value = code.insert_element(VECTOR(None), value, cell.type(0))
                    value = code.shuffle_vector(value, value, ir.VectorType(cell.type, LANES)(None))
                    for part, so_far in enumerate(sums):
                        weight = code.load(
                            part_of(weights, code.sext(cell, row.type), part), align=4
                        )
                        code.store(code.fadd(code.load(so_far), code.fmul(value, weight)), so_far)
                for part, so_far in enumerate(sums):
                    code.store(code.load(so_far), part_of(total, row, part), align=4)

    return signature, emit


@compiled
def _summed(weights: Array, rows: Array, bounds: Array, cells: Array, values: Array) -> Array:
    total = np.empty((len(rows), weights.shape[1]), np.float32)
    for k in range(len(rows)):
        start, stop = bounds[k], bounds[k + 1]
        _sum_row(total, weights, cells, values, rows[k], start, stop)  # type: ignore[call-arg]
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
        if points > MOST_POINTS:
            parts = np.split(weights, range(MOST_POINTS, points, MOST_POINTS), axis=1)
            return np.hstack([self @ part for part in parts])
        if spare := -points % LANES:
            weights = np.hstack([weights, np.zeros((cells, spare), np.float32)])
        return _summed(np.ascontiguousarray(weights, np.float32), *self.arrays)[:, :points]
