"""Interpolation on a regular grid, for interior models and completeness maps.

It gives what SciPy's RegularGridInterpolator does, which a test holds it to. That one locates every
point anew where coordinates broadcast, and its import would cost each job a quarter of a second.
"""

import numpy as np

from smallworlds.physics import Array


def located(axis: Array, x: Array, exactly: bool = False) -> tuple[Array, Array]:
    """The node below each value, and how far the value is on the way to the next.

    An even axis needs no search, unless rounding must not decide a tie.
    """
    steps = axis[1:] - axis[:-1]
    if not exactly and np.ptp(steps) < 1e-12 * steps[0]:
        position = (x - axis[0]) / steps.mean()
        below = np.fmin(np.fmax(position, 0), len(steps) - 1).astype(int)
        return below, position - below
    below = np.searchsorted(axis[1:-1], x, side="right")
    return below, (x - axis[below]) / steps[below]


def look_up(
    axes: tuple[Array, ...], values: Array, points: tuple[Array, ...], method: str = "linear"
) -> Array:
    """Linear or nearest, holding each coordinate inside its axis. Further axes of `values` stay."""
    rest = values.shape[len(axes) :]
    rows, stride = values.reshape(-1, *rest), 1
    first, steps = np.zeros(np.broadcast(*points).shape, dtype=int), []
    for axis, x in zip(axes[::-1], points[::-1], strict=True):
        if len(axis) > 1:
            below, part = located(axis, np.clip(x, axis[0], axis[-1]), method == "nearest")
            first += stride * (below + (part > 0.5) if method == "nearest" else below)
            part = part.astype(np.result_type(values, np.float32), copy=False)
            steps.append((stride, np.reshape(part, np.shape(part) + (1,) * len(rest))))
        stride *= len(axis)

    def between(offset: int, left: list[tuple[int, Array]]) -> Array:
        if not left:
            return rows[offset:][first]
        (stride, part), others = left[0], left[1:]
        return (1 - part) * between(offset, others) + part * between(offset + stride, others)

    return between(0, steps if method == "linear" else [])
