"""Radius distributions without draws.

The radii of a (mass, composition, temperature) cell do not depend on the parameters; only the
cell's weight does. They are placed on a lattice in ln R once, and each call adds them up.
"""

import numpy as np

from smallworlds.physics import Array
from smallworlds.population.kernels import sum_runs
from smallworlds.population.period_radius import SurveyPopulation
from smallworlds.population.population import Component
from smallworlds.population.priors import Theta
from smallworlds.quadrature import groups, midpoints, paired_nodes, parabola_weights, subdivide

MASS_STEP = 0.08
POINTS_PER_MASS_CELL = 12
CELLS_PER_COMPOSITION_STEP = 6
HOST_QUANTILES = 100
# Temperature nodes crowd at the cool end, where most steam worlds are and radii bend most.
STEAM_PIECES_K = np.array([400.0, 500, 600, 700, 800, 900, 1100, 1300])
STEAM_STEPS_K = np.array([17.0, 25, 50, 50, 50, 100, 100])


def pack_runs(rows: Array) -> tuple[Array, Array, Array]:
    """Each row's stretch from its first value to its last: starts, bounds and packed values."""
    filled = rows != 0
    starts = filled.argmax(axis=1)
    stops = np.where(filled.any(axis=1), rows.shape[1] - filled[:, ::-1].argmax(axis=1), starts)
    position = np.arange(rows.shape[1])
    inside = (position >= starts[:, None]) & (position < stops[:, None])
    return starts, np.r_[0, np.cumsum(stops - starts)], rows[inside].astype(np.float32)


def _nodes(component: Component, refinement: int) -> tuple[Array, Array]:
    """Where radii are tabulated: in the coordinate of the fraction's law, and in temperature."""
    law, interior = component.fraction, component.interior
    if law is None:
        return interior.fractions, interior.teq_k
    kinks = law.coordinate(interior.fractions)
    low, high = law.limits
    kinks = np.r_[low, kinks[(kinks > low + 1e-9) & (kinks < high - 1e-9)], high]
    if law.base:
        return paired_nodes(kinks, 0.04, refinement), paired_nodes(interior.teq_k, 70, refinement)
    steps = np.where(kinks[:-1] > 0, 0.025, 0.0125)  # the first per cents of water swell most
    return (
        paired_nodes(kinks, steps, refinement),
        paired_nodes(STEAM_PIECES_K, STEAM_STEPS_K, refinement),
    )


class _ComponentTable:
    def __init__(self, component: Component, lattice: Array, refinement: int) -> None:
        assert component.mass
        self.mass, self.fraction = component.mass, component.fraction
        # Rock is one row, so it can afford the finer cells that its sharper radii need.
        step = MASS_STEP / refinement / (1 if self.fraction else 4)
        self.mass_edges = self.mass.edges(int(np.ceil(np.ptp(self.mass.limits) / step)))
        nodes, self.teq_k = _nodes(component, refinement)
        cells = CELLS_PER_COMPOSITION_STEP * (len(nodes) - 1)
        self.composition_edges = np.linspace(nodes[0], nodes[-1], cells + 1)
        self.onto_nodes = parabola_weights(midpoints(self.composition_edges), nodes)
        self.shape = (len(lattice), len(self.teq_k))

        mass = np.exp(subdivide(self.mass_edges, POINTS_PER_MASS_CELL))[:, None, :]
        runs, moments = [], []
        for fraction in self.fraction.value(nodes) if self.fraction else nodes:
            ln_radius = np.log(component.interior.radius_re(mass, fraction, self.teq_k[:, None]))
            moments.append(np.hstack([ln_radius.mean(axis=2), (ln_radius**2).mean(axis=2)]))
            runs.append(pack_runs(self._deposit(ln_radius, lattice)))
        self.moments = np.reshape(moments, (len(nodes), -1))
        self.starts = np.concatenate([run[0] for run in runs])
        self.bounds = np.r_[0, np.cumsum(np.concatenate([np.diff(run[1]) for run in runs]))]
        self.values = np.concatenate([run[2] for run in runs])

    def _deposit(self, ln_radius: Array, lattice: Array) -> Array:
        """From (mass cells, temperatures, points) to (mass cells, lattice × temperatures)."""
        position = (ln_radius - lattice[0]) / (lattice[1] - lattice[0])
        node = np.round(position).astype(int)
        offset = position - node
        cell, temperature, _ = np.indices(node.shape)
        table = np.zeros((len(ln_radius), *self.shape))
        splines = (0.5 * (0.5 - offset) ** 2, 0.75 - offset**2, 0.5 * (0.5 + offset) ** 2)
        for target, weight in zip((node - 1, node, node + 1), splines, strict=True):
            on = (target >= 0) & (target < len(lattice))
            np.add.at(table, (cell[on], target[on], temperature[on]), weight[on])
        return table.reshape(len(table), -1) / ln_radius.shape[2]

    def weights(self, theta: Theta) -> tuple[Array, Array]:
        """Those of the composition nodes, and of the mass cells."""
        # Spreading each cell's weight evenly across it adds a sixth of its width squared.
        blur, sigma = (self.mass_edges[1] - self.mass_edges[0]) ** 2 / 6, self.mass.parameters[1]
        narrowed = np.sqrt(np.maximum(theta[sigma] ** 2 - blur, theta[sigma] ** 2 / 4))
        mass = self.mass.weights(self.mass_edges, theta | {sigma: narrowed})
        if self.fraction is None:
            return np.ones((len(mass), 1)), mass
        return self.fraction.weights(self.composition_edges, theta) @ self.onto_nodes, mass

    def distribution(self, composition: Array, mass: Array) -> Array:
        size = self.shape[0] * self.shape[1]
        total = sum_runs(composition, mass, self.starts, self.bounds, self.values, size)
        return total.reshape(-1, *self.shape).transpose(0, 2, 1)

    def radius_moments(self, composition: Array, mass: Array) -> Array:
        by_mass = (composition @ self.moments).reshape(*mass.shape, -1)
        return (mass[:, None] @ by_mass).reshape(len(mass), 2, -1)


class RadiusTables:
    """A channel is one component at one temperature node; `owner` gives its component."""

    def __init__(self, population: SurveyPopulation, lattice: Array) -> None:
        self.population = population
        refinement = population.spec.refinement
        self.tables = [_ComponentTable(c, lattice, refinement) for c in population.components]
        self.owner = np.repeat(np.arange(len(self.tables)), [t.shape[1] for t in self.tables])

    def weights(self, theta: Theta) -> list[tuple[Array, Array]]:
        return [table.weights(theta) for table in self.tables]

    def distributions(self, weights: list[tuple[Array, Array]]) -> Array:
        """The probability of each lattice node, as (points, channels, lattice)."""
        parts = [t.distribution(*w) for t, w in zip(self.tables, weights, strict=True)]
        return np.ascontiguousarray(np.concatenate(parts, axis=1))

    def moments(self, weights: list[tuple[Array, Array]]) -> Array:
        """The means of ln R and its square, off the lattice too, as (points, 2, channels)."""
        parts = [t.radius_moments(*w) for t, w in zip(self.tables, weights, strict=True)]
        return np.concatenate(parts, axis=2)

    def channel_shares(self, ln_period: Array) -> Array:
        """How each component's planets at a period divide among its channels, over all hosts."""
        orbits = self.population.places
        heating, weights = groups(orbits.host_heating, HOST_QUANTILES)
        teq_k = orbits.temperature_k(np.exp(ln_period)[:, None], heating)
        return np.hstack([weights @ parabola_weights(teq_k, t.teq_k) for t in self.tables])
