"""Units, and the few relations that both analyses use."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# The nominal values of IAU 2015 Resolution B3.
JUPITER_MASS_ME = 317.828
JUPITER_RADIUS_RE = 11.209
SUN_RADIUS_RE = 109.076
EARTH_DENSITY_GCC = 5.495  # of a sphere of the equatorial radius, the unit of the two above
SUN_RADIUS_AU = 0.00465047
SUN_TEFF_K = 5772.0
SUN_LOG_G = 4.438
EARTH_TEQ_K = 278.3
EARTH_SEMI_AMPLITUDE_MS = 0.08946
YEAR_D = 365.25
M_DWARF_BELOW_K = 3900


def semi_major_axis_au(period_d: Array, star_mass_msun: Array | float) -> Array:
    return np.cbrt(star_mass_msun * (period_d / YEAR_D) ** 2)


def luminosity_lsun(radius_rsun: Array, teff_k: Array) -> Array:
    return radius_rsun**2 * (teff_k / SUN_TEFF_K) ** 4


def equilibrium_temperature_k(luminosity: Array | float, distance_au: Array) -> Array:
    """Zero albedo and full redistribution; the luminosity is in solar units."""
    return EARTH_TEQ_K * luminosity**0.25 / np.sqrt(distance_au)


def orbit_temperature_k(
    radius_rsun: Array, teff_k: Array, mass_msun: Array, period_d: Array, distance_au: Array
) -> Array:
    """T_eq from the star and the orbit; NaN where they are not known.

    Kepler's third law comes before a listed distance, which is the likelier to hold a slip.
    """
    by_period = semi_major_axis_au(period_d, mass_msun)
    distance_au = np.where(by_period > 0, by_period, distance_au)
    return equilibrium_temperature_k(luminosity_lsun(radius_rsun, teff_k), distance_au)


def density_gcc(mass_me: Array, radius_re: Array) -> Array:
    return EARTH_DENSITY_GCC * mass_me / radius_re**3


def radius_from_density_re(mass_me: Array, density: Array) -> Array:
    return np.cbrt(EARTH_DENSITY_GCC * mass_me / density)


def rocky_radius_re(mass_me: Array) -> Array:
    """Earth-like rock, m = r^3.7 (Zeng et al. 2019)."""
    return mass_me ** (1 / 3.7)


def semi_amplitude_ms(mass_me: Array, period_d: Array, star_mass_msun: Array) -> Array:
    """K = (2πG / P)^(1/3) m / M*^(2/3), for a circular orbit that is seen edge-on."""
    return EARTH_SEMI_AMPLITUDE_MS * mass_me / np.cbrt(star_mass_msun**2 * period_d / YEAR_D)


def guessed_mass_me(radius_re: Array) -> Array:
    """Rock, or the sub-Neptunes' 2.7 r^1.3 (Wolfgang et al. 2016) where that is less."""
    return np.minimum(radius_re**3.7, 2.7 * radius_re**1.3)


def valley_radius_re(period_d: Array) -> Array:
    """The radius valley of Van Eylen et al. 2018."""
    return 10**0.37 * period_d**-0.09
