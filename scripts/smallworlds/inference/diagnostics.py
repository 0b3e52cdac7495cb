"""R̂ and effective sample sizes of Vehtari et al. 2021, for one parameter's (chain, draw) array.

These are ArviZ's definitions, and a test compares the two. Importing ArviZ would cost every fit
two seconds.
"""

import numpy as np
from scipy.special import ndtri

from smallworlds.physics import Array


def _split(draws: Array) -> Array:
    half = draws.shape[1] // 2
    return np.vstack([draws[:, :half], draws[:, -half:]])


def _rank_normalised(draws: Array) -> Array:
    _, index, counts = np.unique(draws.ravel(), return_inverse=True, return_counts=True)
    rank = np.cumsum(counts) - (counts - 1) / 2
    return ndtri((rank - 3 / 8) / (draws.size + 1 / 4))[index].reshape(draws.shape)


def _potential_scale_reduction(draws: Array) -> float:
    """R̂² = (n - 1)/n + (variance of the chains' means) / (mean of their variances)."""
    within, between = draws.var(axis=1, ddof=1).mean(), draws.mean(axis=1).var(ddof=1)
    return float(np.sqrt(1 - 1 / draws.shape[1] + between / within))


def _effective_size(draws: Array) -> float:
    """N / τ, with τ = 1 + 2 Σ ρ_t summed over Geyer's initial monotone sequence."""
    length = draws.shape[1]
    spectrum = np.fft.rfft(draws - draws.mean(axis=1, keepdims=True), 2 * length)
    covariance = np.fft.irfft((np.abs(spectrum) ** 2).mean(axis=0))[:length] / length
    within = covariance[0] * length / (length - 1)
    rho = 1 - (within - covariance) / (covariance[0] + draws.mean(axis=1).var(ddof=1))
    rho[0] = 1
    pairs = rho[: (length - 1) // 2 * 2].reshape(-1, 2).sum(axis=1)
    stop = np.argmax(np.r_[pairs[:-1] <= 0, True])
    tau = 2 * np.minimum.accumulate(pairs[:stop]).sum() - 1 + max(rho[2 * stop], 0)
    return float(draws.size / max(tau, 1 / np.log10(draws.size)))


def r_hat(draws: Array) -> float:
    """The larger of the rank-normalised split R̂ of the draws and of their folded values."""
    halves = _split(draws)
    folded = np.abs(halves - np.median(halves))
    return max(_potential_scale_reduction(_rank_normalised(x)) for x in (halves, folded))


def bulk_effective_size(draws: Array) -> float:
    return _effective_size(_rank_normalised(_split(draws)))


def tail_effective_size(draws: Array) -> float:
    """The smaller of those of the 5% and 95% quantiles."""
    ends = np.quantile(draws, [0.05, 0.95])
    return min(_effective_size(_split(draws <= end).astype(float)) for end in ends)
