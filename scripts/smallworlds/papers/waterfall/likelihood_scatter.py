"""How noisy the literal likelihood is, for different numbers of simulated planets."""

from dataclasses import replace

import pandas as pd

from smallworlds.inference.survey_fit import SurveyFit
from smallworlds.likelihoods.kde_poisson import DrawnKdePoisson, FastKdePoisson


def scatter(fit: SurveyFit, sizes: list[tuple[int, int]], seed: int) -> pd.DataFrame:
    """At the posterior median. Scott's bandwidth shrinks with the number, so the mean moves too."""
    point, rows = fit.median()[None], []
    for planets, repeats in sizes:
        population = replace(fit.population, spec=fit.spec.replace(draws=planets))
        parts = population, fit.data.detections, fit.data.selection
        noise_free = FastKdePoisson(*parts).log_likelihood(point)[0]
        for repeat in range(repeats):
            literal = DrawnKdePoisson(*parts, seed + repeat).log_likelihood(point)[0]
            rows.append({"planets": planets, "literal": literal, "noise_free": noise_free})
    return pd.DataFrame(rows)
