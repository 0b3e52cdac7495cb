"""Everything reported of one sample's hierarchical fits."""

import numpy as np
import pandas as pd
from scipy.special import logsumexp

from smallworlds.inference.density_fit import DensityFit
from smallworlds.papers.stellar_type.density_fits import parameter_rows, tabulated
from smallworlds.papers.stellar_type.quoted import quoted
from smallworlds.quadrature import effective_size, midpoints, normalised_exp

PRIOR_WIDTHS = (0.5, 0.25)
MIN_EFFECTIVE_POINTS = 30


def narrowed_evidence(fit: DensityFit, prefix: str, width: float) -> float:
    """ln Z when the priors on these parameters keep only a share of their range.

    Dispersions keep their low end and means their high end. NaN if too few points remain.
    """
    assert fit.nested
    ln_weight = fit.nested.ln_likelihood + fit.nested.ln_prior_mass
    kept, volume = np.ones(len(ln_weight), dtype=bool), 1.0
    for parameter, values in zip(fit.parameters, fit.nested.points.T, strict=True):
        if parameter.name.startswith(prefix):
            position = parameter.prior.cdf(values)
            kept &= position < width if prefix == "sigma" else position > 1 - width
            volume *= width
    if not kept.any() or effective_size(normalised_exp(ln_weight[kept])) < MIN_EFFECTIVE_POINTS:
        return np.nan
    return float(logsumexp(ln_weight[kept]) - np.log(volume))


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
        for prefix, label in ("sigma", "dispersion"), ("log_mu", "mean"):
            for width in PRIOR_WIDTHS:
                rows[f"ln_z_{label}_{width}"] = {"value": narrowed_evidence(fit, prefix, width)}
        why = fit.why_not_compared
        for quantity, row in rows.items():
            if fit.rejection or (why and quantity.startswith("ln_z")):
                row["note"] = why
        rows["p_value"] = {"value": fit.diagnostics["p_radius"]}
        rows["unexplained_share"] = {"value": fit.diagnostics["unexplained_share"]}
        table.append(tabulated(name, rows, withhold=True))
    by_model = {name.partition("-")[2]: fit for name, fit in fits.items()}
    return pd.concat(table), quoted(by_model, core_models)
