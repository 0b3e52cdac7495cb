"""λ_i = Σ_j p_j(R_i) n_j(P_i) at each detected planet, over owners j, and Σ_i ln λ_i."""

import numpy as np

from smallworlds.likelihoods.likelihood import FLOOR
from smallworlds.physics import Array
from smallworlds.population.compiled import compiled

FACTORS = 8  # double precision holds the product of so many rates, so they share one logarithm


@compiled
def _accumulate(
    rates: Array, products: Array, by_radius: Array, law: Array, nodes: Array, weights: Array,
    floor: float,
) -> None:  # fmt: skip
    owners, planets, points = by_radius.shape
    for i in range(planets):
        a, b, c = nodes[i, 0], nodes[i, 1], nodes[i, 2]
        u, v, w = weights[i, 0], weights[i, 1], weights[i, 2]
        for j in range(owners):
            for p in range(points):
                at_period = u * law[j, a, p] + v * law[j, b, p] + w * law[j, c, p]
                rates[i, p] += by_radius[j, i, p] * at_period
        for p in range(points):
            products[i // FACTORS, p] *= floor if rates[i, p] < floor else rates[i, p]


def planet_rates(
    by_radius: Array, by_period: Array, nodes: Array, weights: Array
) -> tuple[Array, Array]:
    """λ as (points, planets), and the sum of its `floored_log` for each point.

    p is (owners, planets, points) and n is (owners, period nodes, points). Each planet's period
    takes n from three `nodes`, with their `weights`.
    """
    _, planets, points = by_radius.shape
    assert len(nodes) == planets and nodes.max(initial=0) < by_period.shape[1]  # Numba checks none
    rates, products = np.zeros((planets, points), "f4"), np.ones((planets // FACTORS + 1, points))
    _accumulate(rates, products, np.ascontiguousarray(by_radius), by_period, nodes, weights, FLOOR)
    return rates.T, np.log(products).sum(axis=0)
