"""How noisy the literal pseudo-likelihood is."""

import pandas as pd

from smallworlds.inference.density_fit import DensityFit
from smallworlds.likelihoods.cvm import LiteralCvm

REPEATS = 100


def scatter(fit: DensityFit, seed: int) -> pd.DataFrame:
    """Repeated calls at the posterior median."""
    engines = (LiteralCvm(fit.population, fit.data, seed + repeat) for repeat in range(REPEATS))
    values = pd.Series([engine.log_likelihood(fit.median()[None])[0] for engine in engines])
    return pd.DataFrame({"cvm": -values * fit.spec.tau, "ln_likelihood": values})
