"""The `corrected` recipe: a Poisson process over exactly the window that selects the data.

λ_i = N* f* ∫ p(P_i, R) η(P_i, R) N(ln R_i | ln R, σ_i) dlnR / Pr(planet in window)
ln L = Σ_i ln λ_i - (expected detections whose measured radius is in the window)
"""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from smallworlds.data.surveys.survey import Detections, Survey, SurveySelection
from smallworlds.likelihoods.counts import CountsLikelihood
from smallworlds.likelihoods.likelihood import FLOOR, floored_log
from smallworlds.physics import Array
from smallworlds.population.block_table import single
from smallworlds.population.joint import JointPopulation
from smallworlds.population.joint_tables import tables_of
from smallworlds.population.kernels import SPLINE_VARIANCE, banded_products, pack_runs
from smallworlds.population.period_radius import SurveyPopulation
from smallworlds.quadrature import groups, midpoints

RADIUS_STEP = 0.015
RADIUS_MARGIN = 0.6
ERROR_SIGMAS = 5.5


class _Intensity(NamedTuple):
    at_planets: Array  # λ_i, as (points, planets)
    radii: Array  # the probability of each lattice node, as (points, channels, lattice)
    planets: Array  # the number around all searched stars, as (points, channels, period nodes)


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
        # Scatter about the models leaves no finer detail to resolve.
        widest_step = max(RADIUS_STEP, min(1.25 * population.model_error, 2 * RADIUS_STEP))
        steps = int(np.ceil((high - low) / widest_step)) * refinement
        step = (high - low) / steps
        margin = int(RADIUS_MARGIN / step)
        # The window's edges fall midway between nodes.
        self.lattice = lattice = low + step * (np.arange(-margin, steps + margin) + 0.5)
        self.tables = tables_of(population, lattice)
        self.period_edges = population.places.ln_period_edges(cells)
        self.radius_edges = np.linspace(low, high, cells + 1)
        observed = np.log(detections.period_d), np.log(detections.radius_re)
        self.counts = np.histogram2d(*observed, (self.period_edges, self.radius_edges))[0]
        self.cell_of_planet = np.ravel_multi_index(
            [
                np.searchsorted(edges[1:-1], x, side="right")
                for edges, x in zip((self.period_edges, self.radius_edges), observed, strict=True)
            ],
            self.counts.shape,
        )

        # The lattice blurs radii a little itself, and cannot resolve errors under its step.
        variance = detections.radius_err_frac**2 + population.model_error**2
        variance -= SPLINE_VARIANCE * step**2
        sigma = np.sqrt(np.maximum(variance, (0.7 * step) ** 2))
        typical, weights = groups(sigma, 100)
        below = ndtr((self.radius_edges[:, None] - lattice[:, None, None]) / typical) @ weights
        self.lands_in_cell = np.diff(below, axis=1)

        nodes = midpoints(population.places.ln_period_edges(cells * -(-50 // cells) * refinement))
        self.node_step = nodes[1] - nodes[0]
        self.node_shares = self.tables.channel_shares(nodes, self.node_step)
        self.node_completeness = selection.completeness(np.exp(nodes)[:, None], np.exp(lattice))
        self.ln_periods = np.r_[nodes, observed[0]].astype(np.float32)
        self.selected = single(self.node_completeness * self.lands_in_cell.sum(axis=1))
        self.in_window = ((lattice > low) & (lattice < high)).astype(np.float32)

        distance = (lattice - observed[1][:, None]) / sigma[:, None]
        measured = np.exp(-0.5 * distance**2) / (np.sqrt(2 * np.pi) * sigma[:, None])
        measured *= selection.completeness(detections.period_d[:, None], np.exp(lattice))
        self._pack(np.where(np.abs(distance) < ERROR_SIGMAS, measured, 0), observed[0])

    def _pack(self, measured: Array, ln_period: Array) -> None:
        """One band for each planet and each channel that reaches its period."""
        shares = self.tables.channel_shares(ln_period)
        planet, channel = np.nonzero(shares)
        starts, self.bounds, self.values = pack_runs(
            measured[planet] * shares[planet, channel, None]
        )
        result_row = self.tables.owner[channel] * len(measured) + planet
        self.bands = np.column_stack([result_row, channel * len(self.lattice) + starts])

    def _intensity(self, points: Array) -> _Intensity:
        theta = self.population.theta(points)
        radii = self.tables.distributions(self.tables.weights(theta), theta)
        rounded = {name: values.astype(np.float32) for name, values in theta.items()}  # for speed
        by_period = self.tables.by_period(self.ln_periods, rounded)
        nodes = len(self.node_shares)
        mixing = by_period[:, self.tables.owner, :nodes] * (self.node_shares.T * self.node_step)
        in_window = (mixing.sum(axis=2) * (radii @ self.in_window)).sum(axis=1, keepdims=True)
        scale = self.stars_searched * theta["f_star"] / (in_window + FLOOR)
        found = banded_products(
            radii.reshape(len(points), -1), self.bands, self.bounds, self.values
        )
        at_planets = by_period[..., nodes:]
        rates = scale.astype("f4") * np.einsum(
            "pki,pki->pi", found.reshape(at_planets.shape), at_planets
        )
        return _Intensity(rates, radii, mixing * scale[..., None])

    def terms(self, points: Array) -> tuple[Array, Array]:
        """Each planet's ln λ, and the number of detections that is expected."""
        rates, radii, planets = self._intensity(points)
        selected = radii.reshape(-1, len(self.lattice)) @ self.selected.T
        return floored_log(rates), (planets * selected.reshape(planets.shape)).sum(axis=(1, 2))

    def log_likelihood(self, points: Array) -> Array:
        at_planets, expected = self.terms(points)
        value = at_planets.sum(axis=1, dtype=float) - expected
        return np.where(np.isnan(value), -np.inf, value)

    def _by_cell(self, radii: Array, planets: Array) -> Array:
        detected = (planets.transpose(0, 2, 1) @ radii) * self.node_completeness
        cells = len(self.counts)
        return (
            np.maximum(detected @ self.lands_in_cell, 0)
            .reshape(len(radii), cells, -1, cells)
            .sum(axis=2)
        )

    def expected_counts(self, points: Array) -> Array:
        """Detections in each cell of period and measured radius."""
        return self._by_cell(*self._intensity(points)[1:])

    def checks(self, points: Array, rng: np.random.Generator) -> dict[str, float]:
        """With the share of the expected detections that no composition explains."""
        _, radii, planets = self._intensity(points)
        theta = self.population.theta(points)
        uncovered = self.tables.unexplained(self.tables.weights(theta))
        by_radius = (planets * uncovered[..., None]).sum(axis=1) @ self.selected
        unexplained = np.vecdot(by_radius, self.tables.broad(theta))
        share = unexplained / (planets * (radii @ self.selected.T)).sum(axis=(1, 2))
        return super().checks(points, rng) | {"unexplained_share": float(share.mean())}

    def pointwise(self, points: Array) -> Array:
        """Each cell's share of ln L."""
        rates, radii, planets = self._intensity(points)
        terms = -self._by_cell(radii, planets).reshape(len(points), -1)
        np.add.at(terms.T, self.cell_of_planet, floored_log(rates).T)
        return terms
