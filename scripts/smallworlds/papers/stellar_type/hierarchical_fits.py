"""Everything reported of one sample's hierarchical fits."""

from contextlib import suppress

import numpy as np
import pandas as pd
from scipy.special import logsumexp

from smallworlds.errors import NotConverged
from smallworlds.inference.density_fit import DensityFit
from smallworlds.inference.importance import sample_importance
from smallworlds.likelihoods.likelihood import Likelihood
from smallworlds.papers.stellar_type.density_fits import parameter_rows, tabulated
from smallworlds.papers.stellar_type.quoted import quoted
from smallworlds.population.priors import Parameter, Parameters, Uniform
from smallworlds.quadrature import effective_size, midpoints, normalised_exp
from smallworlds.seeds import stream

PRIOR_WIDTHS = (0.5, 0.25)
MIN_EFFECTIVE_POINTS = 300
MOST_PLANETS_SAMPLED_ANEW = 100


def narrowed_evidence(
    fit: DensityFit, prefix: str, width: float, likelihood: Likelihood | None = None
) -> float:
    """ln Z when the priors on these parameters keep only a share of their range.

    Dispersions keep their low end and means their high end. If too few of the fit's points remain,
    the `likelihood` is sampled anew, and without one the result is NaN.
    """
    assert fit.nested
    ln_weight = fit.nested.ln_likelihood + fit.nested.ln_prior_mass
    kept, levels = np.ones(len(ln_weight), dtype=bool), []
    for parameter, values in zip(fit.parameters, fit.nested.points.T, strict=True):
        level = Uniform(0, 1)
        if parameter.name.startswith(prefix):
            level = Uniform(0, width) if prefix == "sigma" else Uniform(1 - width, 1)
            kept &= np.abs(level.cdf(parameter.prior.cdf(values)) - 0.5) < 0.5
        levels.append(Parameter(parameter.name, "", level))
    if kept.any() and effective_size(normalised_exp(ln_weight[kept])) >= MIN_EFFECTIVE_POINTS:
        volume = np.prod([x.prior.high - x.prior.low for x in levels])
        return float(logsumexp(ln_weight[kept]) - np.log(volume))
    if likelihood:
        with suppress(NotConverged):
            return sample_importance(
                lambda cube: likelihood.log_likelihood(fit.parameters.from_unit(cube)),
                Parameters(levels),
                stream(fit.seed, fit.name, prefix, width),
                MIN_EFFECTIVE_POINTS,
            ).diagnostics["ln_z"]
    return np.nan


def summarise(fits: dict[str, DensityFit], core_models: list[str]) -> tuple[pd.DataFrame, ...]:
    """Each fit's quantities, and what to quote."""
    table = []
    for name, fit in fits.items():
        rows = parameter_rows(fit)
        for parameter in fit.parameters:
            if parameter.name.startswith("slope"):
                prior = parameter.prior.quantile(midpoints(np.linspace(0, 1, 2001)))
                ratio = fit.flat(parameter.name).std() / prior.std()
                rows[f"{parameter.name}_width_over_prior"] = {"value": ratio}
        likelihood = None if len(fit.data) > MOST_PLANETS_SAMPLED_ANEW else fit.likelihood()
        for prefix, label in ("sigma", "dispersion"), ("log_mu", "mean"):
            for width in PRIOR_WIDTHS:
                value = narrowed_evidence(fit, prefix, width, likelihood)
                rows[f"ln_z_{label}_{width}"] = {"value": value}
        why = fit.why_not_compared
        for quantity, row in rows.items():
            if fit.rejection or (why and quantity.startswith("ln_z")):
                row["note"] = why
        rows["p_value"] = {"value": fit.diagnostics["p_radius"]}
        rows["unexplained_share"] = {"value": fit.diagnostics["unexplained_share"]}
        table.append(tabulated(name, rows, withhold=True))
    by_model = {name.partition("-")[2]: fit for name, fit in fits.items()}
    return pd.concat(table), quoted(by_model, core_models)
