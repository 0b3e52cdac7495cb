"""A true likelihood for measured planets, which allows for the cuts that selected them.

    L_i = p(R_obs | M_obs, T) / Pr(R_obs < R_cut | M_obs, T)
    p(R_obs | M_obs, T) ∝ Σ_j w_j ∫∫ p_j(γ) n(m) N(M_obs | m, σ_M)
                                     N(ln R_obs | ln R_j(m, γ, T), σ_R / R_obs) dγ dln m
    n(m) = dN/dln m ∝ exp[−ln²(m / M_median) / 2] {1 + (κ/2) tanh[2 ln(m / M_obs)]}

Conditioning on the measured mass makes any cut on it or on its error harmless, and a cut on the
relative radius error drops out too. The integrals run only over what the interior models cover.
Near each planet the braces are m^κ, so n(m) is a log-normal of unit width and unknown centre.
Its slope decides whether errors more often raise or lower a mass, and the cuts hide it, so κ is
fitted. Both terms are linear in κ and in the weights of the composition cells, so the masses
integrate out once.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

from smallworlds.data.sample import Sample
from smallworlds.errors import UserError
from smallworlds.interiors.interior import Interior
from smallworlds.likelihoods.likelihood import Likelihood, floored_log, uniformity_p
from smallworlds.physics import Array
from smallworlds.population.laws import Law
from smallworlds.population.mixture import DensityPopulation, laws_of, shares_of
from smallworlds.population.population import OffTheRockyLine
from smallworlds.quadrature import midpoints, paired_nodes, parabola_weights, subdivide

MASS_POINTS = 48
MASS_SIGMAS = 5
SLOPE_NODE_DEX = 0.14
NEGLIGIBLE = 1e-17  # smaller numbers would slow single precision down
FAINT = 1e-6
MAX_TERMS = 4_000_000


class _Tables(NamedTuple):
    """Each is (composition cells at each mass node, 2, planets): at κ = 0, and per unit of κ."""

    density: Array  # of the measured ln R
    selected: Array  # the chance of a measured radius below the cut
    smaller: Array  # that of one below the planet's own


class _TrueMasses(NamedTuple):
    mass_me: Array  # (planets, points)
    weights: Array  # (planets, 2, points): n(m) N(M_obs | m, σ_M) dln m, in the tables' two parts

    @classmethod
    def of(cls, sample: Sample, population: DensityPopulation) -> _TrueMasses:
        centre, width = sample.mass_me[:, None], sample.mass_err_me[:, None]
        low, high = np.maximum(centre - MASS_SIGMAS * width, 0), centre + MASS_SIGMAS * width
        points = MASS_POINTS * population.spec.refinement
        mass = low + (high - low) * midpoints(np.linspace(0, 1, points + 1))
        ln_over_median = np.log(mass / population.places.pivot_mass_me)
        level = np.exp(-0.5 * (((mass - centre) / width) ** 2 + ln_over_median**2)) / mass
        level /= level.sum(axis=1, keepdims=True)
        return cls(mass, np.stack([level, level * np.tanh(2 * np.log(mass / centre)) / 2], axis=1))


def _below(z: Array) -> Array:
    """The normal CDF, which is slow, and is 0 or 1 for most of a planet's cells."""
    found, near = (z > 0).astype(np.float32), np.abs(z) < 7
    found[near] = ndtr(z[near])
    return found


def _tabulate(
    sample: Sample,
    masses: _TrueMasses,
    law: Law,
    interior: Interior,
    population: DensityPopulation,
    nodes: Array,
) -> _Tables:
    fractions = law.value(subdivide(law.edges(law.cells), 2).ravel())
    radii = {cool: interior.for_host(cool).radii_at(fractions) for cool in set(sample.m_dwarf)}
    # A planet with no temperature takes the others' in turn.
    stand_ins = np.quantile(population.places.teq_k, midpoints(np.linspace(0, 1, 9)))
    tables = np.zeros((3, len(nodes), law.cells, 2, len(sample)), dtype=np.float32)
    ln_to_cut = np.log(sample.max_radius_re / sample.radius_re)
    for i, m_dwarf in enumerate(sample.m_dwarf):
        mass = masses.mass_me[i]
        weights = parabola_weights(np.log10(mass), nodes).T[:, None] * masses.weights[i]
        known = np.isfinite(sample.teq_k[i]) or not interior.depends_on_temperature
        teq = sample.teq_k[i : i + 1] if known else stand_ins
        radius, valid = radii[m_dwarf](mass, teq[:, None])
        sigma = sample.radius_err_re[i] / sample.radius_re[i]
        miss = (np.log(sample.radius_re[i] / radius) / sigma).astype(np.float32)
        density = np.exp(-0.5 * np.minimum(miss**2, 100)) / np.float32(np.sqrt(2 * np.pi) * sigma)
        terms = (
            np.stack([density, _below(miss + np.float32(ln_to_cut[i] / sigma)), _below(miss)])
            * valid
        )
        over_teq = np.tile(weights.reshape(-1, len(mass)), len(teq)).astype(np.float32) / len(teq)
        found = over_teq @ terms.reshape(3, -1, len(fractions))
        by_cell = (found[..., ::2] + found[..., 1::2]) / 2
        tables[..., i] = by_cell.reshape(3, len(nodes), 2, -1).swapaxes(2, 3)
    tables[np.abs(tables) < NEGLIGIBLE] = 0
    return _Tables(*tables.reshape(3, -1, 2, len(sample)))


def _tabulate_unexplained(
    sample: Sample, masses: _TrueMasses, unexplained: OffTheRockyLine
) -> _Tables:
    """Its range stretches to hold a planet that lies even beyond it. Errors blur only its gap."""
    low, gap_start, gap_end, high = unexplained.ln_edges(sample.mass_me)
    ln_radius, width = np.log(sample.radius_re), high - low - (gap_end - gap_start)
    low, high = np.minimum(low, ln_radius - 0.1), np.maximum(high, ln_radius + 0.1)
    sigma = np.hypot(
        sample.radius_err_re / sample.radius_re, sample.mass_err_me / sample.mass_me / 3.7
    )

    def below(ln_limit: Array) -> Array:
        z = (ln_limit - np.array([gap_start, gap_end])) / sigma
        start, end = sigma * (z * ndtr(z) + np.exp(-0.5 * z**2) / np.sqrt(2 * np.pi))  # ∫ Φ
        return np.maximum(ln_limit - low - (start - end), FAINT)

    outside_gap = ndtr((gap_start - ln_radius) / sigma) + ndtr((ln_radius - gap_end) / sigma)
    cut = np.minimum(np.log(sample.max_radius_re), high)
    terms = np.array([np.maximum(outside_gap, FAINT), below(cut), below(ln_radius)]) / width
    return _Tables(*(terms[:, None, None] * masses.weights.sum(axis=2).T).astype(np.float32))


class MassRadius(Likelihood):
    population: DensityPopulation

    def __init__(self, population: DensityPopulation, sample: Sample) -> None:
        if np.isnan(sample.max_radius_re).any() or not isinstance(
            population.unexplained, OffTheRockyLine
        ):
            raise UserError(
                "This fit of release 0.1.0 did not model its sample's cuts, or record them. "
                "Fit the planets again with smallworlds.fit."
            )
        self.population, self.data, self.laws = population, (sample,), laws_of(population)
        nodes = np.zeros(1)
        if population.spec.slope:
            limits = np.log10([sample.mass_me.min(), sample.mass_me.max()]) + [-0.1, 0.1]
            nodes = paired_nodes(limits, SLOPE_NODE_DEX, population.spec.refinement)
        self.mass_nodes_me = 10**nodes
        masses = _TrueMasses.of(sample, population)
        tables = [
            _tabulate(sample, masses, law, interior, population, nodes)
            for law, interior in zip(self.laws, population.interiors.values(), strict=True)
        ]
        tables.append(_tabulate_unexplained(sample, masses, population.unexplained))
        self.density, self.selected, self.smaller = map(np.vstack, zip(*tables, strict=True))
        self.first_cells = np.cumsum([len(table.density) for table in tables])[:-1]

    def _weights(self, points: Array) -> list[Array]:
        """Of each component's cells, and last of the unexplained planets."""
        theta = self.population.theta(points)
        cells = [law.sampled_weights(theta, self.mass_nodes_me) for law in self.laws]
        shares = shares_of(self.population, theta).astype(np.float32)
        return [weights * share for weights, share in zip([*cells, 1], shares, strict=True)]

    def _summed(self, points: Array, weights: Array, table: Array) -> Array:
        """Over the cells, as (points, planets)."""
        index = np.float32(self.population.theta(points).get("mass_index", 0))
        parts = (weights @ table.reshape(len(table), -1)).reshape(len(weights), 2, -1)
        return parts[:, 0] + index * parts[:, 1]

    def _by_planet(self, points: Array, table: Array) -> Array:
        weights = np.hstack(self._weights(points))
        return self._summed(points, weights, table) / self._summed(points, weights, self.selected)

    def pointwise(self, points: Array) -> Array:
        """Each planet's ln L."""
        return floored_log(self._by_planet(points, self.density))

    def log_likelihood(self, points: Array) -> Array:
        batches = np.array_split(points, 1 + len(points) * self.density[0].size // MAX_TERMS)
        return np.concatenate([self.pointwise(x).sum(axis=1, dtype=float) for x in batches])

    def class_probabilities(self, points: Array) -> Array:
        """Each planet's chance of each of the population's names over these draws."""
        parts = zip(self._weights(points), np.split(self.density, self.first_cells), strict=True)
        terms = np.maximum([self._summed(points, *part) for part in parts], 0, dtype=float)
        return (terms / terms.sum(axis=0)).mean(axis=1).T

    def checks(self, points: Array, rng: np.random.Generator) -> dict[str, float]:
        """If the model holds, each radius is a uniform quantile of those that it predicts."""
        return {
            "p_radius": uniformity_p(self._by_planet(points, self.smaller).mean(axis=0)),
            "unexplained_share": float(self.class_probabilities(points)[:, -1].mean()),
        }
