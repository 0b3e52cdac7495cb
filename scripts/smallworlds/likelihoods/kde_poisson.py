"""The `published` recipe: a KDE of the population on a grid, and a Poisson term for each cell.

    Λ_ij = N* f* p_kde(P_i, R_j) η_ij ΔlnP ΔlnR,    ln L = Σ_ij ln Poisson(n_ij | Λ_ij)

The grid reaches beyond the radii that select the data, which is what biases this recipe.
"""

from abc import abstractmethod
from functools import cached_property

import numpy as np
from scipy.special import gammaln

from smallworlds.data.surveys.survey import Detections, Survey, SurveySelection
from smallworlds.likelihoods.counts import CountsLikelihood, Replicated
from smallworlds.likelihoods.grid_kde import on_grid
from smallworlds.likelihoods.likelihood import floored_log
from smallworlds.physics import Array
from smallworlds.population.kernels import kde_expectation
from smallworlds.population.period_radius import SurveyPopulation, period_weights
from smallworlds.population.radius_tables import RadiusTables
from smallworlds.quadrature import ln_edges, midpoints
from smallworlds.seeds import stream

GRID_CELLS = 100
MIN_KERNEL_STEPS = 1.3
MAX_STRIDE = 8


class KdePoisson(CountsLikelihood):
    """Everything but the KDE, which the two engines compute in their own ways."""

    def __init__(
        self, population: SurveyPopulation, detections: Detections, selection: SurveySelection
    ) -> None:
        self.population, self.data = population, (Survey(detections, selection),)
        self.detections, self.selection, model = detections, selection, population.spec
        self.period_edges = population.places.ln_period_edges(GRID_CELLS)
        self.radius_edges = ln_edges(model.grid_radius_re, GRID_CELLS)
        self.ln_period, self.ln_radius = midpoints(self.period_edges), midpoints(self.radius_edges)
        area = np.diff(self.period_edges)[0] * np.diff(self.radius_edges)[0]
        completeness = selection.completeness(
            np.exp(self.ln_period)[:, None], np.exp(self.ln_radius), model.published_b_cut
        )
        self.exposure = selection.stars_searched * area * completeness
        self.counts = np.histogram2d(
            np.log(detections.period_d),
            np.log(detections.radius_re),
            (self.period_edges, self.radius_edges),
        )[0]
        self.occupied = np.flatnonzero(self.counts)
        self.kernel_scale = model.bandwidth * model.draws ** (-1 / 6)  # Scott's rule

    @abstractmethod
    def occurrence(self, points: Array) -> Array:
        """f* p_kde per unit ln P and ln R, as (points, periods, radii)."""

    def expected_counts(self, points: Array) -> Array:
        return np.maximum(self.occurrence(points), 0) * self.exposure

    def log_likelihood(self, points: Array) -> Array:
        occurrence = self.occurrence(points).reshape(len(points), -1)
        exposure = self.exposure.ravel().astype(occurrence.dtype)
        counts = self.counts.ravel()[self.occupied]
        seen = occurrence[:, self.occupied] * exposure[self.occupied]
        value = floored_log(seen) @ counts - occurrence @ exposure - gammaln(counts + 1).sum()
        return np.where(np.isnan(value), -np.inf, value)

    def pointwise(self, points: Array) -> Array:
        """The Poisson terms, added up in blocks of the grid; they sum to ln L."""
        expected = self.expected_counts(points)
        terms = self.counts * floored_log(expected) - expected - gammaln(self.counts + 1)
        blocks = self.population.spec.cells
        size = GRID_CELLS // blocks
        return terms.reshape(-1, blocks, size, blocks, size).sum((2, 4)).reshape(len(points), -1)


class LiteralKdePoisson(KdePoisson):
    """Draws planets and calls `gaussian_kde`, as the paper describes."""

    def __init__(
        self,
        population: SurveyPopulation,
        detections: Detections,
        selection: SurveySelection,
        seed: int,
    ) -> None:
        super().__init__(population, detections, selection)
        self.seed = seed

    def kde(self, planets: Array) -> Array:
        from scipy.stats import gaussian_kde  # half a second that the fast engine need not pay

        grid = np.meshgrid(self.ln_period, self.ln_radius, indexing="ij")
        return gaussian_kde(planets, self.kernel_scale)(np.reshape(grid, (2, -1))).reshape(
            grid[0].shape
        )

    def occurrence(self, points: Array) -> Array:
        density = np.full((len(points), GRID_CELLS, GRID_CELLS), np.nan)
        water = self.population.components[1].fraction
        assert water
        for row, point in zip(density, points, strict=True):
            theta = self.population.theta(point[None])
            if np.isfinite(water.weights(water.edges(2), theta)).all():
                # Seeded by the point, so that a resumed fit sees the same noise.
                rng = stream(self.seed, point.tobytes())
                planets = self.population.draw(point, self.population.spec.draws, rng)
                row[:] = theta["f_star"].item() * self.kde(
                    np.log([planets.period_d, planets.radius_re])
                )
        return density

    def replicate(self, points: Array, rng: np.random.Generator) -> dict[str, Replicated]:
        # Hundreds of literal KDEs would take minutes, and the fast engine is their mean.
        fast = FastKdePoisson(self.population, self.detections, self.selection)
        return fast.replicate(points, rng)


class DrawnKdePoisson(LiteralKdePoisson):
    """The literal likelihood's own values, with its KDE summed in a quicker order."""

    def kde(self, planets: Array) -> Array:
        covariance = self.kernel_scale**2 * np.cov(planets)
        return on_grid(planets, covariance, self.ln_period, self.ln_radius)


class FastKdePoisson(KdePoisson):
    """The mean of that KDE: the population's density convolved with the KDE's kernel."""

    def __init__(
        self,
        population: SurveyPopulation,
        detections: Detections,
        selection: SurveySelection,
        stride: int = 1,
    ) -> None:
        super().__init__(population, detections, selection)
        bandwidth, refinement = population.spec.bandwidth, population.spec.refinement
        self.stride = max(stride, refinement * int(np.ceil(0.75 / bandwidth)))
        nodes = int(np.ceil(refinement * max(50, 25 / bandwidth)))
        self.step = (self.ln_radius[1] - self.ln_radius[0]) / self.stride
        self.margin = int(0.6 * max(bandwidth, 0.5) / self.step)
        reach = np.arange(-self.margin, self.stride * (GRID_CELLS - 1) + self.margin + 1)
        self.tables = RadiusTables(population, self.ln_radius[0] + self.step * reach)
        self.node_periods = midpoints(population.places.ln_period_edges(nodes))
        self.shares = self.tables.channel_shares(self.node_periods)

    @cached_property
    def finer(self) -> FastKdePoisson:
        return FastKdePoisson(self.population, self.detections, self.selection, 2 * self.stride)

    def occurrence(self, points: Array) -> Array:
        theta = self.population.theta(points)
        weights = self.tables.weights(theta)
        by_component = period_weights(self.population, self.node_periods, theta)
        by_component /= by_component.sum(axis=(1, 2), keepdims=True)
        mixing = by_component.transpose(0, 2, 1)[..., self.tables.owner] * self.shares

        centre = self.ln_period.mean()
        period = self.node_periods - centre
        # Rows: the means of 1, P and P² over each channel, all in logarithms.
        by_channel = period ** np.arange(3)[:, None] @ mixing
        mean_p, mean_pp = by_channel[:, 1:].sum(axis=2).T
        products = by_channel[:, :2] @ self.tables.moments(weights).transpose(0, 2, 1)
        (mean_r, mean_rr), (mean_pr, _) = products.transpose(1, 2, 0)
        variance_p = mean_pp - mean_p**2
        slope = (mean_pr - mean_p * mean_r) / variance_p
        variance_r = mean_rr - mean_r**2 - slope**2 * variance_p
        squared = self.kernel_scale**2
        kernel = [squared * variance_p, slope / self.step, squared * variance_r / self.step**2]
        density = kde_expectation(
            np.ascontiguousarray(self.tables.distributions(weights, theta)),
            np.ascontiguousarray(mixing * (theta["f_star"][..., None] / self.step)),
            period,
            self.ln_period - centre,
            np.column_stack(kernel),
            self.margin,
            self.stride,
            GRID_CELLS,
        )
        # A narrow population has a kernel that this lattice cannot resolve.
        narrow = kernel[2] < MIN_KERNEL_STEPS**2
        if narrow.any() and self.stride < MAX_STRIDE:
            density[narrow] = self.finer.occurrence(points[narrow])
        return density
