"""Whether a chain has converged, from each parameter's draws as (walker, step).

R̂ and the effective sizes are those of Vehtari et al. 2021, as ArviZ defines them, and τ is emcee's.
Tests compare them. Importing ArviZ would cost every fit two seconds, and emcee takes each walker
in turn.
"""

from collections.abc import Sequence

import numpy as np
from emcee.autocorr import auto_window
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


def _autocovariance(draws: Array) -> Array:
    """The walkers' mean, at each lag."""
    length = draws.shape[1]
    spectrum = np.fft.rfft(draws - draws.mean(axis=1, keepdims=True), 2 * length)
    return np.fft.irfft((spectrum.real**2 + spectrum.imag**2).mean(axis=0))[:length] / length


def _effective_size(draws: Array) -> float:
    """N / τ, with τ = 1 + 2 Σ ρ_t summed over Geyer's initial monotone sequence."""
    length, covariance = draws.shape[1], _autocovariance(draws)
    within = covariance[0] * length / (length - 1)
    rho = 1 - (within - covariance) / (covariance[0] + draws.mean(axis=1).var(ddof=1))
    rho[0] = 1
    pairs = rho[: (length - 1) // 2 * 2].reshape(-1, 2).sum(axis=1)
    stop = np.argmax(np.r_[pairs[:-1] <= 0, True])
    tau = 2 * np.minimum.accumulate(pairs[:stop]).sum() - 1 + max(rho[2 * stop], 0)
    return float(draws.size / max(tau, 1 / np.log10(draws.size)))


def _autocorrelation_time(draws: Array) -> float:
    """τ = 1 + 2 Σ ρ_t of the walkers' mean ρ, up to the first lag beyond 5 τ (Sokal 1997)."""
    moved = draws - draws[:, :1]  # exactly zero for a walker that is stuck
    rho = _autocovariance(moved / moved.std(axis=1, keepdims=True))
    times = 2 * np.cumsum(rho) - 1
    return float(times[auto_window(times, 5)])


def _mixing(draws: Array) -> tuple[float, float, float, float]:
    """τ; the larger R̂ of the ranks and of the folded values' ranks; the ranks' effective size;
    and the smaller of those of the 5% and 95% quantiles.
    """
    halves = _split(draws)
    ranks, folded = map(_rank_normalised, (halves, np.abs(halves - np.median(halves))))
    ends = np.quantile(draws, [0.05, 0.95])
    return (
        _autocorrelation_time(draws),
        max(map(_potential_scale_reduction, (ranks, folded))),
        _effective_size(ranks),
        min(_effective_size(1.0 * (halves <= end)) for end in ends),
    )


@np.errstate(invalid="ignore", divide="ignore")  # a walker that never moved gives NaN
def diagnose(chains: Sequence[Array]) -> dict[str, float]:
    """The worst parameter's diagnostics."""
    walkers, steps = chains[0].shape
    times, r_hat, bulk, tail = np.transpose([_mixing(np.ascontiguousarray(x)) for x in chains])
    tau = float(times.max())
    return {
        "steps": steps,
        "walkers": walkers,
        "autocorrelation_time": tau,
        "autocorrelation_times": steps / tau,
        "effective_samples": steps * walkers / tau,
        "r_hat": float(r_hat.max()),
        "bulk_ess": float(bulk.min()),
        "tail_ess": float(tail.min()),
        "acceptance": float(np.mean(np.diff(chains[0]) != 0)),
    }
