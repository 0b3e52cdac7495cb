"""Nodes, weights and draws from a cumulative distribution, for both analyses."""

from collections.abc import Sequence

import numpy as np
from scipy.special import ndtr

from smallworlds.physics import Array

ONE_SIGMA = (0.158655, 0.5, 0.841345)
TWO_SIGMA = (0.02275, 0.5, 0.97725)


def midpoints(edges: Array) -> Array:
    return (edges[1:] + edges[:-1]) / 2


def ln_edges(limits: Sequence[float] | Array, cells: int) -> Array:
    """The edges of even cells in the natural logarithm."""
    return np.linspace(np.log(limits[0]), np.log(limits[1]), cells + 1)


def subdivide(edges: Array, parts: int) -> Array:
    """Evenly spread points inside each cell, as (cells, parts)."""
    return edges[:-1, None] + np.diff(edges)[:, None] * (np.arange(parts) + 0.5) / parts


def groups(values: Array, most: int) -> tuple[Array, Array]:
    """The means and weights of at most so many groups of neighbouring values."""
    parts = np.array_split(np.sort(values), min(len(values), most))
    return np.array([x.mean() for x in parts]), np.array([len(x) for x in parts]) / len(values)


def cell_weights(cdf: Array) -> Array:
    """The probability of each cell, from an unnormalised CDF at its edges (last axis).

    Differences of a CDF stay exact however narrow the distribution is.
    """
    return (cdf[..., 1:] - cdf[..., :-1]) / (cdf[..., -1:] - cdf[..., :1])


def normal_cdf(x: Array, mean: Array, sigma: Array) -> Array:
    return ndtr((x - mean) / sigma)


def draw_from_cells(edges: Array, weights: Array, size: int, rng: np.random.Generator) -> Array:
    drawn = rng.random(size)
    order = np.argsort(drawn)  # NumPy finds ascending levels several times as fast
    drawn[order] = np.interp(drawn[order], np.cumulative_sum(weights, include_initial=True), edges)
    return drawn


def paired_nodes(kinks: Array, steps: Array | float, refinement: int) -> Array:
    """Nodes at most `steps` apart, with an even number of intervals between each two kinks."""
    pairs = np.ceil(np.diff(kinks) / steps / 2 - 1e-9).astype(int) * refinement
    pieces = zip(kinks[:-1], kinks[1:], pairs, strict=True)
    return np.concatenate([kinks[:1], *(np.linspace(a, b, 2 * n + 1)[1:] for a, b, n in pieces)])


def triangle_weights(values: Array, nodes: Array) -> Array:
    """Linear-interpolation weights, (..., nodes), of values held inside the nodes."""
    position = np.interp(values, nodes, np.arange(len(nodes)))[..., None]
    return np.maximum(1 - np.abs(position - np.arange(len(nodes))), 0)


def parabolas(values: Array, nodes: Array) -> tuple[Array, Array]:
    """The three of `paired_nodes` that interpolate each value, and their weights, as (..., 3)."""
    position = np.interp(values, nodes, np.arange(len(nodes)))[..., None]
    middle = np.minimum(position // 2 * 2 + 1, len(nodes) - 2).astype(int)
    x = position - middle
    weights = np.concatenate([x * (x - 1) / 2, 1 - x**2, x * (x + 1) / 2], axis=-1)
    return middle + np.arange(-1, 2), weights


def parabola_weights(values: Array, nodes: Array) -> Array:
    """Quadratic-interpolation weights, (..., nodes), of values held inside `paired_nodes`."""
    if len(nodes) == 1:
        return np.ones((*values.shape, 1))
    weights = np.zeros((*values.shape, len(nodes)))
    np.put_along_axis(weights, *parabolas(values, nodes), axis=-1)
    return weights


def weighted_quantiles(values: Array, weights: Array, levels: Sequence[float]) -> Array:
    distinct, index = np.unique(values, return_inverse=True)
    mass = np.bincount(index, weights)
    return np.interp(levels, (np.cumsum(mass) - mass / 2) / mass.sum(), distinct)


def normalised_exp(log_weights: Array) -> Array:
    """Weights that sum to one along the last axis."""
    weights = np.exp(log_weights - log_weights.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def resampled(weights: Array, count: int, rng: np.random.Generator) -> Array:
    """Indices by systematic resampling, which loses the fewest points."""
    return np.searchsorted(np.cumsum(weights)[:-1], (np.arange(count) + rng.random()) / count)


def effective_size(weights: Array) -> float:
    """Kish's 1 / Σ w², for weights that sum to one."""
    return float(1 / np.sum(weights**2))
