"""Posterior-predictive checks of the detected planets' periods and radii."""

import numpy as np
import pandas as pd

from smallworlds.inference.fit import CHECK_DRAWS
from smallworlds.inference.intervals import band
from smallworlds.inference.survey_fit import SurveyFit
from smallworlds.likelihoods.counts import CountsLikelihood
from smallworlds.likelihoods.of_survey import survey_likelihood
from smallworlds.physics import Array
from smallworlds.quadrature import midpoints
from smallworlds.seeds import stream


def replicated_counts(
    likelihood: CountsLikelihood, points: Array, rng: np.random.Generator
) -> pd.DataFrame:
    return pd.concat(
        band(np.exp(midpoints(edges)), counts, axis=axis, observed=observed, p_value=p_value)
        for axis, (edges, observed, counts, p_value) in likelihood.replicate(points, rng).items()
    )


def check_counts(fits: list[SurveyFit]) -> pd.DataFrame:
    """The very replicates that judged each fit."""
    parts = []
    for fit in fits:
        likelihood = survey_likelihood(fit.population, fit.data)
        rng = stream(fit.seed, fit.name, "checks")
        counts = replicated_counts(likelihood, fit.points(CHECK_DRAWS), rng)
        parts.append(counts.assign(model=fit.name, recipe=fit.spec.recipe))
    return pd.concat(parts)
