"""Everything reported of one sample's hierarchical fits."""

import numpy as np
import pandas as pd
from scipy.special import logsumexp

from smallworlds.inference.posterior import Posterior
from smallworlds.interiors.interpolator import Interior
from smallworlds.likelihoods.mass_radius import Hierarchical
from smallworlds.likelihoods.mixture import Mixture
from smallworlds.likelihoods.sample import Sample
from smallworlds.papers.stellar_type.density_fits import parameter_rows
from smallworlds.quadrature import normalised_exp

PRIOR_WIDTHS = (0.5, 0.25)
MIN_EFFECTIVE_POINTS = 30
CLASS_DRAWS = 500


def narrowed_evidence(fit: Posterior, prefix: str, width: float) -> float:
    """ln Z when the priors on these parameters keep only a share of their range.

    Dispersions keep their low end and means their high end. NaN if too few points remain.
    """
    dead = fit.groups["nested_samples"]
    ln_weight = dead["ln_likelihood"] + dead["ln_prior_mass"]
    kept, volume = np.ones(len(ln_weight), dtype=bool), 1.0
    for name, (low, high) in fit.meta["priors"].items():
        if name.startswith(prefix):
            position = (dead[name] - low) / (high - low)
            kept &= position < width if prefix == "sigma" else position > 1 - width
            volume *= width
    if not kept.any() or 1 / np.sum(normalised_exp(ln_weight[kept]) ** 2) < MIN_EFFECTIVE_POINTS:
        return np.nan
    return float(logsumexp(ln_weight[kept]) - np.log(volume))


def summarise(
    fits: dict[str, Posterior], planets: pd.DataFrame, interiors: dict[str, Interior]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """One row for each fit and quantity, and each planet's class under the fullest model."""
    table, mixtures = (
        [],
        {name: Mixture(fit.meta["model"], interiors) for name, fit in fits.items()},
    )
    for name, fit in fits.items():
        sample_name, model = name.split("-")
        rows = parameter_rows(fit, mixtures[name])
        for parameter, (low, high) in fit.meta["priors"].items():
            if parameter.startswith("slope"):
                width = fit.flat(parameter).std() / ((high - low) / np.sqrt(12))
                rows[f"{parameter}_width_over_prior"] = {"value": width}
        for prefix, label in ("sigma", "dispersion"), ("log_mu", "mean"):
            for width in PRIOR_WIDTHS:
                rows[f"ln_z_{label}_{width}"] = {"value": narrowed_evidence(fit, prefix, width)}
        table += [
            {"sample": sample_name, "model": model, "quantity": k, **v} for k, v in rows.items()
        ]

    fullest = max(fits, key=lambda name: len(mixtures[name].names))
    mixture, sample = mixtures[fullest], Sample.from_table(planets)
    chances = Hierarchical(mixture, sample).class_probabilities(fits[fullest].thinned(CLASS_DRAWS))
    classes = planets[["name", "mass_me", "mass_err_me", "radius_re", "radius_err_re", "teq_k"]]
    for name, chance in zip(mixture.names, chances[np.argsort(sample.position)].T, strict=True):
        classes = classes.assign(**{f"p_{name}": chance})
    return pd.DataFrame(table), classes
