"""What one planet is, given its measurements and the joint population.

    p(j, m, γ | data) ∝ ⟨n_j(m, γ | T, host)⟩ N(M_obs | m, σ_M) N(ln R_obs | ln R_j(m, γ, T), σ_R)

The mean is over the population's posterior, and σ_R includes the model error. A measurement that is
missing drops its factor, and without T the sum runs over typical temperatures.
"""

from collections.abc import Callable
from functools import cached_property, lru_cache
from math import isnan, log
from typing import NamedTuple

import numpy as np

from smallworlds.data.catalogs.targets import Target
from smallworlds.likelihoods.measurement import (
    OTHER_LN_MASS_EDGES,
    mass_density,
    normal_density,
    other_planets,
)
from smallworlds.physics import Array
from smallworlds.population.joint import JointPopulation, class_shares
from smallworlds.population.joint_grid import ComponentGrid
from smallworlds.quadrature import ln_edges, midpoints

LIMIT_SIGMAS = 1.96  # an upper limit is taken as 95% of a half-normal
FLAT_LN_MASS_RANGE = log(20 / 0.2)
LN_MASS_EDGES = OTHER_LN_MASS_EDGES
LN_RADIUS_EDGES = ln_edges((0.1, 40), 300)
NOTHING = 1e-200


class PlanetPosterior(NamedTuple):
    """`chances` are of each of the population's names, and `flat_chances` those under flat priors.

    `fractions` holds each composition's weight in each cell of its fraction. `mass` and `radius`
    are probabilities between `LN_MASS_EDGES` and `LN_RADIUS_EDGES`. A measured radius is None.
    """

    chances: Array
    flat_chances: Array
    fractions: list[Array]
    mass: Array
    radius: Array | None


def _of_mass(target: Target) -> Callable[[Array], Array]:
    """The likelihood of the mass's measurement in each cell between these ln m."""
    measured = target.mass_me, target.mass_upper_me, target.mass_lower_me
    if isnan(target.mass_me):
        measured = 0, target.mass_below_me / LIMIT_SIGMAS, target.mass_below_me / LIMIT_SIGMAS
    if not target.has_mass:
        return lambda edges: np.ones(len(edges) - 1)
    return lambda edges: mass_density(edges, *measured)


def _rebinned(weights: Array, edges: Array, onto: Array) -> Array:
    return np.diff(np.interp(onto, edges, np.concatenate([[0], np.cumsum(weights)])))


class Predictor:
    def __init__(self, population: JointPopulation, points: Array, typical_teq_k: Array) -> None:
        self.population, self.typical_teq_k = population, typical_teq_k
        self.theta = population.theta(points)
        self.parts = list(map(ComponentGrid, population.components))
        self.cells = {
            cool: [part.weights(self.theta, cool) for part in self.parts] for cool in (False, True)
        }
        self._at = lru_cache(maxsize=4 * len(typical_teq_k))(self._tabulate)

    def _tabulate(self, teq_k: float, m_dwarf: bool) -> tuple[list[tuple[Array, Array]], float]:
        """Each composition's ⟨n_j⟩ and ln R, as (masses, fractions), and the unexplained share."""
        shares = class_shares(self.theta, np.array([teq_k]), m_dwarf)[..., 0].astype(np.float32)
        tables = []
        for part, share, cells in zip(self.parts, shares, self.cells[m_dwarf], strict=False):
            on_nodes = (cells @ share).reshape(part.shape) / len(share)
            prior = part.onto_mass.T @ on_nodes @ part.onto_fraction
            tables.append((prior, part.ln_radius(teq_k, m_dwarf)))
        return tables, float(shares[-1].mean())

    def _of_radius(self, target: Target) -> Callable[[Array], Array]:
        """The likelihood of the radius's measurement, given ln R. It is zero beyond a model."""
        if not target.has_radius:
            return np.isfinite
        above, below = np.hypot(
            np.array([target.radius_upper_re, target.radius_lower_re]) / target.radius_re,
            self.population.model_error,
        ).astype(np.float32)

        def density(ln_radius: Array) -> Array:
            miss = ln_radius - np.float32(log(target.radius_re))
            mean = (above + below) / 2
            scaled = (
                miss if above == below else np.where(miss > 0, mean / above, mean / below) * miss
            )
            return normal_density(scaled, mean)

        return density

    def _unexplained(self, target: Target) -> Array:
        """The weight in each cell of `LN_MASS_EDGES`, and of `LN_RADIUS_EDGES` too if need be."""
        if target.has_radius:
            error = (target.radius_upper_re + target.radius_lower_re) / 2 / target.radius_re
            return other_planets(log(target.radius_re), error)[None]
        return self._every_radius

    @cached_property
    def _every_radius(self) -> Array:
        by_radius = [other_planets(x, 0) for x in midpoints(LN_RADIUS_EDGES)]
        return np.array(by_radius) * np.diff(LN_RADIUS_EDGES)[:, None]

    def __call__(self, target: Target) -> PlanetPosterior:
        temperatures = self.typical_teq_k.tolist() if isnan(target.teq_k) else [target.teq_k]
        places = [self._at(teq_k, target.m_dwarf) for teq_k in temperatures]
        of_mass, of_radius = _of_mass(target), self._of_radius(target)
        # A planet beyond every law's reach is still unexplained.
        other = (
            sum(share for _, share in places) * self._unexplained(target) * of_mass(LN_MASS_EDGES)
        )
        mass, radius = other.sum(axis=0) + NOTHING, other.sum(axis=1)
        fractions, flat, unexplained = [], [], mass.sum()
        for j, part in enumerate(self.parts):
            weighed = of_mass(part.ln_mass_edges).astype(np.float32)
            rows = np.flatnonzero(weighed > 1e-15)
            span = slice(rows[0], rows[-1] + 1) if len(rows) else slice(0, 1)
            posterior, evidence = (
                np.zeros((len(weighed), len(part.fraction_edges) - 1), np.float32),
                0.0,
            )
            for prior, ln_radius in (tables[j] for tables, _ in places):
                likelihood = of_radius(ln_radius[span]) * weighed[span, None]
                evidence += float(likelihood.sum())
                posterior[span] += (here := likelihood * prior[span])
                if not target.has_radius:
                    radius += np.histogram(ln_radius[span], LN_RADIUS_EDGES, weights=here)[0]
            cell = np.diff(part.ln_mass_edges[:2])[0] / FLAT_LN_MASS_RANGE / len(posterior.T)
            flat.append(evidence * cell / len(self.parts))
            fractions.append(posterior.sum(axis=0, dtype=float))
            mass += _rebinned(posterior.sum(axis=1, dtype=float), part.ln_mass_edges, LN_MASS_EDGES)
        chances, flat_chances = (
            np.array([*x, unexplained]) for x in ([*map(np.sum, fractions)], flat)
        )
        return PlanetPosterior(
            chances / chances.sum(),
            flat_chances / flat_chances.sum(),
            fractions,
            mass / mass.sum(),
            None if target.has_radius else self._scattered(radius),
        )

    def _scattered(self, radius: Array) -> Array:
        offsets = np.arange(-10, 11) * np.diff(LN_RADIUS_EDGES[:2])
        blurred = np.convolve(radius, normal_density(offsets, self.population.model_error), "same")
        return (blurred + NOTHING) / (blurred + NOTHING).sum()
