"""A true likelihood: each planet's mass and radius under a mixture of compositions.

    L = Π_i Σ_j w_j ∫ p_j(γ) ∫ N(m_i | m, σ_m) N(r_i | R_j(m, γ, T_i), σ_r) dm dγ

The mass integral, under a flat prior, does not involve the parameters and is done once.
"""

import numpy as np

from smallworlds.interiors.interpolator import Interior
from smallworlds.interpolation import look_up
from smallworlds.likelihoods.mixture import Mixture
from smallworlds.likelihoods.sample import Sample
from smallworlds.physics import Array, radius_from_density_re
from smallworlds.population.density_laws import Law
from smallworlds.quadrature import midpoints, paired_nodes, parabola_weights, subdivide

MASS_POINTS = 48
MASS_SIGMAS = 5
SLOPE_NODE_DEX = 0.14
FLOOR = 1e-300


def _tabulate(
    sample: Sample, law: Law, interior: Interior, log_mass_nodes: Array, refinement: int
) -> Array:
    """Each planet's likelihood, as (planets, mass nodes, composition cells)."""
    fractions = law.fraction(subdivide(law.edges, 2).ravel())
    axes = (interior.log_mass, interior.teq_k)
    grid = interior.ratio(10 ** axes[0][:, None, None], fractions, axes[1][:, None])
    shrink = -np.log(grid) / 3
    # A planet with no temperature takes the others' in turn.
    stand_ins = np.quantile(sample.known_teq_k, midpoints(np.linspace(0, 1, 9)))
    table = np.zeros((len(sample.ratio), len(log_mass_nodes), len(law.edges) - 1))
    for i, (centre, width) in enumerate(zip(sample.mass_me, sample.mass_err_me, strict=True)):
        limits = max(centre - MASS_SIGMAS * width, 0), centre + MASS_SIGMAS * width
        mass = midpoints(np.linspace(*limits, MASS_POINTS * refinement + 1))
        weights = np.exp(-0.5 * ((mass - centre) / width) ** 2)
        weights = parabola_weights(np.log10(mass), log_mass_nodes).T * weights / weights.sum()
        rocky = radius_from_density_re(mass, interior.reference_density_gcc(mass))[:, None]
        known = np.isfinite(sample.teq_k[i]) or len(interior.teq_k) == 1
        teq = sample.teq_k[i : i + 1] if known else stand_ins
        radius = rocky * np.exp(look_up(axes, shrink, (np.log10(mass), teq[:, None])))
        miss = np.minimum(((radius - sample.radius_re[i]) / sample.radius_err_re[i]) ** 2, 1200)
        by_fraction = weights @ np.exp(-0.5 * miss).mean(axis=0)
        table[i] = by_fraction.reshape(len(log_mass_nodes), -1, 2).mean(axis=2)
    return table / (np.sqrt(2 * np.pi) * sample.radius_err_re[:, None, None])


class Hierarchical:
    """With a slope, the mean of log γ moves linearly with log(m / the sample's median mass)."""

    def __init__(self, mixture: Mixture, sample: Sample) -> None:
        self.mixture = mixture
        self.priors = mixture.priors
        self.prior_transform = mixture.prior_transform
        refinement = mixture.model["refinement"]
        log_mass = np.log10(sample.mass_me)
        nodes = np.median(log_mass, keepdims=True)
        if mixture.model["slope"]:
            limits = np.array([log_mass.min() - 0.1, log_mass.max() + 0.1])
            nodes = paired_nodes(limits, SLOPE_NODE_DEX, refinement)
        self.levers = nodes - np.median(log_mass)
        self.tables = [
            _tabulate(sample, law, interior, nodes, refinement).reshape(len(log_mass), -1).T
            for law, interior in zip(mixture.laws, mixture.interiors, strict=True)
        ]

    def _by_component(self, points: Array) -> list[Array]:
        mixture, terms = self.mixture, []
        parts = zip(
            mixture.laws, mixture.columns, self.tables, mixture.shares(points).T, strict=True
        )
        for law, columns, table, share in parts:
            own = points[:, columns]
            if mixture.model["slope"]:
                own = np.repeat(own[:, None], len(self.levers), axis=1)
                shifted = own[..., 0] + own[..., 2] * self.levers
                own[..., 0] = np.clip(shifted, law.edges[0], law.edges[-1])
            terms.append((law.weights(own).reshape(len(points), -1) * share[:, None]) @ table)
        return terms

    def log_likelihood(self, points: Array) -> Array:
        return np.log(np.maximum(sum(self._by_component(points)), FLOOR)).sum(axis=1)

    def class_probabilities(self, points: Array) -> Array:
        """Each planet's chance of each composition over these draws, as (planets, classes)."""
        terms = np.maximum(self._by_component(points), FLOOR)
        return (terms / terms.sum(axis=0)).mean(axis=1).T
