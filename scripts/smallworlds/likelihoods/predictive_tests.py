"""The paper's f_KS and f_AD: how often a test tells the data from a sample of the model."""

import warnings
from collections.abc import Iterable

import numpy as np

from smallworlds.physics import Array

REJECTION_LEVEL = 0.05


def rejected_shares(observed: Array, mocks: Iterable[Array]) -> Array:
    """By the Kolmogorov-Smirnov test, and by the Anderson-Darling test."""
    from scipy import stats  # slow to import, and opening a fit does not need it

    p_values = []
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "p-value (capped|floored)")
        for mock in mocks:
            ks = stats.ks_2samp(observed, mock, method="asymp")
            ad = stats.anderson_ksamp([observed, mock], variant="continuous")
            p_values.append((ks.pvalue, ad.pvalue))
    return np.less(p_values, REJECTION_LEVEL).mean(axis=0)
