"""How noisy the literal likelihood is, for different numbers of simulated planets."""

import pandas as pd

from smallworlds.interiors.steam import SteamRadii
from smallworlds.period_radius.population import Population
from smallworlds.period_radius.published import FastPublished, LiteralPublished
from smallworlds.sampling.posterior import Posterior
from smallworlds.surveys.survey import Survey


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
