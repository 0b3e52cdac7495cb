"""Everything reported of one sample's pseudo-likelihood fits."""

import warnings

import numpy as np
import pandas as pd
from scipy import stats
from scipy.special import logsumexp

from smallworlds.inference.calibration import MAX_POINTS, Reweighting, grid_nodes, nested_nodes
from smallworlds.inference.density_fit import DensityFit
from smallworlds.inference.intervals import band, interval
from smallworlds.likelihoods.cvm import FastCvm, ModelCdf, draw_ratios
from smallworlds.physics import Array
from smallworlds.population.mixture import cell_probabilities, reported
from smallworlds.seeds import stream

REJECTION_LEVEL = 0.05
QUADRATURE_NODES = {1: (2000,), 2: (300, 100), 3: (40, 40, 40)}
BAND_DRAWS = 2000


def _rejected(fit: DensityFit, draws: int, rng: np.random.Generator) -> Array:
    """Whether the KS and AD tests reject each posterior-predictive sample, as (draws, 2)."""
    sample, p_values = fit.data, []
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "p-value (capped|floored)")
        for point in fit.points(draws):
            mock = draw_ratios(fit.population, sample, point, rng)
            ks = stats.ks_2samp(sample.ratio, mock, method="asymp")
            ad = stats.anderson_ksamp([sample.ratio, mock], variant="continuous")
            p_values.append((ks.pvalue, ad.pvalue))
    return np.less(p_values, REJECTION_LEVEL)


def cdf_bands(fit: DensityFit, rng: np.random.Generator) -> pd.DataFrame:
    """The model CDF, and that of a new sample of the same size."""
    population, sample = fit.population, fit.data
    x = np.linspace(0, max(1.8, np.quantile(sample.ratio, 0.99) + 0.2), 181)
    cdf = (
        cell_probabilities(population, fit.points(BAND_DRAWS))
        @ ModelCdf(population, sample).matrix(x).T
    )
    size = len(sample.ratio)
    replicated = [np.searchsorted(np.sort(rng.random(size)), curve) / size for curve in cdf]
    return pd.concat(
        [band(x, cdf, curve="model"), band(x, np.array(replicated), curve="predictive")]
    )


def parameter_rows(fit: DensityFit) -> dict[str, dict[str, object]]:
    """The MAP is the nested run's point of highest density in the sampled parameters."""
    assert fit.nested
    points, summary = fit.nested.points, fit.summary()
    best = np.argmax(fit.nested.ln_likelihood + fit.parameters.ln_density(points))
    rows: dict[str, dict[str, object]] = {
        name: {**interval(fit.flat(name)), "map": value, "at_bound": summary["at_bound"][name]}
        for name, (value,) in reported(fit.parameters, fit.spec, points[[best]]).items()
    }
    found = fit.diagnostics
    rows["ln_z"] = {
        "value": found["ln_z"],
        "err_lo": found["ln_z_err"],
        "err_hi": found["ln_z_err"],
    }
    return rows


def summarise(
    fits: dict[str, DensityFit], predictive_draws: int, resamples: int, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """One row for each fit and quantity, and each fit's CDF bands."""
    table, curves = [], []
    for name, fit in fits.items():
        sample_name, model = name.split("-")
        population, sample, rng = fit.population, fit.data, stream(seed, name, "summary")
        rows = parameter_rows(fit)
        nodes = nested_nodes(fit, MAX_POINTS)
        weights = Reweighting(population, sample, nodes).calibrated(resamples, rng)
        for quantity, values in reported(fit.parameters, fit.spec, nodes.points).items():
            rows[quantity] |= interval(values, weights, "calibrated_")
        if counts := QUADRATURE_NODES.get(len(fit.parameters)):
            grid, problem = grid_nodes(fit.parameters, *counts), FastCvm(population, sample)
            values = np.concatenate(
                list(map(problem.log_likelihood, np.array_split(grid.points, 50)))
            )
            rows["ln_z_quadrature"] = {"value": logsumexp(values + grid.ln_prior_mass)}
        rejected = _rejected(fit, predictive_draws, rng).mean(axis=0)
        for test, share in zip(("f_KS", "f_AD"), rejected, strict=True):
            error = 100 * np.sqrt(share * (1 - share) / predictive_draws)
            rows[test] = {"value": 100 * share, "err_lo": error, "err_hi": error}
        rows["planets"] = {"value": len(sample)}
        table += [
            {"sample": sample_name, "model": model, "quantity": k, **v} for k, v in rows.items()
        ]
        curves.append(cdf_bands(fit, rng).assign(model=model))
    return pd.DataFrame(table), pd.concat(curves)
