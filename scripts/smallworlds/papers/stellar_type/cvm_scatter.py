"""How noisy the literal pseudo-likelihood is."""

import pandas as pd

from smallworlds.inference.density_fit import DensityFit
from smallworlds.likelihoods.cvm import LiteralCvm

REPEATS = 100


def scatter(fit: DensityFit, seed: int) -> pd.DataFrame:
    """Repeated calls at the posterior median."""
    engine, point, found = LiteralCvm(fit.population, fit.data, seed), fit.median(), []
    for repeat in range(REPEATS):
        engine.seed = seed + repeat
        found.append(engine(point))
    values = pd.Series(found)
    return pd.DataFrame({"cvm": -values * fit.spec.tau, "ln_likelihood": values})
