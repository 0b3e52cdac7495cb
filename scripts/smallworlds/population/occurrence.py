"""How many planets a star has, by radius, period and mass, without sampling noise."""

import numpy as np

from smallworlds.physics import Array
from smallworlds.population.period_radius import SurveyPopulation, period_weights
from smallworlds.population.radius_tables import RadiusTables
from smallworlds.quadrature import midpoints, subdivide

RADIUS_BINS = 20
NODES_PER_BIN = 6
MARGIN_BINS = 4
PERIOD_CELLS = 200


def _overlap(edges: Array, limits: tuple[float, float]) -> Array:
    """How much of each cell in ln x lies between the limits in x."""
    return np.diff(np.clip(edges, *np.log(limits))) / np.diff(edges)


class Occurrence:
    """Planets per star at each of `points`. Results are (points, components, ...).

    The published recipe's f* counts every planet, and the corrected one's those in the window.
    """

    def __init__(self, population: SurveyPopulation, points: Array, window_re: Array) -> None:
        self.population, self.theta = population, population.theta(points)
        low, high = np.log(window_re)
        steps = np.arange(-MARGIN_BINS, RADIUS_BINS + MARGIN_BINS + 1)
        self.radius_edges = low + (high - low) * steps / RADIUS_BINS
        self.lattice = subdivide(self.radius_edges, NODES_PER_BIN).ravel()
        self.in_window = (self.lattice > low) & (self.lattice < high)
        tables = RadiusTables(population, self.lattice)
        self.radii = tables.distributions(tables.weights(self.theta))
        self.owners = np.arange(len(population.components))[:, None] == tables.owner
        self.period_edges = population.places.ln_period_edges(PERIOD_CELLS)
        self.ln_period = midpoints(self.period_edges)
        self.channel_shares = tables.channel_shares(self.ln_period).T
        self.by_period = period_weights(population, self.ln_period, self.theta)
        corrected = population.spec.recipe == "corrected"
        counted = self.by_period_within(self.in_window) if corrected else self.by_period
        self.by_period *= (self.theta["f_star"] / counted.sum(axis=(1, 2))[:, None])[..., None]

    def by_period_within(self, radii: Array) -> Array:
        """In each period cell, counting each node of the lattice by its weight in `radii`."""
        inside = (self.radii @ radii)[..., None] * self.channel_shares
        return self.by_period * (self.owners @ inside)

    def by_radius(self, max_period_d: float = np.inf) -> Array:
        """At each node of the lattice."""
        shares = self.channel_shares * (self.ln_period < np.log(max_period_d))
        channels = ((self.owners.T @ self.by_period) * shares).sum(axis=2)
        return self.owners @ (channels[..., None] * self.radii)

    def by_mass(self, ln_edges: Array, max_period_d: float = np.inf) -> Array:
        """In each cell of ln m."""
        totals = self.by_period[..., self.ln_period < np.log(max_period_d)].sum(axis=2)
        weights = []
        for component in self.population.components:
            assert component.mass
            low, high = component.mass.limits
            edges = np.r_[low, np.clip(ln_edges, low, high), high]
            weights.append(component.mass.weights(edges, self.theta)[:, 1:-1])
        return np.stack(weights, axis=1) * totals[..., None]

    def in_box(self, period_d: tuple[float, float], radius_re: tuple[float, float]) -> Array:
        edges = np.linspace(self.radius_edges[0], self.radius_edges[-1], len(self.lattice) + 1)
        by_period = self.by_period_within(_overlap(edges, radius_re))
        return by_period @ _overlap(self.period_edges, period_d)
