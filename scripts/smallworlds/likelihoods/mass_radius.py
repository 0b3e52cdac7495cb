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

from collections.abc import Iterator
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
PLANETS_AT_A_TIME = 8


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


def _normal(z: Array) -> tuple[Array, Array]:
    """Its density and its CDF in single precision, where SciPy's would take most of a fit's time.

    The CDF is good to 1e-7 (Abramowitz & Stegun 1964, 26.2.17).
    """
    size = np.minimum(np.abs(z), 10)
    density, t = np.exp(-0.5 * size * size) * 0.39894228, 1 / (1 + 0.2316419 * size)
    tail = 1.330274429 * t
    for coefficient in -1.821255978, 1.781477937, -0.356563782, 0.319381530:
        tail += coefficient
        tail *= t
    tail *= density
    return density, np.abs((z > 0).astype(np.float32) - tail)


def _alike(sample: Sample, heated: bool) -> Iterator[tuple[Array, bool, bool]]:
    """A few planets at a time, with whether their hosts are M dwarfs and their T_eq will serve."""
    known = np.isfinite(sample.teq_k) | (not heated)
    for kind in set(zip(sample.m_dwarf, known, strict=True)):
        own = np.flatnonzero((sample.m_dwarf == kind[0]) & (known == kind[1]))
        size = PLANETS_AT_A_TIME if kind[1] else 1
        yield from ((own[start : start + size], *kind) for start in range(0, len(own), size))


def _tabulate(
    sample: Sample,
    masses: _TrueMasses,
    law: Law,
    interior: Interior,
    population: DensityPopulation,
    nodes: Array,
) -> _Tables:
    fractions = law.value(subdivide(law.own_edges, 2).ravel())
    radii = {cool: interior.for_host(cool).ln_radii_at(fractions) for cool in set(sample.m_dwarf)}
    # A planet with no temperature takes the others' in turn.
    stand_ins = np.quantile(population.places.teq_k, midpoints(np.linspace(0, 1, 9)))
    tables = np.zeros((3, len(nodes), law.cells, 2, len(sample)), dtype=np.float32)
    radius_re, cut_re = np.broadcast_arrays(sample.radius_re, sample.max_radius_re)
    measured = [np.log(radius_re), np.log(cut_re), sample.radius_err_re / radius_re]
    ln_radius, ln_cut, sigma = np.array(measured, np.float32)[..., None, None]
    for i, m_dwarf, known in _alike(sample, interior.depends_on_temperature):
        mass, teq = masses.mass_me[i, None], sample.teq_k[i, None] if known else stand_ins[None]
        # As (planets, temperatures × masses, fractions).
        model, valid = (
            x.reshape(len(i), -1, len(fractions)) for x in radii[m_dwarf](mass, teq[..., None])
        )
        density, smaller = _normal((ln_radius[i] - model) / sigma[i])
        terms = np.stack([density / sigma[i], _normal((ln_cut[i] - model) / sigma[i])[1], smaller])
        terms *= valid
        at_nodes = parabola_weights(np.log10(mass), nodes).transpose(0, 3, 1, 2)
        weights = (at_nodes * masses.weights[i, None]).reshape(len(i), 2 * len(nodes), -1)
        found = (np.tile(weights, teq.shape[1]) / teq.shape[1]).astype(np.float32) @ terms
        by_cell = (found[..., ::2] + found[..., 1::2]) / 2
        tables[..., i] = by_cell.reshape(3, len(i), len(nodes), 2, -1).transpose(0, 2, 4, 3, 1)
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
