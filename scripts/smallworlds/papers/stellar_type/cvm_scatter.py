"""How noisy the literal pseudo-likelihood is."""

import pandas as pd

from smallworlds.inference.posterior import Posterior
from smallworlds.interiors.interpolator import Interior
from smallworlds.likelihoods.cvm import LiteralCvm
from smallworlds.likelihoods.mixture import Mixture
from smallworlds.likelihoods.sample import Sample

REPEATS = 100


def scatter(fit: Posterior, planets: pd.DataFrame, rock: Interior, seed: int) -> pd.DataFrame:
    """Repeated calls at the posterior median."""
    mixture, sample = Mixture(fit.meta["model"], {"rock": rock}), Sample.from_table(planets)
    engines = (LiteralCvm(mixture, sample, seed + repeat) for repeat in range(REPEATS))
    values = pd.Series([engine.log_likelihood(fit.median()[None])[0] for engine in engines])
    return pd.DataFrame({"cvm": -values * mixture.model["tau"], "ln_likelihood": values})
