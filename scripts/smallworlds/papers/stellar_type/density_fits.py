"""Everything reported of one sample's pseudo-likelihood fits."""

import warnings

import numpy as np
import pandas as pd
from scipy import stats
from scipy.special import logsumexp

from smallworlds.inference.calibration import MAX_POINTS, Reweighting, grid_nodes, nested_nodes
from smallworlds.inference.intervals import band, interval, pressed_bound
from smallworlds.inference.posterior import Posterior
from smallworlds.interiors.interpolator import Interior
from smallworlds.likelihoods.cvm import FastCvm, ModelCdf
from smallworlds.likelihoods.mixture import Mixture
from smallworlds.likelihoods.sample import Sample
from smallworlds.physics import Array
from smallworlds.seeds import stream

REJECTION_LEVEL = 0.05
QUADRATURE_NODES = {1: (2000,), 2: (300, 100), 3: (40, 40, 40)}
BAND_DRAWS = 2000


def _rejected(mixture: Mixture, sample: Sample, points: Array, rng: np.random.Generator) -> Array:
    """Whether the KS and AD tests reject each posterior-predictive sample, as (points, 2)."""
    p_values = []
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "p-value (capped|floored)")
        for point in points:
            mock = mixture.draw(point, sample, mixture.model["draws"], rng)
            ks = stats.ks_2samp(sample.ratio, mock, method="asymp")
            ad = stats.anderson_ksamp([sample.ratio, mock], variant="continuous")
            p_values.append((ks.pvalue, ad.pvalue))
    return np.less(p_values, REJECTION_LEVEL)


def _curves(
    fit: Posterior, mixture: Mixture, sample: Sample, rng: np.random.Generator
) -> pd.DataFrame:
    """The model CDF, and that of a new sample of the same size."""
    x = np.linspace(0, max(1.8, np.quantile(sample.ratio, 0.99) + 0.2), 181)
    cdf = mixture.cell_weights(fit.thinned(BAND_DRAWS)) @ ModelCdf(mixture, sample).matrix(x).T
    size = len(sample.ratio)
    replicated = [np.searchsorted(np.sort(rng.random(size)), curve) / size for curve in cdf]
    return pd.concat(
        [band(x, cdf, curve="model"), band(x, np.array(replicated), curve="predictive")]
    )


def parameter_rows(fit: Posterior, mixture: Mixture) -> dict[str, dict[str, object]]:
    """The priors are flat in the sampled parameters, so the MAP is the likeliest point."""
    nodes = nested_nodes(fit)
    best = mixture.derived(nodes.points[[fit.groups["nested_samples"]["ln_likelihood"].argmax()]])
    rows: dict[str, dict[str, object]] = {}
    for name, (value,) in best.items():
        bound = pressed_bound(fit, f"log_{name}") or pressed_bound(fit, name)
        rows[name] = {**interval(fit.flat(name)), "map": value, "at_bound": bound}
    found = fit.meta["diagnostics"]
    rows["ln_z"] = {
        "value": found["ln_z"],
        "err_lo": found["ln_z_err"],
        "err_hi": found["ln_z_err"],
    }
    return rows


def summarise(
    fits: dict[str, Posterior],
    planets: pd.DataFrame,
    interiors: dict[str, Interior],
    predictive_draws: int,
    resamples: int,
    seed: int,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """One row for each fit and quantity, and each fit's CDF bands."""
    sample, table, curves = Sample.from_table(planets), [], []
    for name, fit in fits.items():
        sample_name, model = name.split("-")
        mixture, rng = Mixture(fit.meta["model"], interiors), stream(seed, name, "summary")
        rows = parameter_rows(fit, mixture)
        nodes = nested_nodes(fit, MAX_POINTS)
        weights = Reweighting(mixture, sample, nodes).calibrated(resamples, rng)
        for quantity, values in mixture.derived(nodes.points).items():
            rows[quantity] |= interval(values, weights, "calibrated_")
        if counts := QUADRATURE_NODES.get(len(mixture.priors)):
            grid, problem = grid_nodes(mixture, *counts), FastCvm(mixture, sample)
            values = np.concatenate(
                list(map(problem.log_likelihood, np.array_split(grid.points, 50)))
            )
            rows["ln_z_quadrature"] = {"value": logsumexp(values + grid.ln_prior_mass)}
        rejected = _rejected(mixture, sample, fit.thinned(predictive_draws), rng).mean(axis=0)
        for test, share in zip(("f_KS", "f_AD"), rejected, strict=True):
            error = 100 * np.sqrt(share * (1 - share) / predictive_draws)
            rows[test] = {"value": 100 * share, "err_lo": error, "err_hi": error}
        rows["planets"] = {"value": len(planets)}
        table += [
            {"sample": sample_name, "model": model, "quantity": k, **v} for k, v in rows.items()
        ]
        curves.append(_curves(fit, mixture, sample, rng).assign(model=model))
    return pd.DataFrame(table), pd.concat(curves)
