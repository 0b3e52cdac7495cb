"""The distributions of period and of water or envelope fraction.

Parameters come as columns, (points, 1), so one call serves a whole ensemble of walkers.
A new law of the water mass fraction is one function and one entry in `WMF_LAWS`.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import betainc

from smallworlds.physics import Array
from smallworlds.quadrature import normal_cdf

Theta = dict[str, Array]


class Law(NamedTuple):
    """`cdf(x, *parameters)` need not be normalised; x runs from the lowest value to the highest."""

    parameters: tuple[str, ...]
    cdf: Callable[..., Array]


def uniform_cdf(x: Array, low: Array, high: Array) -> Array:
    """NaN unless low < high, which gives such points no likelihood."""
    return np.clip((x - low) / np.where(high > low, high - low, np.nan), 0, 1)


def bernstein_cdf(x: Array, *coefficients: Array) -> Array:
    """Each Bernstein term is a beta density over the allowed range."""
    terms = np.arange(len(coefficients))[:, None]
    return np.hstack(coefficients) @ betainc(terms + 1, len(coefficients) - terms, x / x[-1])


WMF_LAWS = {
    "normal": Law(("mu_wmf", "sigma_wmf"), normal_cdf),
    "uniform": Law(("a_wmf", "b_wmf"), uniform_cdf),
    "bernstein": Law(tuple(f"beta{k}" for k in range(5)), bernstein_cdf),
}
LOG_AMF_LAW = Law(("mu_log_amf", "sigma_log_amf"), normal_cdf)


def period_density(ln_period: Array, theta: Theta) -> Array:
    """dN/dlnP ∝ 1 / ((P/P0)^-k1 + (P/P0)^-k2), not normalised."""
    x = np.log(theta["p0_d"]) - ln_period
    return 1 / (np.exp(theta["k1"] * x) + np.exp(theta["k2"] * x))


def rocky_share(ln_period: Array, theta: Theta) -> Array:
    """G = χ1 t + χ2 (1 - t), with t = (1 - tanh(ln(P/P_cen) / ln s)) / 2."""
    short = 0.5 - 0.5 * np.tanh((ln_period - np.log(theta["p_cen_d"])) / np.log(theta["s"]))
    return theta["chi2"] + (theta["chi1"] - theta["chi2"]) * short
