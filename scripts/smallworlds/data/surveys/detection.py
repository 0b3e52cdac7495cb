"""CKS's detection probability, written as a sum over effective stars."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize_scalar, nnls
from scipy.special import gammainc

from smallworlds import physics
from smallworlds.physics import Array


def pipeline_efficiency(signal_to_noise: Array) -> Array:
    """The gamma CDF of Fulton et al. 2017."""
    return gammainc(17.56, np.maximum(signal_to_noise - 1, 0) / 0.49)


@dataclass
class EffectiveStars:
    """p(P, R) = Σ_k weight_k C(sensitivity_k R² P^-exponent)."""

    sensitivity: Array
    weights: Array
    exponent: float

    def __call__(self, period_d: Array, radius_re: Array) -> Array:
        # The sum depends on one variable only, so it is tabulated in that.
        ln_signal = np.linspace(-10, 10, 4001)
        table = pipeline_efficiency(np.exp(ln_signal)[:, None] * self.sensitivity) @ self.weights
        return np.interp(np.log(radius_re**2 * period_d**-self.exponent), ln_signal, table)


def fit_effective_stars(period_d: Array, radius_re: Array, probability: Array) -> EffectiveStars:
    """The non-negative sum that best gives back published detection probabilities."""
    sensitivity = np.geomspace(0.3, 1000, 48)

    def solve(exponent: float) -> tuple[Array, float]:
        signal = radius_re**2 * period_d**-exponent
        return nnls(pipeline_efficiency(signal[:, None] * sensitivity), probability)

    exponent = minimize_scalar(lambda e: solve(e)[1], bounds=(0.1, 0.7), method="bounded").x
    return EffectiveStars(sensitivity, solve(exponent)[0], float(exponent))


def transit_chance_at_one_day(radius_rsun: Array, mass_msun: Array) -> Array:
    """R*/a; it falls as P^(-2/3)."""
    return radius_rsun * physics.SUN_RADIUS_AU / physics.semi_major_axis_au(np.array(1), mass_msun)


def host_heating(radius_rsun: Array, mass_msun: Array, teff_k: Array) -> Array:
    return physics.luminosity_lsun(radius_rsun, teff_k) ** 0.25 * mass_msun ** (-1 / 6)
