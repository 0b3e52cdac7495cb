"""Completeness from a table of the searched stars, with Kepler DR25's efficiency.

completeness(P, R) = mean over stars and impact parameters of (R*/a) efficiency(S/N, N),
where N = observed / P and, for white noise, S/N = depth / CDPP × √(N duration / 4.5 h).
"""

import numpy as np
from scipy.special import gammainc

from smallworlds import physics
from smallworlds.data.specs import SurveySpec
from smallworlds.data.surveys import detection, limb_darkening
from smallworlds.data.surveys.survey import Completeness
from smallworlds.physics import Array

# Detection and vetting together are plateau × gamma CDF(S/N; shape, scale). The numbers are those
# of Hsu et al. 2019, as ExoplanetsSysSim.jl gives them, by the fewest transits of each class.
EFFICIENCY = {
    3: (33.3884, 0.264472, 0.699093),
    4: (32.886, 0.269577, 0.768366),
    5: (31.5196, 0.282741, 0.833673),
    6: (30.9919, 0.286979, 0.859865),
    7: (30.1906, 0.294688, 0.875042),
    10: (31.6342, 0.279425, 0.886144),
    19: (32.6448, 0.268898, 0.889724),
    37: (27.8185, 0.32432, 0.945075),
}
FEWEST_TRANSITS = min(EFFICIENCY)
CDPP_HOURS = 4.5
_LN_SIGNAL_STEP = 0.02


def _class_shares(transits: Array) -> list[Array]:
    """A mean of 6.3 transits is 6 for 70% of phases and 7 for the rest.

    The first class stands in for fewer transits than it was measured on.
    """
    at_least = [np.clip(transits - fewest + 1, 0, 1) for fewest in list(EFFICIENCY)[1:]]
    return list(-np.diff([np.ones_like(transits), *at_least, np.zeros_like(transits)], axis=0))


def _gather(ln_values: Array, weights: Array) -> tuple[Array, Array]:
    """The means and summed weights of values that are too close to tell apart."""
    group = np.unique(np.round(ln_values / _LN_SIGNAL_STEP), return_inverse=True)[1]
    total = np.bincount(group, weights)
    return np.bincount(group, weights * ln_values) / total, total


def completeness_from_stars(
    radius_rsun: Array, mass_msun: Array, cdpp_ppm: Array, settings: SurveySpec
) -> Completeness:
    """For each unit of impact parameter: `SurveySelection` multiplies by b_cut."""
    geometry = detection.transit_chance_at_one_day(radius_rsun, mass_msun)
    central = central_signal_to_noise(radius_rsun, mass_msun, cdpp_ppm, settings.observed_d)
    ln_central, weights = _gather(np.log(central), geometry / len(geometry))
    impact = limb_darkening.impact_parameters(settings.b_cut)
    off_centre = limb_darkening.relative_signal(impact)
    ln_sensitivity, weights = _gather(
        np.add.outer(ln_central, np.log(off_centre)).ravel(),
        np.repeat(weights / len(impact), len(impact)),
    )
    # S/N = sensitivity R² P^(-1/3), so each class's sum is tabulated in that one variable.
    ln_signal = np.arange(-8, 10, _LN_SIGNAL_STEP)
    signal_to_noise = np.exp(np.add.outer(ln_signal, ln_sensitivity))
    tables = [
        plateau * gammainc(shape, signal_to_noise / scale) @ weights
        for shape, scale, plateau in EFFICIENCY.values()
    ]

    def completeness(period_d: Array, radius_re: Array) -> Array:
        at = np.log(radius_re**2 * period_d ** (-1 / 3))
        classes = zip(_class_shares(settings.observed_d / period_d), tables, strict=True)
        found = sum(share * np.interp(at, ln_signal, table) for share, table in classes)
        return period_d ** (-2 / 3) * found

    return completeness


def central_signal_to_noise(
    radius_rsun: Array, mass_msun: Array, cdpp_ppm: Array, observed_d: float
) -> Array:
    """Of an Earth at one day that crosses the middle of a uniform disc."""
    depth_ppm = 1e6 / (radius_rsun * physics.SUN_RADIUS_RE) ** 2
    duration_h = 24 * detection.transit_chance_at_one_day(radius_rsun, mass_msun) / np.pi
    return depth_ppm / cdpp_ppm * np.sqrt(observed_d * duration_h / CDPP_HOURS)
