"""Σ_k values[k] source[offset_k + i], for a run of i: most of the work of a survey's likelihood.

Numba would store and reload the sums after each k. Keeping them in the processor's vector
registers is several times as fast, and takes one loop put together from LLVM's instructions.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, register_jitable

from smallworlds.physics import Array

LANES, MOST_REGISTERS = 8, 8
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_FIRST_LANE = ir.VectorType(ir.IntType(32), LANES)(None)


def _emit(context: Any, code: Any, signature: Any, given: Any) -> None:
    target, source, rows, values = (
        context.make_array(kind)(context, code, array).data
        for kind, array in zip(signature.args[:4], given, strict=False)
    )
    at, registers, origin, stride, start, stop = given[4:]

    def vector(array: Any, offset: Any, place: int) -> Any:
        first = code.bitcast(code.gep(array, [offset]), _VECTOR.as_pointer())
        return code.gep(first, [offset.type(place)])

    for count in range(1, MOST_REGISTERS + 1):
        with code.if_then(code.icmp_signed("==", registers, registers.type(count))):
            sums = [cgutils.alloca_once_value(code, _VECTOR(None)) for _ in range(count)]
            with cgutils.for_range(code, stop, start) as k:
                row, value = (code.load(code.gep(x, [k.index])) for x in (rows, values))
                offset = code.add(origin, code.mul(stride, code.sext(row, stride.type)))
                value = code.insert_element(_VECTOR(None), value, row.type(0))
                value = code.shuffle_vector(value, value, _FIRST_LANE)
                for place, so_far in enumerate(sums):
                    term = code.fmul(value, code.load(vector(source, offset, place), align=4))
                    code.store(code.fadd(code.load(so_far), term), so_far)
            for place, so_far in enumerate(sums):
                code.store(code.load(so_far), vector(target, at, place), align=4)


def _typed(
    _: Any, target: Any, source: Any, rows: Any, values: Any,
    at: Any, registers: Any, origin: Any, stride: Any, start: Any, stop: Any,
) -> Any:  # fmt: skip
    floats = types.float32[::1]
    return types.void(floats, floats, types.int32[::1], floats, *[types.intp] * 6), _emit


_in_registers: Any = intrinsic(_typed)


@register_jitable  # compiled into its callers, and once for all their constants
def set_sum(
    target: Array, at: int, count: int,
    source: Array, origin: int, stride: int,
    rows: Array, values: Array, start: int, stop: int,
) -> None:  # fmt: skip
    """target[at + i] = Σ_k values[k] source[origin + stride rows[k] + i], for start ≤ k < stop.

    i runs below `count`, which must be a multiple of LANES. No index is checked.
    """
    for i in range(0, count, LANES * MOST_REGISTERS):
        registers = min((count - i) // LANES, MOST_REGISTERS)
        _in_registers(
            target, source, rows, values, at + i, registers, origin + i, stride, start, stop
        )
