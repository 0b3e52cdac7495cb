"""The pseudo-likelihood ln L = -T/τ, with T the two-sample Cramér-von Mises statistic.

For m planets and n simulated ones, T = mn/(m+n)² Σ_k [F_data(z_k) - F_model(z_k)]². Its mean
over the simulation is exactly quadratic in the model CDF F_i at the m observed values:

    E[T] = (n-1)/(m+n) Σ_i (F_i - t_i)² + constant,   t_i = (n(2i-1) - m) / (2m(n-1))

and F is linear in the weights of the composition cells. Mass, temperature and noise therefore
integrate out once, into a matrix.
"""

from collections.abc import Iterator

import numpy as np
from scipy.special import ndtr

from smallworlds.data.sample import Sample
from smallworlds.likelihoods.likelihood import Likelihood, uniformity_p
from smallworlds.likelihoods.predictive_tests import draw_ranks, rejected_shares
from smallworlds.physics import Array
from smallworlds.population.mixture import DensityPopulation, laws_of, shares_of
from smallworlds.population.places import KnownPlanets
from smallworlds.quadrature import cell_weights, groups, ln_edges, midpoints, normal_cdf, subdivide
from smallworlds.seeds import stream

MASS_CELLS = 64
TEMPERATURE_GROUPS = 32
ERROR_GROUPS = 200
RATIO_STEP = 0.002
NOWHERE = 1e-12


def _mass_nodes(sample: KnownPlanets, cells: int, breaks_me: Array) -> tuple[Array, Array]:
    """Even cells in ln m, also split at `breaks_me`, where an interior model may end."""
    low = np.maximum(sample.mass_me - 4 * sample.mass_err_me, sample.mass_me / 20).min()
    high = np.max(sample.mass_me + 4 * sample.mass_err_me)
    inside = breaks_me[(breaks_me > low) & (breaks_me < high)]
    ln_mass = np.union1d(ln_edges((low, high), cells), np.log(inside))
    edges = np.r_[0, np.exp(ln_mass[1:-1]), np.inf]
    cdf = normal_cdf(edges, sample.mass_me[:, None], sample.mass_err_me[:, None])
    return np.exp(midpoints(ln_mass)), cell_weights(cdf).mean(axis=0)


class ModelCdf:
    """The CDF of measured relative density for a planet in each composition cell.

    A composition occurs only at the masses and temperatures that its interior model covers.
    """

    def __init__(self, population: DensityPopulation, sample: Sample) -> None:
        self.population, refinement = population, population.spec.refinement
        self.step = RATIO_STEP / refinement
        ratios, weights, self.covered = [], [], []
        for law, interior in zip(laws_of(population), population.interiors.values(), strict=True):
            cells, breaks_me = MASS_CELLS * refinement, interior.mass_breaks_me
            mass, mass_weights = _mass_nodes(population.places, cells, breaks_me)
            most = TEMPERATURE_GROUPS * refinement if interior.depends_on_temperature else 1
            teq, teq_weights = groups(population.places.teq_k, most)
            fraction = law.value(subdivide(law.own_edges, 2))[..., None, None]
            ratio = interior.ratio(mass[:, None], fraction, teq).reshape(len(fraction), -1)
            ratios += list(ratio / self.step)
            valid = interior.valid(mass[:, None], fraction, teq).reshape(len(fraction), -1)
            weight = valid * np.tile(np.outer(mass_weights, teq_weights).ravel() / 2, 2)
            self.covered.append(weight.sum(axis=1) + NOWHERE)
            weights += list(weight / self.covered[-1][:, None])
        self.coverage = np.concatenate(self.covered)
        size = int(max(ratio.max() for ratio in ratios)) + 2
        self.histograms = np.zeros((size, len(ratios)))
        for column, (position, weight) in enumerate(zip(ratios, weights, strict=True)):
            node = position.astype(int)
            upper = weight * (position - node)
            self.histograms[:, column] = np.bincount(node, weight - upper, size)
            self.histograms[:, column] += np.bincount(node + 1, upper, size)
        # A cell that no mass and temperature of the sample suits matches no measured planet.
        self.histograms[0] += 1 - self.histograms.sum(axis=0)
        sigma, sigma_weights = groups(sample.ratio_err, ERROR_GROUPS * refinement)
        # Offsets are dense near zero, where the smallest errors bend the CDF.
        reach = np.arcsinh(8 * sigma[-1] / sigma[0])
        self.offsets = sigma[0] * np.sinh(np.linspace(-reach, reach, 2001))
        self.noise_cdf = ndtr(self.offsets[:, None] / sigma) @ sigma_weights

    def parts(self, points: Array) -> Iterator[tuple[Array, Array]]:
        """Each component's weights, and the factor that makes its covered ones add to its share."""
        theta = self.population.theta(points)
        shares = shares_of(self.population, theta)[: len(self.covered)]
        for law, covered, share in zip(laws_of(self.population), self.covered, shares, strict=True):
            weights = law.relative_weights(theta)
            yield weights, share / (weights @ covered)[:, None]

    def cell_probabilities(self, points: Array) -> Array:
        """The probability of every composition cell of every component, side by side."""
        return np.hstack([weights * scale for weights, scale in self.parts(points)]) * self.coverage

    def matrix(self, ratio: Array) -> Array:
        """As (values of `ratio`, composition cells)."""
        lattice = self.step * np.arange(len(self.histograms))
        return np.concatenate(
            [
                np.interp(part[:, None] - lattice, self.offsets, self.noise_cdf) @ self.histograms
                for part in np.array_split(ratio, 1 + len(ratio) // 1000)
            ]
        )


class Cvm(Likelihood):
    def __init__(self, population: DensityPopulation, sample: Sample) -> None:
        self.population, self.data, self.sample = population, (sample,), sample
        self.model_cdf = ModelCdf(population, sample)
        self.matrix = self.model_cdf.matrix(sample.ratio)

    def rejected_shares(self, points: Array, rng: np.random.Generator) -> list[float]:
        """f_KS and f_AD, from one sample of the model at each point."""
        cdf, size = (
            self.model_cdf.cell_probabilities(points) @ self.matrix.T,
            self.population.spec.draws,
        )
        return rejected_shares(draw_ranks(cdf, size, rng), size)

    def checks(self, points: Array, rng: np.random.Generator) -> dict[str, float]:
        cells = self.model_cdf.cell_probabilities(points).mean(axis=0)
        by_ks, by_ad = self.rejected_shares(points[::2], rng)
        return {
            "p_density": uniformity_p(self.matrix @ cells),
            "rejected_share": max(by_ks, by_ad),
            "rejected_by_ks": by_ks,
            "rejected_by_ad": by_ad,
            "predictive_samples": len(points[::2]),
        }


class FastCvm(Cvm):
    """The mean of the literal statistic, with no draws."""

    def __init__(self, population: DensityPopulation, sample: Sample) -> None:
        super().__init__(population, sample)
        m, n = len(sample.ratio), population.spec.draws
        target = (n * (2 * np.arange(1, m + 1) - 1) - m) / (2 * m * (n - 1))
        total, scale = m + n, (n - 1) / (m + n)
        constant = m * n / total - scale * (target**2).sum() - (4 * m * n - 1) / (6 * total)
        # Cell weights sum to one, so the target folds into the matrix. Its few large singular
        # values then give the same sum of squares at a cost that no longer grows with m.
        residuals = self.matrix - target[:, None]
        _, singular, directions = np.linalg.svd(residuals, full_matrices=False)
        kept = singular > 1e-5
        tau = population.spec.tau
        projection = directions[kept].T * singular[kept] * np.sqrt(scale / tau)
        projection *= self.model_cdf.coverage[:, None]
        self.projections = np.split(projection, np.cumsum([*map(len, self.model_cdf.covered)])[:-1])
        self.offset = -constant / tau

    def log_likelihood(self, points: Array) -> Array:
        parts = zip(self.model_cdf.parts(points), self.projections, strict=True)
        residuals = sum(weights @ projection * scale for (weights, scale), projection in parts)
        return self.offset - np.vecdot(residuals, residuals)


def draw_ratios(
    population: DensityPopulation, sample: Sample, point: Array, rng: np.random.Generator
) -> Array:
    """Measured relative densities of simulated planets, with errors like the sample's."""
    planets = population.draw(point, population.spec.draws, rng)
    ratio = population.components[0].interior.relative_density(planets.mass_me, planets.radius_re)
    return ratio + rng.choice(sample.ratio_err, len(ratio)) * rng.standard_normal(len(ratio))


class LiteralCvm(Cvm):
    """Draws planets and compares two samples, as the paper describes."""

    def __init__(self, population: DensityPopulation, sample: Sample, seed: int) -> None:
        super().__init__(population, sample)
        self.seed = seed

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
