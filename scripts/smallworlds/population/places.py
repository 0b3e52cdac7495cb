"""Where a population's planets are: on a survey's orbits, or in the places of known planets."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, ndtri

from smallworlds import physics
from smallworlds.physics import Array
from smallworlds.population.laws import DRAWING_CELLS
from smallworlds.population.priors import Theta
from smallworlds.quadrature import draw_from_cells, ln_edges, midpoints
from smallworlds.records import Record


def period_density(ln_period: Array, theta: Theta) -> Array:
    """dN/dlnP ∝ 1 / ((P/P0)^-k1 + (P/P0)^-k2), not normalised."""
    x = np.log(theta["p0_d"]) - ln_period
    return 1 / (np.exp(theta["k1"] * x) + np.exp(theta["k2"] * x))


@dataclass(frozen=True)
class Orbits(Record):
    """Periods follow `period_density`. `host_heating` is each star's T_eq over the Sun's."""

    period_window_d: Array
    host_heating: Array

    def ln_period_edges(self, cells: int) -> Array:
        return ln_edges(self.period_window_d, cells)

    def temperature_k(self, period_d: Array, heating: Array) -> Array:
        distance_au = physics.semi_major_axis_au(period_d, 1.0)
        return heating * physics.equilibrium_temperature_k(1.0, distance_au)

    def draw(self, theta: Theta, count: int, rng: np.random.Generator) -> tuple[Array, ...]:
        """Periods, temperatures, and masses that are left to each component's law."""
        edges = self.ln_period_edges(DRAWING_CELLS)
        density = period_density(midpoints(edges), theta)[0]
        period_d = np.exp(draw_from_cells(edges, density / density.sum(), count, rng))
        teq_k = self.temperature_k(period_d, rng.choice(self.host_heating, count))
        return period_d, teq_k, np.full(count, np.nan)


@dataclass(frozen=True)
class KnownPlanets(Record):
    """Masses and temperatures are distributed as a sample's are, most of whose hosts may be M."""

    mass_me: Array
    mass_err_me: Array
    teq_k: Array
    m_dwarfs: bool = False

    @property
    def pivot_mass_me(self) -> float:
        """The mass at which a law with a slope has its stated mean: the median."""
        return float(10 ** np.median(np.log10(self.mass_me)))

    def draw(self, theta: Theta, count: int, rng: np.random.Generator) -> tuple[Array, ...]:
        """No periods; temperatures; and masses from each planet's Gaussian, cut off at zero."""
        planet = rng.integers(len(self.mass_me), size=count)
        centre, width = self.mass_me[planet], self.mass_err_me[planet]
        mass_me = centre - width * ndtri((1 - rng.random(count)) * ndtr(centre / width))
        return np.full(count, np.nan), rng.choice(self.teq_k, count), mass_me
