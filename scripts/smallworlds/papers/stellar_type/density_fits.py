"""Everything reported of one sample's pseudo-likelihood fits."""

import numpy as np
import pandas as pd
from scipy.special import logsumexp

from smallworlds.inference.calibration import MAX_POINTS, Reweighting, grid_nodes, nested_nodes
from smallworlds.inference.density_fit import DensityFit
from smallworlds.inference.intervals import band, interval
from smallworlds.likelihoods.cvm import FastCvm, ModelCdf
from smallworlds.population.mixture import reported
from smallworlds.seeds import stream

QUADRATURE_NODES = {1: (2000,), 2: (300, 100), 3: (40, 40, 40)}
BAND_DRAWS = 2000
MIN_SYSTEMS = 3

Row = dict[str, object]


def cdf_bands(fit: DensityFit, rng: np.random.Generator) -> pd.DataFrame:
    """The model CDF, and that of a new sample of the same size."""
    population, sample = fit.population, fit.data
    widest = 3.2 + 2 * np.median(sample.ratio)  # one absurd planet must not coarsen the curve
    x = np.linspace(0, np.clip(np.quantile(sample.ratio, 0.99) + 0.2, 1.8, widest), 181)
    model = ModelCdf(population, sample)
    cdf = model.cell_probabilities(fit.points(BAND_DRAWS)) @ model.matrix(x).T
    size = len(sample.ratio)
    replicated = [np.searchsorted(np.sort(rng.random(size)), curve) / size for curve in cdf]
    return pd.concat(
        [band(x, cdf, curve="model"), band(x, np.array(replicated), curve="predictive")]
    )


def parameter_rows(fit: DensityFit) -> dict[str, Row]:
    """The MAP is the nested run's point of highest density in the sampled parameters."""
    assert fit.nested
    points, summary = fit.nested.points, fit.summary(withheld=True).drop(columns="unit")
    best = np.argmax(fit.nested.ln_likelihood + fit.parameters.ln_density(points))
    rows: dict[str, Row] = {
        name: {**summary.loc[name], "map": value}
        for name, (value,) in reported(fit.parameters, fit.spec, points[[best]]).items()
    }
    ln_z, error = fit.diagnostics["ln_z"], fit.diagnostics["ln_z_err"]
    rows["ln_z"] = {"value": ln_z, "err_lo": error, "err_hi": error, "note": fit.rejection}
    return rows


def tabulated(name: str, rows: dict[str, Row], withhold: bool) -> pd.DataFrame:
    """With `withhold`, a row whose note says why it must not be quoted loses its numbers."""
    sample, model = name.split("-")
    table = pd.DataFrame(
        {"sample": sample, "model": model, "quantity": quantity, **row}
        for quantity, row in rows.items()
    ).drop(columns="data", errors="ignore")
    if withhold:
        table.loc[table["note"].fillna("") != "", table.select_dtypes("number").columns] = np.nan
    return table


def _rejected_shares(fit: DensityFit, draws: int, rng: np.random.Generator) -> list[float]:
    """Those of the samples that judged the fit, unless another number of them is asked for."""
    if fit.diagnostics.get("predictive_samples") == draws:
        return [fit.diagnostics[f"rejected_by_{test}"] for test in ("ks", "ad")]
    return FastCvm(fit.population, fit.data).rejected_shares(fit.points(draws), rng)


def _summarise(
    fit: DensityFit, draws: int, resamples: int, rng: np.random.Generator
) -> dict[str, Row]:
    population, sample, rows = fit.population, fit.data, parameter_rows(fit)
    nodes = nested_nodes(fit, MAX_POINTS)
    weights = Reweighting(population, sample, nodes).calibrated(resamples, rng)
    for quantity, values in reported(fit.parameters, fit.spec, nodes.points).items():
        calibrated = interval(values, weights, "calibrated_")
        few = sample.systems < MIN_SYSTEMS  # resampling so few tells nothing
        rows[quantity] |= dict.fromkeys(calibrated, np.nan) if few else calibrated
    if counts := QUADRATURE_NODES.get(len(fit.parameters)):
        grid, problem = grid_nodes(fit.parameters, *counts), FastCvm(population, sample)
        values = np.concatenate([*map(problem.log_likelihood, np.array_split(grid.points, 50))])
        rows["ln_z_quadrature"] = {"value": logsumexp(values + grid.ln_prior_mass)}
    if fit.rejection:
        rows = {name: row | {"note": fit.rejection} for name, row in rows.items()}
    for test, share in zip(("f_KS", "f_AD"), _rejected_shares(fit, draws, rng), strict=True):
        error = 100 * np.sqrt(share * (1 - share) / draws)
        rows[test] = {"value": 100 * share, "err_lo": error, "err_hi": error}
    return rows | {"planets": {"value": len(sample)}}


def summarise(
    fits: dict[str, DensityFit], predictive_draws: int, resamples: int, withhold: bool, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """One row for each fit and quantity, and each fit's CDF bands.

    Only a reproduction keeps the numbers of a failed fit, to set them beside the paper's.
    """
    tables, curves = [], []
    for name, fit in fits.items():
        rng = stream(seed, name, "summary")
        tables.append(tabulated(name, _summarise(fit, predictive_draws, resamples, rng), withhold))
        curves.append(cdf_bands(fit, rng).assign(model=name.partition("-")[2]))
    return pd.concat(tables), pd.concat(curves)
