"""How many planets a star has, by radius, period and mass, without sampling noise."""

import numpy as np

from smallworlds.physics import Array
from smallworlds.population.joint import JointPopulation
from smallworlds.population.joint_tables import JointTables, tables_of
from smallworlds.population.period_radius import SurveyPopulation
from smallworlds.population.specs import SurveyModel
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

    The published recipe's f* counts every planet, and any other those in the window.
    """

    def __init__(
        self, population: SurveyPopulation | JointPopulation, points: Array, window_re: Array
    ) -> None:
        self.population, self.theta = population, population.theta(points)
        low, high = np.log(window_re)
        steps = np.arange(-MARGIN_BINS, RADIUS_BINS + MARGIN_BINS + 1)
        self.radius_edges = low + (high - low) * steps / RADIUS_BINS
        self.lattice = subdivide(self.radius_edges, NODES_PER_BIN).ravel()
        self.in_window = (self.lattice > low) & (self.lattice < high)
        self.tables = tables = tables_of(population, self.lattice, by_kind=True)
        weights = tables.weights(self.theta)
        self.radii = np.ascontiguousarray(tables.explained(weights).transpose(2, 0, 1))
        self.uncovered = tables.unexplained(weights)
        self.broad = tables.broad(self.theta)
        self.owners = np.arange(len(population.names))[:, None] == tables.owner
        self.period_edges = population.places.ln_period_edges(PERIOD_CELLS)
        self.ln_period = midpoints(self.period_edges)
        shares = tables.channel_shares(self.ln_period, np.diff(self.period_edges)[0])
        by_period = tables.by_period(self.ln_period, self.theta)
        self.by_channel = by_period[:, tables.owner] * shares.T
        published = (
            isinstance(population.spec, SurveyModel) and population.spec.recipe == "published"
        )
        counted = by_period if published else self.by_period_within(self.in_window)
        self.by_channel *= (self.theta["f_star"] / counted.sum(axis=(1, 2))[:, None])[..., None]

    def _by_kind(self, explained: Array, unexplained: Array) -> Array:
        """From channels to the population's names. Planets that no model covers go to the last."""
        planets = self.owners @ explained
        planets[:, -1] += unexplained.sum(axis=1)
        return planets

    @property
    def by_period(self) -> Array:
        """In each period cell, of any radius."""
        uncovered = self.by_channel * self.uncovered[..., None]
        return self._by_kind(self.by_channel - uncovered, uncovered)

    def by_period_within(self, radii: Array) -> Array:
        """In each period cell, counting each node of the lattice by its weight in `radii`."""
        explained, broad = self.radii @ radii, self.uncovered * (self.broad @ radii)[:, None]
        return self._by_kind(*(self.by_channel * x[..., None] for x in (explained, broad)))

    def by_radius(self, max_period_d: float = np.inf) -> Array:
        """At each node of the lattice."""
        planets = self.by_channel @ (self.ln_period < np.log(max_period_d))
        broad = (planets * self.uncovered).sum(axis=1)[:, None, None] * self.broad[:, None]
        return self._by_kind(planets[..., None] * self.radii, broad)

    def by_mass(self, ln_edges: Array, max_period_d: float = np.inf) -> Array:
        """In each cell of ln m. Unexplained planets have no mass, so they are left out."""
        if isinstance(self.tables, JointTables):
            tried = self.by_channel @ (self.ln_period < np.log(max_period_d))
            return self.tables.by_mass(ln_edges, tried, self.theta)
        totals = self.by_period[..., self.ln_period < np.log(max_period_d)].sum(axis=2)
        weights = []
        for component in self.population.components:
            assert component.mass
            low, high = component.mass.limits
            edges = np.r_[low, np.clip(ln_edges, low, high), high]
            weights.append(component.mass.weights(edges, self.theta)[:, 1:-1])
        return np.stack(weights, axis=1) * totals[:, : len(weights), None]

    def between(self, radius_re: tuple[float, float]) -> Array:
        """How much of each node of the lattice lies between these radii."""
        edges = np.linspace(self.radius_edges[0], self.radius_edges[-1], len(self.lattice) + 1)
        return _overlap(edges, radius_re)

    def within(self, max_radius_re: float) -> Array:
        """In each period cell, inside the window and below this radius."""
        return self.by_period_within(self.in_window * self.between((0.1, max_radius_re)))

    def in_box(self, period_d: tuple[float, float], radius_re: tuple[float, float]) -> Array:
        return self.by_period_within(self.between(radius_re)) @ _overlap(
            self.period_edges, period_d
        )
