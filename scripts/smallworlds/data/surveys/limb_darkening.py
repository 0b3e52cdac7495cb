"""How deep a small planet's transit is: depth = (R/R*)² I(b) / <I>."""

import numpy as np

from smallworlds.physics import Array
from smallworlds.quadrature import midpoints

# The quadratic law in Kepler's band: the medians of the KOI table's values for FGK dwarfs.
U1, U2 = 0.39, 0.27


def impact_parameters(b_cut: float) -> Array:
    """Equally likely values, for orbits that are tilted at random."""
    return midpoints(np.linspace(0, b_cut, 201))


def relative_depth(impact: Array) -> Array:
    """I(b) / <I> at mid-transit, with I = 1 - u1 (1 - μ) - u2 (1 - μ)² and μ² = 1 - b²."""
    from_centre = 1 - np.sqrt(1 - impact**2)
    return (1 - U1 * from_centre - U2 * from_centre**2) / (1 - U1 / 3 - U2 / 6)


def radius_excess(b_cut: float) -> float:
    """R* √depth over the true radius. A geometric mean, because radius errors are log-normal."""
    return float(np.exp(np.mean(np.log(relative_depth(impact_parameters(b_cut)))) / 2))
