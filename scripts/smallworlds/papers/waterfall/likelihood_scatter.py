"""How noisy the literal likelihood is, for different numbers of simulated planets."""

import pandas as pd

from smallworlds.data.surveys.survey import Survey
from smallworlds.inference.posterior import Posterior
from smallworlds.interiors.steam import SteamRadii
from smallworlds.likelihoods.kde_poisson import FastPublished, LiteralPublished
from smallworlds.population.population import Population


def scatter(
    fit: Posterior, survey: Survey, steam: SteamRadii, sizes: list[list[int]], seed: int
) -> pd.DataFrame:
    """At the posterior median. Scott's bandwidth shrinks with the number, so the mean moves too."""
    point, rows = fit.median()[None], []
    for planets, repeats in sizes:
        population = Population(fit.meta["model"] | {"draws": planets}, survey, steam)
        noise_free = FastPublished(population).log_likelihood(point)[0]
        for repeat in range(repeats):
            literal = LiteralPublished(population, seed + repeat).log_likelihood(point)[0]
            rows.append({"planets": planets, "literal": literal, "noise_free": noise_free})
    return pd.DataFrame(rows)
