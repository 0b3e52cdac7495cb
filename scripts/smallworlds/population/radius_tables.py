"""Radius distributions without draws.

The radii of a (mass, composition, temperature) cell do not depend on the parameters; only the
cell's weight does. They are placed on a lattice in ln R once, and each call adds them up.
"""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from smallworlds.interiors.interpolator import GridInterior
from smallworlds.physics import Array
from smallworlds.population.laws import Law
from smallworlds.population.period_radius import SurveyPopulation, period_weights
from smallworlds.population.population import Component, Population
from smallworlds.population.priors import Theta
from smallworlds.population.sparse_table import SparseTable, single
from smallworlds.quadrature import groups, midpoints, paired_nodes, parabola_weights, subdivide

MASS_STEP = 0.08
POINTS_PER_MASS_CELL = 12
CELLS_PER_COMPOSITION_STEP = 6
HOST_QUANTILES = 100
# Temperature nodes crowd at the cool end, where most steam worlds are and radii bend most.
STEAM_PIECES_K = np.array([400.0, 500, 600, 700, 800, 900, 1100, 1300])
STEAM_STEPS_K = np.array([17.0, 25, 50, 50, 50, 50, 50])


def spline_weights(values: Array, lattice: Array) -> tuple[Array, Array]:
    """The three nodes that a quadratic spline spreads each value over, and their weights."""
    position = (values - lattice[0]) / (lattice[1] - lattice[0])
    node = np.round(position).astype(int)
    offset = position - node
    splines = 0.5 * (0.5 - offset) ** 2, 0.75 - offset**2, 0.5 * (0.5 + offset) ** 2
    return np.array([node - 1, node, node + 1]), np.array(splines)


def _nodes(component: Component, coldest_k: float, refinement: int) -> tuple[Array, Array]:
    """Where radii are tabulated: in the coordinate of the fraction's law, and in temperature."""
    law, interior = component.fraction, component.interior
    if law is None:
        return interior.fractions, interior.teq_k
    kinks = law.coordinate(interior.fractions)
    low, high = law.limits
    kinks = np.r_[low, kinks[(kinks > low + 1e-9) & (kinks < high - 1e-9)], high]
    if law.base:
        # A thin envelope hardly swells, but the edge of a hole in its grid is sharp.
        smooth = isinstance(interior, GridInterior) and not interior.holes.any()
        steps = np.interp(kinks[:-1], [-3.3, -2], [0.1 if smooth else 0.04, 0.04])
        return paired_nodes(kinks, steps, refinement), paired_nodes(interior.teq_k, 70, refinement)
    steps = np.where(kinks[:-1] > 0, 0.025, 0.0125)  # the first per cents of water swell most
    pieces, steps_k = STEAM_PIECES_K, STEAM_STEPS_K
    if max(coldest_k, interior.teq_k[0]) < pieces[0]:  # the step down to condensed water
        pieces, steps_k = np.r_[interior.teq_k[0], pieces], np.r_[steps_k[0], steps_k]
    return paired_nodes(kinks, steps, refinement), paired_nodes(pieces, steps_k, refinement)


class _ComponentTable:
    def __init__(self, population: SurveyPopulation, component: Component, lattice: Array) -> None:
        assert component.mass
        orbits, refinement = population.places, population.spec.refinement
        coldest_k = orbits.temperature_k(orbits.period_window_d[1], orbits.host_heating.min())
        # Rock is one row, so it can afford the finer cells that its sharper radii need.
        step = MASS_STEP / refinement / (1 if component.fraction else 4)
        self.mass = replace(
            component.mass, cells=int(np.ceil(np.ptp(component.mass.limits) / step))
        )
        nodes, self.teq_k = _nodes(component, float(coldest_k), refinement)
        cells = CELLS_PER_COMPOSITION_STEP * (len(nodes) - 1)
        self.fraction = component.fraction and replace(component.fraction, cells=cells)
        if self.fraction:
            self.onto_nodes = single(parabola_weights(midpoints(self.fraction.own_edges), nodes))
        self.shape = (len(self.teq_k), len(lattice))

        mass = np.exp(subdivide(self.mass.own_edges, POINTS_PER_MASS_CELL))[:, None, :]
        radii, moments, uncovered = [], [], []
        for fraction in self.fraction.value(nodes) if self.fraction else nodes:
            planets = mass, fraction, self.teq_k[:, None]
            ln_radius = np.log(component.interior.radius_re(*planets))
            ln_radius = np.broadcast_to(ln_radius, (len(mass), len(self.teq_k), mass.shape[2]))
            valid = component.interior.valid(*planets) | (population.unexplained is None)
            uncovered.append(1 - valid.mean(axis=2))
            moments.append(np.hstack([ln_radius.mean(axis=2), (ln_radius**2).mean(axis=2)]))
            radii.append(sparse.csr_array(self._deposit(ln_radius, valid, lattice)))
        self.moments = single(np.reshape(moments, (len(nodes), -1)))
        self.uncovered = single(np.reshape(uncovered, (len(nodes), -1)))
        self.is_covered = not self.uncovered.any()
        self.radii = sparse.vstack(radii).T  # as (temperatures × lattice, nodes × mass cells)

    def _deposit(self, ln_radius: Array, valid: Array, lattice: Array) -> Array:
        """From (mass cells, temperatures, points) to (mass cells, temperatures × lattice)."""
        target, weight = spline_weights(ln_radius, lattice)
        cell, temperature = (
            np.arange(len(ln_radius))[:, None, None],
            np.arange(self.shape[0])[:, None],
        )
        place = (cell * self.shape[0] + temperature) * self.shape[1] + target
        on = valid & (target >= 0) & (target < len(lattice))
        table = np.bincount(place[on], weight[on], len(ln_radius) * np.prod(self.shape))
        return table.reshape(len(ln_radius), -1) / ln_radius.shape[2]

    def weights(self, theta: Theta) -> tuple[Array, Array]:
        """Those of the composition nodes, and of the mass cells."""
        # Spreading each cell's weight evenly across it adds a sixth of its width squared.
        edges, sigma = self.mass.own_edges, self.mass.parameters[1]
        blur = (edges[1] - edges[0]) ** 2 / 6
        narrowed = np.sqrt(np.maximum(theta[sigma] ** 2 - blur, theta[sigma] ** 2 / 4))
        mass = self.mass.sampled_weights(theta | {sigma: narrowed})
        if self.fraction is None:
            return np.ones((len(mass), 1), np.float32), mass
        return self.fraction.sampled_weights(theta) @ self.onto_nodes, mass

    @staticmethod
    def mean(table: Array, composition: Array, mass: Array) -> Array:
        """Of a table of (composition nodes, mass cells × anything), as (points, anything)."""
        return (mass[:, None] @ (composition @ table).reshape(*mass.shape, -1))[:, 0]

    def unexplained(self, composition: Array, mass: Array) -> Array:
        """The share that the model does not cover, as (points, temperatures)."""
        if self.is_covered:
            return np.zeros((len(mass), len(self.teq_k)), np.float32)
        return self.mean(self.uncovered, composition, mass)


class LatticeTables(ABC):
    """A population's radii in channels, each of which is part of one `owner`'s planets.

        dN / dlnP dlnR ∝ Σ_c by_period[owner_c](P) channel_shares[c](P) distributions[c](R)

    `weights` are all that the radii need of a point of parameters. Points run along the last
    axis of a distribution, as a `SparseTable` takes and gives them.
    """

    owner: Array

    def __init__(self, population: Population, lattice: Array) -> None:
        self.population, step = population, lattice[1] - lattice[0]
        self.edges = np.r_[lattice - step / 2, lattice[-1] + step / 2]

    @abstractmethod
    def weights(self, theta: Theta) -> Any: ...

    @abstractmethod
    def explained(self, weights: Any) -> Array:
        """The probability of each lattice node, as (channels, lattice, points)."""

    @abstractmethod
    def unexplained(self, weights: Any) -> Array:
        """The share of each channel that no model covers, as (points, channels)."""

    @abstractmethod
    def by_period(self, ln_period: Array, theta: Theta) -> Array:
        """As (points, owners, periods), not normalised."""

    @abstractmethod
    def channel_shares(self, ln_period: Array, cell_width: float = 0) -> Array:
        """How each owner's planets at a period divide among its channels, over all hosts."""

    def broad(self, theta: Theta) -> Array:
        """The probability of each lattice node for an unexplained planet, as (points, lattice)."""
        law = self.population.unexplained
        if not isinstance(law, Law):
            return np.zeros((1, len(self.edges) - 1), dtype=np.float32)
        edges = np.concatenate([[-np.inf], self.edges, [np.inf]]).clip(*law.limits)
        return law.weights(edges, theta)[:, 1:-1].astype(np.float32)

    def distributions(self, weights: Any, theta: Theta) -> Array:
        """Those of explained and unexplained planets together."""
        radii = self.explained(weights)
        if self.population.unexplained:
            share = self.unexplained(weights).T
            some = share.any(axis=1)  # a model covers most channels whole
            radii[some] += share[some, None].astype("f4", order="C") * self.broad(theta).T.copy()
        return radii


class RadiusTables(LatticeTables):
    """A channel is one component at one temperature node.

    If the population has unexplained planets, more channels follow these `tabulated` ones: each
    component's planets that are too hot or too cold for its model, and last the unexplained.
    """

    def __init__(self, population: SurveyPopulation, lattice: Array) -> None:
        super().__init__(population, lattice)
        self.tables = [_ComponentTable(population, c, lattice) for c in population.components]
        self.owner = np.repeat(np.arange(len(self.tables)), [t.shape[0] for t in self.tables])
        self.tabulated = len(self.owner)
        if population.unexplained:
            self.owner = np.r_[self.owner, np.arange(len(population.names))]
        radii = sparse.block_diag([table.radii for table in self.tables])
        radii.resize(len(self.owner) * len(lattice), radii.shape[1])
        self.radii = SparseTable(radii)

    def weights(self, theta: Theta) -> list[tuple[Array, Array]]:
        return [table.weights(theta) for table in self.tables]

    def explained(self, weights: list[tuple[Array, Array]]) -> Array:
        """NaN for an impossible law."""
        cells = [
            (composition.T.copy()[:, None] * mass.T.copy()).reshape(-1, len(mass))
            for composition, mass in weights
        ]
        radii = (self.radii @ np.vstack(cells)).reshape(len(self.owner), len(self.edges) - 1, -1)
        radii[..., np.isnan(sum(composition.sum(axis=1) for composition, _ in weights))] = np.nan
        return radii

    def unexplained(self, weights: list[tuple[Array, Array]]) -> Array:
        parts = [t.unexplained(*w) for t, w in zip(self.tables, weights, strict=True)]
        return np.hstack([*parts, np.ones((len(parts[0]), len(self.owner) - self.tabulated))])

    def by_period(self, ln_period: Array, theta: Theta) -> Array:
        return period_weights(self.population, ln_period, theta)

    def moments(self, weights: list[tuple[Array, Array]]) -> Array:
        """The means of ln R and its square, off the lattice too, as (points, 2, channels)."""
        parts = [t.mean(t.moments, *w) for t, w in zip(self.tables, weights, strict=True)]
        return np.concatenate([part.reshape(len(part), 2, -1) for part in parts], axis=2)

    def channel_shares(self, ln_period: Array, cell_width: float = 0) -> Array:
        """A model's temperatures may end inside a cell of `cell_width`, so that is averaged."""
        orbits = self.population.places
        heating, weights = groups(orbits.host_heating, HOST_QUANTILES)
        teq_k = orbits.temperature_k(np.exp(ln_period)[:, None], heating)
        shares = [parabola_weights(teq_k, table.teq_k) for table in self.tables]
        if not self.population.unexplained:
            return np.hstack([weights @ share for share in shares])
        across = cell_width * midpoints(np.linspace(-0.5, 0.5, 21 if cell_width else 2))
        teq_k = orbits.temperature_k(np.exp(ln_period[:, None] + across)[:, None], heating[:, None])
        covered = [c.interior.heated_within(teq_k).mean(axis=2) for c in self.population.components]
        inside = [weights @ (x * part[..., None]) for x, part in zip(shares, covered, strict=True)]
        outside = [(1 - part) @ weights for part in covered]
        return np.column_stack([*inside, *outside, np.ones(len(ln_period))])
