"""How well each look-up predicts a model that it has not seen."""

import numpy as np

from smallworlds.interiors.interpolator import GridInterior, Models, coordinates, nearest_models
from smallworlds.interpolation import look_up
from smallworlds.physics import Array


def nearest_errors_percent(models: Models, interior: GridInterior) -> Array:
    """With one model removed, its node is filled from the nearest of the others."""
    located = coordinates(models, interior.volatile)
    axes = (interior.log_mass, interior.composition, interior.teq_k)
    ratio = interior.relative_density(models.mass_me, models.radius_re)
    return 100 * (ratio[nearest_models(axes, located, located, rank=2)] / ratio - 1)


def multilinear_errors_percent(models: Models, interior: GridInterior) -> Array:
    """Each model leaves with its mass and composition planes, and the gap is interpolated.

    Removing the model alone would only test the nearest-neighbour fill again. The gap is two
    cells wide, so these errors are upper limits. Models on the grid's edge give NaN.
    """
    located = coordinates(models, interior.volatile)
    ratio = interior.relative_density(models.mass_me, models.radius_re)
    axes = (interior.log_mass, interior.composition)
    node = [
        np.abs(x[:, None] - axis).argmin(axis=1) for x, axis in zip(located, axes, strict=False)
    ]
    errors = np.full(len(ratio), np.nan)
    # Dropping every second plane serves a quarter of the models at once.
    for parities in np.ndindex(2, 2):
        kept = [np.arange(len(axis)) % 2 != odd for axis, odd in zip(axes, parities, strict=True)]
        rows = np.ones(len(ratio), dtype=bool)
        for index, keep in zip(node, kept, strict=True):
            rows &= ~keep[index] & (index > 0) & (index < len(keep) - 1)
        if rows.any():
            predicted = look_up(
                (axes[0][kept[0]], axes[1][kept[1]], interior.teq_k),
                interior.ln_ratio[kept[0]][:, kept[1]],
                tuple(x[rows] for x in located),
            )
            errors[rows] = 100 * (np.exp(predicted) / ratio[rows] - 1)
    return errors
