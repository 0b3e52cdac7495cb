"""Interpolation on a regular grid, for interior models and completeness maps."""

import numpy as np
from scipy.interpolate import RegularGridInterpolator

from smallworlds.physics import Array


def look_up(
    axes: tuple[Array, ...], values: Array, points: tuple[Array, ...], method: str = "linear"
) -> Array:
    """Interpolates on a regular grid, holding each coordinate inside its axis."""
    pairs = zip(axes, np.broadcast_arrays(*points), strict=True)
    held = np.stack([np.clip(x, axis[0], axis[-1]) for axis, x in pairs if len(axis) > 1], axis=-1)
    single = tuple(i for i, axis in enumerate(axes) if len(axis) == 1)
    varying = [axis for axis in axes if len(axis) > 1]
    found = RegularGridInterpolator(varying, values.squeeze(single), method)(held)
    return found.reshape(held.shape[:-1] + values.shape[len(axes) :])
