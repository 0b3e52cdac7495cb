"""Posterior-predictive checks of the detected planets' periods and radii."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import xlogy

from smallworlds.inference.intervals import band
from smallworlds.inference.survey_fit import SurveyFit
from smallworlds.likelihoods.of_survey import survey_likelihood
from smallworlds.physics import Array
from smallworlds.quadrature import midpoints
from smallworlds.seeds import stream

DRAWS = 1000


def _deviance(counts: Array, expected: Array) -> Array:
    return 2 * (xlogy(counts, counts / (expected + 1e-30)) - counts + expected).sum(axis=-1)


def check_counts(fits: dict[str, SurveyFit], seed: int) -> pd.DataFrame:
    """`p_value` is the share of replicated surveys that fit the model worse than the real one."""
    parts = []
    for name, fit in fits.items():
        population = replace(fit.population, spec=fit.spec.replace(engine="fast"))
        recipe = survey_likelihood(population, fit.data)
        bins = fit.spec.cells
        batches = [recipe.expected_counts(x) for x in np.array_split(fit.points(DRAWS), 50)]
        grid, rng = np.concatenate(batches), stream(seed, name, "predictive")
        for axis, summed, edges in (
            ("period", -1, recipe.period_edges),
            ("radius", -2, recipe.radius_edges),
        ):
            expected = grid.sum(axis=summed).reshape(DRAWS, bins, -1).sum(axis=2)
            observed = recipe.counts.sum(axis=summed).reshape(bins, -1).sum(axis=1)
            replicated = rng.poisson(expected)
            p_value = np.mean(_deviance(replicated, expected) >= _deviance(observed, expected))
            x = np.exp(midpoints(np.linspace(edges[0], edges[-1], bins + 1)))
            parts.append(
                band(x, replicated, model=name, axis=axis, observed=observed, p_value=p_value)
            )
    return pd.concat(parts)
