"""The `corrected` recipe: a Poisson process over exactly the window that selects the data.

λ_i = N* f* ∫ p(P_i, R) η(P_i, R) N(ln R_i | ln R, σ_i) dlnR / Pr(planet in window)
ln L = Σ_i ln λ_i - (expected detections whose measured radius is in the window)
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import ndtr

from smallworlds.data.surveys.survey import Detections, Survey, SurveySelection
from smallworlds.likelihoods.counts import CountsLikelihood
from smallworlds.likelihoods.likelihood import FLOOR, floored_log
from smallworlds.likelihoods.nodes import (
    ERROR_SIGMAS,
    completeness_on,
    period_nodes,
    radius_lattice,
    unblurred,
)
from smallworlds.likelihoods.planet_rates import planet_rates
from smallworlds.physics import Array
from smallworlds.population.joint import JointPopulation
from smallworlds.population.joint_tables import tables_of
from smallworlds.population.kernels import SPLINE_VARIANCE
from smallworlds.population.period_radius import SurveyPopulation
from smallworlds.population.priors import in_single
from smallworlds.population.sparse_table import SparseTable, in_whole_lanes
from smallworlds.quadrature import groups


class _Intensity(NamedTuple):
    at_planets: Array  # λ_i, as (points, planets)
    ln_product: Array  # Σ_i ln λ_i
    radii: Array  # the probability of each lattice node, as (channels × lattice, points)
    planets: Array  # dN/dlnP around all searched stars, as (owners, period nodes, points)


def _total(over_radius: Array, by_period: Array) -> Array:
    """Their product's sum over owners and period nodes, for each point."""
    return (over_radius.reshape(by_period.shape) * by_period).sum(axis=(0, 1), dtype=float)


def onto_groups(group: Array, count: int) -> csr_array:
    """The matrix that adds each planet's term into its group's, as (planets, groups)."""
    return csr_array((np.ones(len(group)), (np.arange(len(group)), group)), (len(group), count))


class Poisson(CountsLikelihood):
    def __init__(
        self,
        population: SurveyPopulation | JointPopulation,
        detections: Detections,
        selection: SurveySelection,
    ) -> None:
        self.population, self.data = population, (Survey(detections, selection),)
        self.stars_searched = selection.stars_searched
        cells, refinement = population.spec.cells, population.spec.refinement
        low, high = np.log(selection.radius_window_re)
        errors = np.hypot(detections.radius_err_frac, population.model_error)
        self.lattice = lattice = radius_lattice(selection.radius_window_re, errors, refinement)
        step = lattice[1] - lattice[0]
        self.tables = tables_of(population, lattice)
        self.period_edges = population.places.ln_period_edges(cells)
        self.radius_edges = np.linspace(low, high, cells + 1)
        observed = np.log(detections.period_d), np.log(detections.radius_re)
        cell = np.ravel_multi_index(
            [
                np.searchsorted(edges[1:-1], x, side="right")
                for edges, x in zip((self.period_edges, self.radius_edges), observed, strict=True)
            ],
            (cells, cells),
        )
        self.counts = 1.0 * np.bincount(cell, minlength=cells**2).reshape(cells, cells)
        self.in_cell = onto_groups(cell, self.counts.size)

        # The lattice blurs radii a little itself, and cannot resolve errors under its step.
        variance = errors**2 - SPLINE_VARIANCE * step**2
        sigma = np.sqrt(np.maximum(variance, (0.7 * step) ** 2))
        typical, weights = groups(sigma, 100)
        below = ndtr((self.radius_edges[:, None] - lattice[:, None, None]) / typical) @ weights
        lands_in_cell = np.diff(below, axis=1).T

        edges = population.places.ln_period_edges(cells * -(-50 // cells) * refinement)
        periods, self.nodes, nearest, parabola = period_nodes(self.tables, edges, observed[0])
        self.ln_periods = periods.astype(np.float32)
        self.to_planets = nearest.astype(np.uint32), parabola.astype(np.float32)
        nodes = periods[self.nodes]
        node_step = nodes[1] - nodes[0]
        self.node_shares = self.tables.channel_shares(nodes, node_step) * node_step
        completeness = completeness_on(lattice, nodes, selection)
        self.selected_in_cell = unblurred(completeness[:, None], lands_in_cell)
        self.selected = self.selected_in_cell.sum(axis=1)
        in_window = np.tile((lattice > low) & (lattice < high), (len(nodes), 1))

        distance = (lattice - observed[1][:, None]) / sigma[:, None]
        measured = np.exp(-0.5 * distance**2) / (np.sqrt(2 * np.pi) * sigma[:, None])
        measured = unblurred(completeness_on(lattice, observed[0], selection), measured)
        measured[np.abs(distance) >= ERROR_SIGMAS] = 0
        self.measured = self._over_radius(measured, self.tables.channel_shares(observed[0]))
        self.detected = self._over_radius(self.selected, self.node_shares)
        self.in_window = self._over_radius(in_window, self.node_shares)

    def _over_radius(self, functions: Array, shares: Array) -> SparseTable:
        """Row (owner, i) is Σ_c shares[i, c] Σ_R functions[i, R] p_c(R), over its channels c."""
        i, channel = np.nonzero(shares)
        terms = (csr_array(functions)[i] * shares[i, channel, None]).tocoo()
        i, channel, owner = i[terms.row], channel[terms.row], self.tables.owner
        where = owner[channel] * len(shares) + i, channel * len(self.lattice) + terms.col
        shape = (owner.max() + 1) * len(shares), len(owner) * len(self.lattice)
        return SparseTable(csr_array((terms.data, where), shape))

    def _intensity(self, points: Array) -> _Intensity:
        theta = self.population.theta(points)
        radii = self.tables.distributions(self.tables.weights(theta), theta)
        radii = radii.reshape(-1, len(points))
        by_period = (
            self.tables.by_period(self.ln_periods, in_single(theta)).transpose(1, 2, 0).copy()
        )
        in_window = _total(self.in_window @ radii, by_period[:, self.nodes])
        by_period *= (self.stars_searched * theta["f_star"].T / (in_window + FLOOR)).astype("f4")
        found = (self.measured @ radii).reshape(len(by_period), -1, len(points))
        rates = planet_rates(found, by_period, *self.to_planets)
        return _Intensity(*rates, radii, by_period[:, self.nodes])

    def _expected(self, found: _Intensity) -> Array:
        return _total(self.detected @ found.radii, found.planets)

    def terms(self, points: Array) -> tuple[Array, Array]:
        """Each planet's ln λ, and the number of detections that is expected."""
        found = self._intensity(points)
        return floored_log(found.at_planets), self._expected(found)

    def log_likelihood(self, points: Array) -> Array:
        found = self._intensity(in_whole_lanes(points))
        value = (found.ln_product - self._expected(found))[: len(points)]
        return np.where(np.isnan(value), -np.inf, value)

    def _by_channel(self, planets: Array) -> Array:
        """Their numbers, as (points, period nodes, channels)."""
        return planets[self.tables.owner].T * self.node_shares

    def _by_cell(self, found: _Intensity) -> Array:
        radii = found.radii.T.reshape(-1, len(self.tables.owner), len(self.lattice))
        by_radius = self._by_channel(found.planets) @ radii
        by_node = self.selected_in_cell @ by_radius.transpose(1, 2, 0)
        cells = len(self.counts)
        by_cell = np.maximum(by_node, 0).reshape(cells, -1, cells, len(radii)).sum(axis=1)
        return by_cell.transpose(2, 0, 1)

    def expected_counts(self, points: Array) -> Array:
        """Detections in each cell of period and measured radius."""
        return self._by_cell(self._intensity(points))

    def checks(self, points: Array, rng: np.random.Generator) -> dict[str, float]:
        """With the share of the expected detections that no composition explains."""
        found, theta = self._intensity(points), self.population.theta(points)
        uncovered = self.tables.unexplained(self.tables.weights(theta))
        by_radius = np.matvec(self._by_channel(found.planets), uncovered) @ self.selected
        unexplained = np.vecdot(by_radius, self.tables.broad(theta))
        share = unexplained / self._expected(found)
        return super().checks(points, rng) | {"unexplained_share": float(share.mean())}

    def pointwise(self, points: Array) -> Array:
        """Each cell's share of ln L."""
        found = self._intensity(points)
        expected = self._by_cell(found).reshape(len(points), -1)
        return floored_log(found.at_planets) @ self.in_cell - expected
