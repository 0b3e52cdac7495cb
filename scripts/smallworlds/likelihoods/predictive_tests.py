"""The paper's f_KS and f_AD: how often a test tells the data from a sample of the model.

Both tests see only ranks. So a sample of the model is drawn as its number of planets between each
two observed values, which is multinomial.
"""

import warnings
from bisect import bisect_left
from collections.abc import Callable

import numpy as np

from smallworlds.physics import Array

REJECTION_LEVEL = 0.05


def draw_ranks(model_cdf: Array, size: int, rng: np.random.Generator) -> Array:
    """Each observed planet's place, from 0, among itself, the others and `size` simulated ones.

    `model_cdf` is at the sorted observed values, as (samples, planets).
    """
    cdf = np.maximum.accumulate(np.clip(model_cdf, 0, 1), axis=1)
    between = rng.multinomial(size, np.diff(cdf, prepend=0, append=1))
    return between.cumsum(axis=1)[:, :-1] + np.arange(cdf.shape[1])


def rejected_shares(ranks: Array, size: int) -> list[float]:
    """By the Kolmogorov-Smirnov test, and by the Anderson-Darling test.

    With M_j of the m observed planets among the first j of all N, the statistics rise with

        max_j |N M_j - j m|    and    Σ_j (N M_j - j m)² / (j (N - j))

    so SciPy need test only the few samples that find where each starts to reject.
    """
    from scipy import stats  # slow to import, and opening a fit does not need it

    total = size + ranks.shape[1]
    observed = np.zeros((len(ranks), total), dtype=bool)
    np.put_along_axis(observed, ranks, True, axis=1)
    j = np.arange(1.0, total)
    gaps = total * observed.cumsum(axis=1)[:, :-1] - j * ranks.shape[1]

    def share(statistic: Array, p_value: Callable[[Array, Array], float]) -> float:
        def rejects(row: Array) -> bool:
            return p_value(np.flatnonzero(row), np.flatnonzero(~row)) < REJECTION_LEVEL

        passed = bisect_left(observed[np.argsort(statistic)], True, key=rejects)
        return (len(ranks) - passed) / len(ranks)

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "p-value (capped|floored)")
        return [
            share(np.abs(gaps).max(axis=1), lambda *x: stats.ks_2samp(*x, method="asymp").pvalue),
            share(
                gaps**2 @ (1 / (j * (total - j))),
                lambda *x: stats.anderson_ksamp(x, variant="continuous").pvalue,
            ),
        ]
