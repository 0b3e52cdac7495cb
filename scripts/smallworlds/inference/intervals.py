"""Medians and intervals, in the columns that every summary shares."""

import numpy as np
import pandas as pd

from smallworlds.inference.posterior import Posterior
from smallworlds.physics import Array
from smallworlds.quadrature import ONE_SIGMA, TWO_SIGMA, weighted_quantiles


def interval(values: Array, weights: Array | None = None, prefix: str = "") -> dict[str, float]:
    """The median, and the distances to the ends of the central 68%."""
    if weights is None:
        low, median, high = np.quantile(values, ONE_SIGMA)
    else:
        low, median, high = weighted_quantiles(values, weights, ONE_SIGMA)
    return {
        f"{prefix}value": median,
        f"{prefix}err_lo": median - low,
        f"{prefix}err_hi": high - median,
    }


def band(x: Array, curves: Array, **labels: object) -> pd.DataFrame:
    """The median and the 1σ and 2σ limits of (draws, x) curves."""
    levels = np.quantile(curves, sorted({*ONE_SIGMA, *TWO_SIGMA}), axis=0)
    names = ("low2", "low", "median", "high", "high2")
    return pd.DataFrame({**labels, "x": x, **dict(zip(names, levels, strict=True))})


def pressed_bound(posterior: Posterior, name: str) -> str:
    """Which end of its prior, if any, holds over a tenth of the draws in a twentieth of it."""
    if name not in posterior.meta["priors"]:
        return ""
    low, high = posterior.meta["priors"][name]
    position = (posterior.flat(name) - low) / (high - low)
    ends = {"lower": position < 0.05, "upper": position > 0.95}
    return " and ".join(end for end, near in ends.items() if near.mean() > 0.1)


def separation_sigma(first: pd.Series, second: pd.Series, prefix: str = "") -> float:
    """The difference over the quadrature sum of the two errors that face each other."""
    lower, upper = sorted((first, second), key=lambda row: row[f"{prefix}value"])
    error = np.hypot(lower[f"{prefix}err_hi"], upper[f"{prefix}err_lo"])
    return float((first[f"{prefix}value"] - second[f"{prefix}value"]) / error)


def parameters(fits: dict[str, Posterior]) -> pd.DataFrame:
    return pd.DataFrame(
        {"model": model, "quantity": name, **interval(values), "at_bound": pressed_bound(fit, name)}
        for model, fit in fits.items()
        for name, values in fit.draws.items()
    )
