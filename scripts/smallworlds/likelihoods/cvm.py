"""The pseudo-likelihood ln L = -T/τ, with T the two-sample Cramér-von Mises statistic.

For m planets and n simulated ones, T = mn/(m+n)² Σ_k [F_data(z_k) - F_model(z_k)]². Its mean
over the simulation is exactly quadratic in the model CDF F_i at the m observed values:

    E[T] = (n-1)/(m+n) Σ_i (F_i - t_i)² + constant,   t_i = (n(2i-1) - m) / (2m(n-1))

and F is linear in the weights of the composition cells. Mass, temperature and noise therefore
integrate out once, into a matrix.
"""

import numpy as np
from scipy.special import ndtr

from smallworlds.data.sample import Sample
from smallworlds.likelihoods.likelihood import Likelihood
from smallworlds.physics import Array
from smallworlds.population.mixture import DensityPopulation, cell_probabilities, laws_of
from smallworlds.population.places import KnownPlanets
from smallworlds.quadrature import cell_weights, groups, midpoints, normal_cdf, subdivide
from smallworlds.seeds import stream

MASS_CELLS = 48
TEMPERATURE_GROUPS = 32
ERROR_GROUPS = 200
RATIO_STEP = 0.002


def _mass_nodes(sample: KnownPlanets, cells: int) -> tuple[Array, Array]:
    low = np.maximum(sample.mass_me - 4 * sample.mass_err_me, sample.mass_me / 20).min()
    ln_edges = np.linspace(
        np.log(low), np.log(np.max(sample.mass_me + 4 * sample.mass_err_me)), cells + 1
    )
    edges = np.r_[0, np.exp(ln_edges[1:-1]), np.inf]
    cdf = normal_cdf(edges, sample.mass_me[:, None], sample.mass_err_me[:, None])
    return np.exp(midpoints(ln_edges)), cell_weights(cdf).mean(axis=0)


class ModelCdf:
    """The CDF of measured relative density for a planet in each composition cell."""

    def __init__(self, population: DensityPopulation, sample: Sample) -> None:
        refinement = population.spec.refinement
        mass, mass_weights = _mass_nodes(population.places, MASS_CELLS * refinement)
        self.step = RATIO_STEP / refinement
        ratios, weights = [], []
        for law, interior in zip(laws_of(population), population.interiors.values(), strict=True):
            most = TEMPERATURE_GROUPS * refinement if interior.depends_on_temperature else 1
            teq, teq_weights = groups(population.places.teq_k, most)
            fraction = law.value(subdivide(law.edges(law.cells), 2))[..., None, None]
            ratio = interior.ratio(mass[:, None], fraction, teq).reshape(len(fraction), -1)
            ratios += list(ratio / self.step)
            weights += [np.tile(np.outer(mass_weights, teq_weights).ravel() / 2, 2)] * len(ratio)
        size = int(max(ratio.max() for ratio in ratios)) + 2
        self.histograms = np.zeros((size, len(ratios)))
        for column, (position, weight) in enumerate(zip(ratios, weights, strict=True)):
            node = position.astype(int)
            upper = weight * (position - node)
            self.histograms[:, column] = np.bincount(node, weight - upper, size)
            self.histograms[:, column] += np.bincount(node + 1, upper, size)
        sigma, sigma_weights = groups(sample.ratio_err, ERROR_GROUPS * refinement)
        # Offsets are dense near zero, where the smallest errors bend the CDF.
        reach = np.arcsinh(8 * sigma[-1] / sigma[0])
        self.offsets = sigma[0] * np.sinh(np.linspace(-reach, reach, 2001))
        self.noise_cdf = ndtr(self.offsets[:, None] / sigma) @ sigma_weights

    def matrix(self, ratio: Array) -> Array:
        """As (values of `ratio`, composition cells)."""
        lattice = self.step * np.arange(len(self.histograms))
        return np.concatenate(
            [
                np.interp(part[:, None] - lattice, self.offsets, self.noise_cdf) @ self.histograms
                for part in np.array_split(ratio, 1 + len(ratio) // 1000)
            ]
        )


class FastCvm(Likelihood):
    """The mean of the literal statistic, with no draws."""

    def __init__(self, population: DensityPopulation, sample: Sample) -> None:
        self.population, self.data = population, (sample,)
        m, n = len(sample.ratio), population.spec.draws
        target = (n * (2 * np.arange(1, m + 1) - 1) - m) / (2 * m * (n - 1))
        total, scale = m + n, (n - 1) / (m + n)
        constant = m * n / total - scale * (target**2).sum() - (4 * m * n - 1) / (6 * total)
        # Cell weights sum to one, so the target folds into the matrix. Its few large singular
        # values then give the same sum of squares at a cost that no longer grows with m.
        residuals = ModelCdf(population, sample).matrix(sample.ratio) - target[:, None]
        _, singular, directions = np.linalg.svd(residuals, full_matrices=False)
        kept = singular > 1e-5
        tau = population.spec.tau
        self.projection = directions[kept].T * singular[kept] * np.sqrt(scale / tau)
        self.offset = -constant / tau

    def log_likelihood(self, points: Array) -> Array:
        residuals = cell_probabilities(self.population, points) @ self.projection
        return self.offset - np.vecdot(residuals, residuals)


def draw_ratios(
    population: DensityPopulation, sample: Sample, point: Array, rng: np.random.Generator
) -> Array:
    """Measured relative densities of simulated planets, with errors like the sample's."""
    planets = population.draw(point, population.spec.draws, rng)
    ratio = population.components[0].interior.relative_density(planets.mass_me, planets.radius_re)
    return ratio + rng.choice(sample.ratio_err, len(ratio)) * rng.standard_normal(len(ratio))


class LiteralCvm(Likelihood):
    """Draws planets and compares two samples, as the paper describes."""

    def __init__(self, population: DensityPopulation, sample: Sample, seed: int) -> None:
        self.population, self.data = population, (sample,)
        self.sample, self.seed = sample, seed

    def _statistic(self, point: Array) -> float:
        # Seeded by the point, so that a resumed fit sees the same noise.
        rng = stream(self.seed, point.tobytes())
        data = self.sample.ratio
        mock = np.sort(draw_ratios(self.population, self.sample, point, rng))
        pooled = np.concatenate([data, mock])
        m, n = len(data), len(mock)
        gap = (
            np.searchsorted(data, pooled, "right") / m - np.searchsorted(mock, pooled, "right") / n
        )
        return float(m * n / (m + n) ** 2 * (gap @ gap))

    def log_likelihood(self, points: Array) -> Array:
        return -np.array([self._statistic(point) for point in points]) / self.population.spec.tau
