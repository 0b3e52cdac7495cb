"""The joint population's radii on a lattice, in the form that a survey's likelihood takes."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy import sparse

from smallworlds.physics import Array
from smallworlds.population.joint import TRENDS_WITHIN_K, JointPopulation, class_shares
from smallworlds.population.joint_grid import ComponentGrid
from smallworlds.population.period_radius import SurveyPopulation
from smallworlds.population.places import period_density
from smallworlds.population.priors import Theta
from smallworlds.population.radius_tables import (
    HOST_QUANTILES,
    LatticeTables,
    RadiusTables,
    spline_weights,
)
from smallworlds.population.sparse_table import SparseTable
from smallworlds.quadrature import groups, ln_edges, subdivide, triangle_weights

HEAT_CELLS = 20
HEAT_POINTS = 3  # between two nodes, since a model may end anywhere
FEW_HOSTS = 1e-3


class JointTables(LatticeTables):
    """A channel is a node of temperature, for all planets or `by_kind` for each kind in turn.

    Its radii sum to that kind's share of the planets that are tried there.
    """

    population: JointPopulation

    def __init__(self, population: JointPopulation, lattice: Array, by_kind: bool) -> None:
        super().__init__(population, lattice)
        self.lattice, self.kinds = lattice, len(population.names) if by_kind else 1
        self.ln_teq = ln_edges(TRENDS_WITHIN_K, HEAT_CELLS * population.spec.refinement)
        reach = self._heat_shares(population.places.ln_period_edges(200))
        self.nodes = np.flatnonzero(reach.any(axis=0))
        self.owner = np.repeat(np.arange(self.kinds), len(self.nodes))
        self.parts = list(map(ComponentGrid, population.components))
        self.tables = list(map(self._tabulate, self.parts))

    def over_triangles(self, of_teq: Callable[[float], Array]) -> Array:
        """The mean of a function of temperature around each node."""
        ln_teq = subdivide(self.ln_teq, HEAT_POINTS).ravel()
        weights = triangle_weights(ln_teq, self.ln_teq)[:, self.nodes]
        used = weights.any(axis=1)
        values = np.array(list(map(of_teq, np.exp(ln_teq[used]))))
        return np.tensordot((weights[used] / weights.sum(axis=0)).T, values, 1)

    def _deposited(self, part: ComponentGrid, teq_k: float) -> Array:
        """As (mass points × fraction points, lattice)."""
        ln_radius = part.ln_radius(teq_k, False).ravel()
        point = np.flatnonzero((ln_radius > self.lattice[0]) & (ln_radius < self.lattice[-1]))
        target, weight = spline_weights(ln_radius[point], self.lattice)
        where = np.tile(point, 3), np.clip(target, 0, len(self.lattice) - 1).ravel()
        return sparse.csr_array((weight.ravel(), where), (len(ln_radius), len(self.lattice)))

    def _tabulate(self, part: ComponentGrid) -> SparseTable:
        """As (nodes of temperature × lattice, cells), with one node if it needs no more."""
        onto = sparse.kron(sparse.csr_array(part.onto_mass), part.onto_fraction, "csr")
        onto.eliminate_zeros()

        def radii(teq_k: float) -> Array:
            return (onto @ self._deposited(part, teq_k)).toarray()

        heated = part.interior.depends_on_temperature
        table = self.over_triangles(radii) if heated else radii(0)[None]
        return SparseTable(table.transpose(0, 2, 1).reshape(-1, table.shape[1]))

    def weights(self, theta: Theta) -> tuple[Array, list[Array]]:
        """Each kind's share at each node of temperature, and the weights of its cells."""
        shares = class_shares(theta, np.exp(self.ln_teq[self.nodes])).astype(np.float32)
        return shares, [part.weights(theta, m_dwarf=False) for part in self.parts]

    def explained(self, weights: tuple[Array, list[Array]]) -> Array:
        shares, cells = weights
        points = shares.shape[1]
        radii = np.zeros((self.kinds, len(self.nodes), len(self.lattice), points), np.float32)
        for j, table in enumerate(self.tables):
            own = (table @ cells[j]).reshape(-1, len(self.lattice), points)
            radii[j % self.kinds] += shares[j].T.copy()[:, None] * own
        return radii.reshape(len(self.owner), -1, points)

    def unexplained(self, weights: tuple[Array, list[Array]]) -> Array:
        return np.tile(weights[0][-1], self.kinds) * (self.owner == self.kinds - 1)

    def by_mass(self, ln_edges: Array, tried: Array, theta: Theta) -> Array:
        """As (points, compositions, cells of ln m), for so many planets `tried` in each channel."""
        shares, cells = self.weights(theta)
        planets, found = shares * tried[:, : len(self.nodes)], []
        for j, part in enumerate(self.parts):
            edges = part.ln_mass_edges
            in_cell = np.diff(np.clip(ln_edges[:, None], edges[:-1], edges[1:]), axis=0)
            in_cell /= np.diff(edges)
            valid = self.over_triangles(partial(part.valid, m_dwarf=False))
            table = (in_cell[:, None] * part.onto_mass) @ (valid @ part.onto_fraction.T)[:, None]
            by_heat = (table.reshape(-1, len(cells[j])) @ cells[j]).T
            found.append(
                (planets[j][..., None] * by_heat.reshape(*planets[j].shape, -1)).sum(axis=1)
            )
        return np.stack(found, axis=1)

    def by_period(self, ln_period: Array, theta: Theta) -> Array:
        return np.repeat(period_density(ln_period, theta)[:, None], self.kinds, axis=1)

    def _heat_shares(self, ln_period: Array) -> Array:
        orbits = self.population.places
        heating, weights = groups(orbits.host_heating, HOST_QUANTILES)
        ln_teq = np.log(orbits.temperature_k(np.exp(ln_period)[:, None], heating))
        shares = weights @ triangle_weights(ln_teq, self.ln_teq)
        return np.where(shares > FEW_HOSTS, shares, 0)

    def channel_shares(self, ln_period: Array, cell_width: float = 0) -> Array:
        shares = self._heat_shares(ln_period)[:, self.nodes]
        return np.tile(shares / shares.sum(axis=1, keepdims=True), self.kinds)


def tables_of(
    population: SurveyPopulation | JointPopulation, lattice: Array, by_kind: bool = False
) -> LatticeTables:
    if isinstance(population, JointPopulation):
        return JointTables(population, lattice, by_kind)
    return RadiusTables(population, lattice)
