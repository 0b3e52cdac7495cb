"""Posterior-predictive checks of the detected planets' periods and radii."""

import numpy as np
import pandas as pd
from scipy.special import xlogy

from smallworlds.data.surveys.survey import Survey
from smallworlds.inference.intervals import band
from smallworlds.inference.posterior import Posterior
from smallworlds.inference.survey_fit import build_recipe
from smallworlds.interiors.steam import SteamRadii
from smallworlds.physics import Array
from smallworlds.population.population import Population
from smallworlds.quadrature import midpoints
from smallworlds.seeds import stream

DRAWS = 1000


def _deviance(counts: Array, expected: Array) -> Array:
    return 2 * (xlogy(counts, counts / (expected + 1e-30)) - counts + expected).sum(axis=-1)


def check_counts(
    fits: dict[str, Posterior], survey: Survey, steam: SteamRadii, seed: int
) -> pd.DataFrame:
    """`p_value` is the share of replicated surveys that fit the model worse than the real one."""
    parts = []
    for name, fit in fits.items():
        recipe = build_recipe(Population(fit.meta["model"] | {"engine": "fast"}, survey, steam))
        bins = fit.meta["model"]["cells"]
        batches = [recipe.expected_counts(x) for x in np.array_split(fit.thinned(DRAWS), 50)]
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
