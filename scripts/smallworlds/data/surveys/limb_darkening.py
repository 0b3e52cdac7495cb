"""How deep a small planet's transit is: depth = (R/R*)² I(b) / <I>."""

import numpy as np

from smallworlds.physics import Array
from smallworlds.quadrature import midpoints

# The quadratic law in Kepler's band: the medians of the KOI table's values for FGK dwarfs.
U1, U2 = 0.39, 0.27
# DR25's own completeness, summed over its planets, finds them in proportion to (S/N)^0.7.
YIELD_EXPONENT = 0.7


def impact_parameters(b_cut: float) -> Array:
    """Equally likely values, for orbits that are tilted at random."""
    return midpoints(np.linspace(0, b_cut, 201))


def relative_depth(impact: Array) -> Array:
    """I(b) / <I> at mid-transit, with I = 1 - u1 (1 - μ) - u2 (1 - μ)² and μ² = 1 - b²."""
    from_centre = 1 - np.sqrt(1 - impact**2)
    return (1 - U1 * from_centre - U2 * from_centre**2) / (1 - U1 / 3 - U2 / 6)


def relative_signal(impact: Array) -> Array:
    """S/N ∝ depth √duration, over that of a central transit of a uniform disc."""
    return relative_depth(impact) * (1 - impact**2) ** 0.25


def radius_excess(b_cut: float) -> float:
    """R* √depth over the true radius, among planets that were found.

    It is a geometric mean, because radius errors are log-normal.
    """
    impact = impact_parameters(b_cut)
    found = relative_signal(impact) ** YIELD_EXPONENT
    return float(np.exp(np.average(np.log(relative_depth(impact)), weights=found) / 2))
