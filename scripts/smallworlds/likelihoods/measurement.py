"""How likely a planet's measured mass and radius are, given its true ones."""

import numpy as np
from scipy.special import ndtr

from smallworlds.physics import Array
from smallworlds.population.joint import (
    OTHER_MASS_INDEX,
    OTHER_RADIUS_RE,
    OTHER_SIGMA_LN_MASS,
    OTHER_SIGMA_LN_RADIUS,
)
from smallworlds.quadrature import ln_edges, midpoints

OTHER_LN_MASS_EDGES = ln_edges((1e-3, 1e4), 640)


def normal_density(miss: Array, sigma: Array | float) -> Array:
    """Zero beyond 7σ, where single precision would only slow down."""
    square = (miss / sigma) ** 2
    return np.exp(-0.5 * np.minimum(square, 50)) * (square < 49) / (2.5066283 * sigma)


def mass_density(ln_mass_edges: Array, mass_me: float, upper_me: float, lower_me: float) -> Array:
    """The mean over each cell of true mass of a normal, with a width of its own on each side."""
    miss = np.exp(ln_mass_edges) - mass_me
    width = np.where(miss > 0, upper_me, lower_me)
    integral = 2 * width * (ndtr(miss / width) - 0.5) / (upper_me + lower_me)
    return np.diff(integral) / np.diff(miss)


def other_planets(ln_radius: float, sigma: float) -> Array:
    """The unexplained planets' density in measured ln R, in each cell of `OTHER_LN_MASS_EDGES`."""
    width = np.hypot(OTHER_SIGMA_LN_RADIUS, sigma)
    of_radius = normal_density(np.array(ln_radius - np.log(OTHER_RADIUS_RE)), width)
    miss = midpoints(OTHER_LN_MASS_EDGES) - OTHER_MASS_INDEX * ln_radius
    return of_radius * normal_density(miss, OTHER_SIGMA_LN_MASS) * np.diff(OTHER_LN_MASS_EDGES)
