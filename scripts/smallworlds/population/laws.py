"""How a mass, or a core, water or envelope fraction, is distributed.

Parameters come as columns, (points, 1), so one call serves a whole ensemble of walkers.
A new law of the water mass fraction is one function and one entry in `WMF_LAWS`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import betainc, ndtr, ndtri

from smallworlds.interiors.interior import EARTH_LIKE_CORE
from smallworlds.physics import Array
from smallworlds.population.priors import Theta
from smallworlds.quadrature import cell_weights, draw_from_cells, midpoints, normal_cdf

Cdf = Callable[..., Array]
DRAWING_CELLS = 2000
NO_MASSES = np.empty(0)


def uniform_cdf(x: Array, low: Array, high: Array) -> Array:
    """NaN unless low < high, which gives such points no likelihood."""
    return np.clip((x - low) / np.where(high > low, high - low, np.nan), 0, 1)


def bernstein_cdf(x: Array, *coefficients: Array) -> Array:
    """Each Bernstein term is a beta density over the allowed range."""
    terms, position = np.arange(len(coefficients))[:, None], (x - x[0]) / (x[-1] - x[0])
    return np.hstack(coefficients) @ betainc(terms + 1, len(coefficients) - terms, position)


def log_normal_cdf(ln_x: Array, median: Array, sigma: Array) -> Array:
    return normal_cdf(ln_x, np.log(median), sigma)


def _minus_log_gamma(log_d: Array) -> Array:
    return -np.log10(EARTH_LIKE_CORE - 10**log_d)


def gamma_log_normal_cdf(log_d: Array, log_gamma: Array, sigma: Array) -> Array:
    """A normal in log10 γ with γ = 0.32 - d, on cells in log10 d.

    Cells that are even in log γ would lump all thin envelopes, whose densities differ most, in one.
    """
    return normal_cdf(_minus_log_gamma(log_d), -log_gamma, sigma)


def _power_slope(log_alpha: Array) -> Array:
    """That of ln p(log10 d)."""
    return np.log(10) * (1 - 10**log_alpha)


def power_cdf(log_d: Array, log_alpha: Array) -> Array:
    """p(d) ∝ d^-α."""
    slope = _power_slope(log_alpha)
    slope[slope == 0] = 1e-12  # α = 1 is the log-uniform limit
    return np.expm1(slope * (log_d - log_d[0])) / slope


WMF_LAWS: dict[str, tuple[Cdf, tuple[str, ...]]] = {
    "normal": (normal_cdf, ("mu_wmf", "sigma_wmf")),
    "uniform": (uniform_cdf, ("a_wmf", "b_wmf")),
    "bernstein": (bernstein_cdf, tuple(f"beta{k}" for k in range(5))),
}


@dataclass(frozen=True)
class Law:
    """A distribution of a coordinate x, cut off at `limits`.

    The quantity is origin + base^x, or x itself if there is no base. `cdf(x, *parameters)` need
    not be normalised, and `cells` even steps resolve it. With a `slope`, the law is a normal whose
    mean moves with mass: μ(m) = μ + slope log10(m / pivot).
    """

    cdf: Cdf
    parameters: tuple[str, ...]
    limits: tuple[float, float]
    base: float | None = None
    origin: float = 0.0
    cells: int = 100
    slope: str | None = None
    pivot_mass_me: float = 1.0

    def value(self, x: Array) -> Array:
        return x if self.base is None else self.origin + self.base**x

    def coordinate(self, value: Array) -> Array:
        return value if self.base is None else np.log(value - self.origin) / np.log(self.base)

    def edges(self, cells: int) -> Array:
        return np.linspace(*self.limits, cells + 1)

    def _mean_at(self, mass_me: Array, theta: Theta) -> Array:
        assert self.slope
        lever = np.log10(mass_me / self.pivot_mass_me)
        return np.clip(theta[self.parameters[0]] + theta[self.slope] * lever, *self.limits)

    def weights(self, edges: Array, theta: Theta) -> Array:
        """The probability of each cell, as (points, cells)."""
        return cell_weights(self.cdf(edges, *(theta[name] for name in self.parameters)))

    @cached_property
    def own_edges(self) -> Array:
        return self.edges(self.cells)

    @cached_property
    def _drawing_edges(self) -> Array:
        return self.edges(DRAWING_CELLS)

    def relative_weights(self, theta: Theta) -> Array:
        """Those of the law's own cells, up to a factor for each point."""
        from smallworlds.population.normal_cells import normal_cells  # opening a fit needs no Numba

        edges, values = self.own_edges, [theta[name] for name in self.parameters]
        if self.cdf is normal_cdf:
            return normal_cells(edges, *values)
        if self.cdf is gamma_log_normal_cdf:
            return normal_cells(_minus_log_gamma(edges), -values[0], values[1])
        if self.cdf is not power_cdf:
            return self.weights(edges, theta)
        # On even cells in log d they are a geometric series, and single precision is much faster.
        exponent = _power_slope(*values).astype("f4") * (edges[:-1] - edges[0]).astype("f4")
        return np.exp(np.maximum(exponent, -50, out=exponent), out=exponent).astype(float)

    def sampled_weights(self, theta: Theta, mass_me: Array = NO_MASSES) -> Array:
        """Those of the law's own cells in single precision; with a slope, at each mass in turn.

        A normal is sampled at the cells' centres, widened by the variance of a cell. For cells up
        to 2σ wide that is as good as its integral, and many times faster.
        """
        edges = self.own_edges
        if self.cdf not in (normal_cdf, log_normal_cdf):
            return self.weights(edges, theta).astype(np.float32)
        mean = self._mean_at(mass_me, theta) if self.slope else theta[self.parameters[0]]
        mean = np.log(mean) if self.cdf is log_normal_cdf else mean
        variance = theta[self.parameters[1]] ** 2 + (edges[1] - edges[0]) ** 2 / 12
        exponent = (midpoints(edges).astype(np.float32) - mean[..., None].astype(np.float32)) ** 2
        # The nearest cell is the unit, so that a mean far beyond a limit does not underflow.
        exponent -= exponent.min(axis=-1, keepdims=True)
        exponent *= (-0.5 / variance[..., None]).astype(np.float32)
        weights = np.exp(np.maximum(exponent, -30, out=exponent), out=exponent)
        weights /= weights.sum(axis=-1, keepdims=True)
        return weights.reshape(len(weights), -1)

    def draw(self, theta: Theta, mass_me: Array, rng: np.random.Generator) -> Array:
        """One value for each planet, at one point of parameters. Only a slope reads the masses."""
        if self.slope:
            mean, sigma = self._mean_at(mass_me, theta)[0], theta[self.parameters[1]][0]
            below, above = (ndtr((limit - mean) / sigma) for limit in self.limits)
            return self.value(mean + sigma * ndtri(rng.uniform(below, above)))
        edges = self._drawing_edges
        return self.value(draw_from_cells(edges, self.weights(edges, theta)[0], len(mass_me), rng))
