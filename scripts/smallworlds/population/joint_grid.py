"""A component of the joint population on a grid of mass and fraction.

Its laws are sums of triangles on a few nodes, whose weights are all that a point of parameters
changes. Radii are taken on finer points between the nodes, once.
"""

from functools import cache

import numpy as np

from smallworlds.physics import Array
from smallworlds.population.joint import laws_of
from smallworlds.population.population import Component
from smallworlds.population.priors import Theta
from smallworlds.quadrature import midpoints, triangle_weights

MASS_POINTS, FRACTION_POINTS = 8, 3  # between two nodes


class ComponentGrid:
    """`onto_mass` and `onto_fraction` average over each triangle, as (nodes, points)."""

    def __init__(self, component: Component) -> None:
        self.name, self.interior = component.name, component.interior
        self.mass_law, self.fraction_law = masses, fractions = laws_of(component)
        self.ln_mass_edges = masses.edges(MASS_POINTS * masses.cells)
        self.fraction_edges = fractions.edges(FRACTION_POINTS * fractions.cells)
        self.node_mass_me = np.exp(masses.own_edges)
        self.mass_me = np.exp(midpoints(self.ln_mass_edges))
        self.onto_mass, self.onto_fraction = (
            (found / found.sum(axis=0)).T.astype(np.float32)
            for law, edges in ((masses, self.ln_mass_edges), (fractions, self.fraction_edges))
            for found in [triangle_weights(midpoints(edges), law.own_edges)]
        )
        self.shape = len(self.onto_mass), len(self.onto_fraction)
        self._layer = cache(self._tabulate)

    def _tabulate(self, index: int, m_dwarf: bool) -> Array:
        fractions = self.fraction_law.value(midpoints(self.fraction_edges))
        radii = self.interior.for_host(m_dwarf).ln_radii_at(fractions)
        ln_radius, valid = radii(self.mass_me, self.interior.teq_k[index : index + 1])
        return np.where(valid, ln_radius, np.inf)

    def ln_radius(self, teq_k: float, m_dwarf: bool) -> Array:
        """As (masses, fractions), and infinite where the model does not hold.

        Between its own temperatures an interior model is linear in ln R.
        """
        nodes = self.interior.teq_k
        below, part = divmod(float(np.interp(teq_k, nodes, np.arange(len(nodes)))), 1)
        found = self._layer(int(below), bool(m_dwarf))
        if not self.interior.heated_within(np.array(teq_k)):
            return np.full_like(found, np.inf)
        if not part:
            return found
        return (1 - part) * found + part * self._layer(int(below) + 1, bool(m_dwarf))

    def valid(self, teq_k: float, m_dwarf: bool) -> Array:
        return np.isfinite(self.ln_radius(teq_k, m_dwarf))

    def weights(self, theta: Theta, m_dwarf: bool) -> Array:
        """p(m) p(γ | m), as (mass nodes × fraction nodes, points)."""
        of_mass, of_fraction = (
            law.node_weights(theta, m_dwarf, self.node_mass_me)
            for law in (self.mass_law, self.fraction_law)
        )
        return (of_mass.transpose(1, 0, 2) * of_fraction).reshape(-1, of_mass.shape[2])
