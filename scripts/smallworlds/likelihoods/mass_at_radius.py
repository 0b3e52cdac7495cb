"""Measured masses, given the radii for which their planets were picked.

    L_i = p(M_obs | R_obs, T, host) / Pr(M_obs > M_cut | R_obs, T, host)
    p(M_obs | R_obs, T, host) ∝ Σ_j ∫∫ n_j(m, γ | T, host) N(M_obs | m, σ_M)
                                       N(ln R_obs | ln R_j(m, γ, T), σ_R) dγ dln m

M_cut = σ_M / 0.25 is the least mass that passes a cut of 25% on its error, and σ_R includes the
model error. No choice of targets by radius, period or host can bias L, and a planet whose radius is
also in a survey is not counted twice.
"""

from collections.abc import Callable

import numpy as np
from scipy.special import ndtr

from smallworlds.data.sample import Sample
from smallworlds.likelihoods.likelihood import Likelihood, floored_log, uniformity_p
from smallworlds.likelihoods.measurement import (
    OTHER_LN_MASS_EDGES,
    mass_density,
    normal_density,
    other_planets,
)
from smallworlds.physics import Array
from smallworlds.population.joint import JointPopulation, class_shares
from smallworlds.population.joint_grid import ComponentGrid
from smallworlds.population.priors import in_single
from smallworlds.population.sparse_table import SparseTable, in_whole_lanes
from smallworlds.quadrature import midpoints
from smallworlds.spec import require

RADIUS_GROUPS_RE = (1.8, 3.0)  # super-Earths, sub-Neptunes, and those beyond the radius cliff
OfMass = Callable[[int, Array], Array]  # for a planet, in each cell between these ln m


class _Integrals:
    """Σ_j ∫∫ n_j N(R_obs | R_j) f(m) for each planet and each of several functions f."""

    def __init__(self, population: JointPopulation, sample: Sample, *functions: OfMass) -> None:
        self.population, self.sample, self.functions = population, sample, functions
        self.parts, self.ln_radius = (
            list(map(ComponentGrid, population.components)),
            np.log(sample.radius_re),
        )
        self.teq_k = sample.teq_k.astype(np.float32)
        self.sigma = np.hypot(sample.radius_err_re / sample.radius_re, population.model_error)
        self.other = np.array(
            [
                [other_planets(x, sigma) @ f(i, OTHER_LN_MASS_EDGES) for f in functions]
                for i, (x, sigma) in enumerate(zip(self.ln_radius, self.sigma, strict=True))
            ]
        )
        self.hosts = {
            cool: np.flatnonzero(sample.m_dwarf == cool).tolist() for cool in set(sample.m_dwarf)
        }
        self.tables = {
            cool: [
                SparseTable(np.vstack([self._tabulate(part, i) for i in own]))
                for part in self.parts
            ]
            for cool, own in self.hosts.items()
        }

    def _tabulate(self, part: ComponentGrid, i: int) -> Array:
        """As (functions, cells)."""
        miss = part.ln_radius(self.sample.teq_k[i], self.sample.m_dwarf[i]) - float(
            self.ln_radius[i]
        )
        of_radius = normal_density(miss, float(self.sigma[i])) @ part.onto_fraction.T
        of_mass = np.array([f(i, part.ln_mass_edges) for f in self.functions])
        table = (of_mass[:, None] * part.onto_mass) @ of_radius
        return table.reshape(len(table), -1)

    def __call__(self, points: Array) -> Array:
        """As (the population's names, planets, functions, points)."""
        theta = self.population.theta(points)
        found = np.empty((len(self.parts) + 1, *self.other.shape, len(points)), np.float32)
        found[-1] = self.other[..., None]
        for cool, own in self.hosts.items():
            for j, (part, table) in enumerate(zip(self.parts, self.tables[cool], strict=True)):
                sums = table @ part.weights(theta, cool)
                found[j, own] = sums.reshape(len(own), -1, len(points))
        shares = class_shares(in_single(theta), self.teq_k, self.sample.m_dwarf)
        return found * shares.transpose(0, 2, 1).copy()[:, :, None]


class MassAtRadius(Likelihood):
    population: JointPopulation

    def __init__(self, population: JointPopulation, sample: Sample) -> None:
        require(np.isfinite(sample.teq_k).all(), "The joint model needs every planet's T_eq.")
        self.population, self.data, self.sample = population, (sample,), sample
        self.least_me = sample.mass_err_me / (population.spec.cuts.max_mass_err_frac or np.inf)
        self.integrals = _Integrals(population, sample, self._density, self._above(self.least_me))

    def _density(self, i: int, edges: Array) -> Array:
        """Per unit of the measured ln M."""
        mass, error = self.sample.mass_me[i], self.sample.mass_err_me[i]
        return mass * mass_density(edges, mass, error, error)

    def _above(self, limit_me: Array) -> OfMass:
        error = self.sample.mass_err_me
        return lambda i, edges: ndtr((np.exp(midpoints(edges)) - limit_me[i]) / error[i])

    def pointwise(self, points: Array) -> Array:
        """Each planet's ln L."""
        density, selected = self.integrals(in_whole_lanes(points)).sum(axis=0).swapaxes(0, 1)
        return floored_log(density / selected).T[: len(points)]

    def log_likelihood(self, points: Array) -> Array:
        return self.pointwise(points).sum(axis=1, dtype=float)

    def quantiles(self, points: Array) -> Array:
        """Each measured mass as a quantile of those predicted for its radius, over these draws."""
        limits = map(self._above, (self.sample.mass_me, self.least_me))
        found = _Integrals(self.population, self.sample, *limits)(points).sum(axis=0)
        return 1 - (found[:, 0] / found[:, 1]).mean(axis=1, dtype=float)

    def checks(self, points: Array, rng: np.random.Generator) -> dict[str, float]:
        """If the model holds, the quantiles are uniform: over all radii, and in each group."""
        found, group = self.quantiles(points), np.digitize(self.sample.radius_re, RADIUS_GROUPS_RE)
        tests = [uniformity_p(found), *(uniformity_p(found[group == k]) for k in np.unique(group))]
        by_kind = self.integrals(points)[:, :, 0]
        share = float((by_kind[-1] / by_kind.sum(axis=0)).mean())
        return {"p_mass": min(len(tests) * min(tests), 1), "unexplained_share": share}
