"""The paper's f_KS and f_AD: how often a test tells the data from a sample of the model."""

import warnings

import numpy as np
from scipy import stats

from smallworlds.data.sample import Sample
from smallworlds.inference.verdict import REJECTED
from smallworlds.likelihoods.cvm import draw_ratios
from smallworlds.physics import Array
from smallworlds.population.mixture import DensityPopulation

REJECTION_LEVEL = 0.05


def rejected_shares(
    population: DensityPopulation, sample: Sample, points: Array, rng: np.random.Generator
) -> Array:
    """Of one predictive sample at each point, by Kolmogorov-Smirnov and by Anderson-Darling."""
    p_values = []
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "p-value (capped|floored)")
        for point in points:
            mock = draw_ratios(population, sample, point, rng)
            ks = stats.ks_2samp(sample.ratio, mock, method="asymp")
            ad = stats.anderson_ksamp([sample.ratio, mock], variant="continuous")
            p_values.append((ks.pvalue, ad.pvalue))
    return np.less(p_values, REJECTION_LEVEL).mean(axis=0)


def rejection_by(shares: Array) -> str:
    """Empty unless a test rejects most of the samples."""
    return f"{REJECTED}: by {shares.max():.0%} of its predictive samples" * int(shares.max() > 0.5)
