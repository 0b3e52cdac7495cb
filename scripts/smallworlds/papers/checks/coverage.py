"""Bias and coverage over simulated data sets."""

import numpy as np
import pandas as pd

from smallworlds.physics import Array
from smallworlds.quadrature import ONE_SIGMA, TWO_SIGMA, weighted_quantiles


def outcome(values: Array, weights: Array, truth: float) -> dict[str, float]:
    low, median, high = weighted_quantiles(values, weights, ONE_SIGMA)
    low2, _, high2 = weighted_quantiles(values, weights, TWO_SIGMA)
    covered = {"in68": float(low <= truth <= high), "in95": float(low2 <= truth <= high2)}
    return {"truth": truth, "median": median, "half_width": (high - low) / 2, **covered}


def summarise(trials: list[pd.DataFrame]) -> pd.DataFrame:
    """A coverage more than two binomial errors from the nominal one is `low` or `high`.

    A fit that did not converge has no median. It is counted apart, and enters nothing else.
    """
    every = pd.concat(trials)
    every["withheld"] = every.get("withheld", False) == 1
    every["error"] = every["median"] - every["truth"]
    table = every.groupby(["case", "method", "quantity"], sort=False).agg(
        datasets=("median", "count"),
        unconverged=("median", lambda medians: medians.isna().sum()),
        withheld=("withheld", "sum"),
        truth=("truth", "mean"),
        recovered=("median", "mean"),
        bias=("error", "mean"),
        scatter=("error", "std"),
        half_width=("half_width", "mean"),
        coverage68=("in68", "mean"),
        coverage95=("in95", "mean"),
    )
    for level, nominal in {68: 0.6827, 95: 0.9545}.items():
        error = np.sqrt(nominal * (1 - nominal) / table["datasets"])
        gap = (table[f"coverage{level}"] - nominal) / error
        table[f"coverage{level}"] *= 100
        table[f"binomial_err{level}"] = 100 * error
        table[f"verdict{level}"] = np.select([gap < -2, gap > 2], ["low", "high"], "within")
    return table.reset_index()
