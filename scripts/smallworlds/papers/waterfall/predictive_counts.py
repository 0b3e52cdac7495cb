"""Posterior-predictive checks of the detected planets' periods and radii."""

import numpy as np
import pandas as pd

from smallworlds.inference.fit import CHECK_DRAWS
from smallworlds.inference.intervals import band
from smallworlds.inference.survey_fit import SurveyFit
from smallworlds.likelihoods.of_survey import survey_likelihood
from smallworlds.quadrature import midpoints
from smallworlds.seeds import stream


def check_counts(fits: list[SurveyFit]) -> pd.DataFrame:
    """The very replicates that judged each fit."""
    parts = []
    for fit in fits:
        likelihood, rng = (
            survey_likelihood(fit.population, fit.data),
            stream(fit.seed, fit.name, "checks"),
        )
        for axis, found in likelihood.replicate(fit.points(CHECK_DRAWS), rng).items():
            labels = {"model": fit.name, "recipe": fit.spec.recipe, "axis": axis}
            x, counts = np.exp(midpoints(found.ln_edges)), found.replicated
            parts.append(band(x, counts, **labels, observed=found.observed, p_value=found.p_value))
    return pd.concat(parts)
