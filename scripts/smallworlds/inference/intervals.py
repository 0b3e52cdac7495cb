"""Medians and intervals, in the columns that every summary shares."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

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


def separation_sigma(first: pd.Series, second: pd.Series, prefix: str = "") -> float:
    """The difference over the quadrature sum of the two errors that face each other."""
    lower, upper = sorted((first, second), key=lambda row: row[f"{prefix}value"])
    error = np.hypot(lower[f"{prefix}err_hi"], upper[f"{prefix}err_lo"])
    return float((first[f"{prefix}value"] - second[f"{prefix}value"]) / error)


@dataclass(frozen=True, repr=False, eq=False)
class Estimate:
    """A derived quantity's posterior: its median `value`, and `low` and `high` around 68%.

    They are NaN if the number must not be quoted, and then the `note` says why.
    """

    draws: Array
    unit: str
    simulated: bool = False
    note: str = ""

    def _quantile(self, level: float) -> float:
        return np.nan if self.note else float(np.quantile(self.draws, level))

    @property
    def value(self) -> float:
        return self._quantile(0.5)

    @property
    def low(self) -> float:
        return self._quantile(ONE_SIGMA[0])

    @property
    def high(self) -> float:
        return self._quantile(ONE_SIGMA[2])

    def __repr__(self) -> str:
        label = " (SIMULATED DATA)" * self.simulated
        if self.note:
            return f"No value{label}. {self.note}"
        return f"{self.value:.3g} {self.unit}, 68% from {self.low:.3g} to {self.high:.3g}{label}"
