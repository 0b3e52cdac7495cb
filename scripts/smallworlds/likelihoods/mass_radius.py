"""A true likelihood: each planet's mass and radius under a mixture of compositions.

    L = Π_i Σ_j w_j ∫ p_j(γ) ∫ N(m_i | m, σ_m) N(r_i | R_j(m, γ, T_i), σ_r) dm dγ

The mass integral, under a flat prior, does not involve the parameters and is done once.
"""

import numpy as np

from smallworlds.data.sample import Sample
from smallworlds.interiors.interior import Interior
from smallworlds.likelihoods.likelihood import Likelihood
from smallworlds.physics import Array
from smallworlds.population.laws import Law
from smallworlds.population.mixture import DensityPopulation, laws_of, shares_of
from smallworlds.quadrature import midpoints, paired_nodes, parabola_weights, subdivide

MASS_POINTS = 48
MASS_SIGMAS = 5
SLOPE_NODE_DEX = 0.14
FLOOR = 1e-300


def _tabulate(
    sample: Sample,
    law: Law,
    interior: Interior,
    known_teq_k: Array,
    log_mass_nodes: Array,
    refinement: int,
) -> Array:
    """Each planet's likelihood, as (planets, mass nodes, composition cells)."""
    fractions = law.value(subdivide(law.edges(law.cells), 2).ravel())
    radii = interior.radii_at(fractions)
    # A planet with no temperature takes the others' in turn.
    stand_ins = np.quantile(known_teq_k, midpoints(np.linspace(0, 1, 9)))
    table = np.zeros((len(sample.ratio), len(log_mass_nodes), law.cells))
    for i, (centre, width) in enumerate(zip(sample.mass_me, sample.mass_err_me, strict=True)):
        limits = max(centre - MASS_SIGMAS * width, 0), centre + MASS_SIGMAS * width
        mass = midpoints(np.linspace(*limits, MASS_POINTS * refinement + 1))
        weights = np.exp(-0.5 * ((mass - centre) / width) ** 2)
        weights = parabola_weights(np.log10(mass), log_mass_nodes).T * weights / weights.sum()
        known = np.isfinite(sample.teq_k[i]) or not interior.depends_on_temperature
        radius = radii(mass, (sample.teq_k[i : i + 1] if known else stand_ins)[:, None])
        miss = np.minimum(((radius - sample.radius_re[i]) / sample.radius_err_re[i]) ** 2, 1200)
        by_fraction = weights @ np.exp(-0.5 * miss).mean(axis=0)
        table[i] = by_fraction.reshape(len(log_mass_nodes), -1, 2).mean(axis=2)
    return table / (np.sqrt(2 * np.pi) * sample.radius_err_re[:, None, None])


class MassRadius(Likelihood):
    population: DensityPopulation

    def __init__(self, population: DensityPopulation, sample: Sample) -> None:
        self.population, self.data = population, (sample,)
        refinement, log_mass = population.spec.refinement, np.log10(sample.mass_me)
        nodes = np.zeros(1)
        if population.spec.slope:
            limits = np.array([log_mass.min() - 0.1, log_mass.max() + 0.1])
            nodes = paired_nodes(limits, SLOPE_NODE_DEX, refinement)
        self.mass_nodes_me, self.laws = 10**nodes, laws_of(population)
        self.tables = [
            _tabulate(sample, law, interior, population.places.teq_k, nodes, refinement)
            .reshape(len(sample), -1)
            .T
            for law, interior in zip(self.laws, population.interiors.values(), strict=True)
        ]

    def _by_component(self, points: Array) -> list[Array]:
        theta, terms = self.population.theta(points), []
        shares = shares_of(self.population, theta)
        for law, table, share in zip(self.laws, self.tables, shares, strict=True):
            edges = law.edges(law.cells)
            if law.slope:
                weights = law.weights_at(self.mass_nodes_me, edges, theta).reshape(len(points), -1)
            else:
                weights = law.weights(edges, theta)
            terms.append((weights * share) @ table)
        return terms

    def log_likelihood(self, points: Array) -> Array:
        return np.log(np.maximum(sum(self._by_component(points)), FLOOR)).sum(axis=1)

    def class_probabilities(self, points: Array) -> Array:
        """Each planet's chance of each composition over these draws, as (planets, classes)."""
        terms = np.maximum(self._by_component(points), FLOOR)
        return (terms / terms.sum(axis=0)).mean(axis=1).T
