"""Expected log predictive densities, by WAIC and by ArviZ's PSIS-LOO."""

import warnings
from collections.abc import Mapping

import numpy as np
import pandas as pd

from smallworlds.inference.fit import Fit
from smallworlds.physics import Array

STEADY_RANGE = 1.0


def _ln_mean_exp(terms: Array) -> Array:
    top = terms.max(axis=0)
    return top + np.log(np.exp(terms - top).mean(axis=0))


def compare(fits: Mapping[str, Fit], groups: Mapping[str, object]) -> pd.DataFrame:
    """Each fit against the first of its group, term by term. One with no group is only scored.

    For each term, lppd = ln⟨L⟩ over the posterior, and WAIC = lppd - Var(ln L).
    """
    rows, references = [], dict[object, tuple[str, dict]]()
    with warnings.catch_warnings(action="ignore"):  # their substance is in the last two columns
        from arviz_stats.base import array_stats

        for name, fit in fits.items():
            assert fit.pointwise is not None
            pointwise = fit.pointwise.astype(float)
            efficiency = min(fit.diagnostics["effective_samples"] / len(pointwise), 1)
            lppd, variance = _ln_mean_exp(pointwise), pointwise.var(axis=0)
            # Weights that all lie within a factor of e have no tail to smooth.
            loo, varies = -_ln_mean_exp(-pointwise), np.ptp(pointwise, axis=0) > STEADY_RANGE
            pareto_k = np.zeros(len(loo))
            if varies.any():
                found = array_stats.loo(pointwise[None, :, varies], 0, 1, r_eff=efficiency)
                loo[varies], pareto_k[varies] = found[:2]
            scores = {"waic": lppd - variance, "loo": loo}
            compared = name in groups
            reference, baseline = "", scores
            if compared:
                reference, baseline = references.setdefault(groups[name], (name, scores))
            row = {"model": name, "reference": reference, "rejected": bool(fit.rejection)}
            for kind, score in scores.items():
                gaps = score - baseline[kind]
                gaps = gaps if compared else gaps * np.nan
                row |= {
                    f"elpd_{kind}": score.sum(),
                    f"{kind}_err": np.sqrt(len(score) * score.var()),
                    f"p_{kind}": lppd.sum() - score.sum(),
                    f"{kind}_difference": gaps.sum(),
                    f"{kind}_difference_err": np.sqrt(len(gaps) * gaps.var()),
                }
            row["cells_pareto_k_high"] = np.sum(pareto_k > 0.7)
            row["cells_variance_high"] = np.sum(variance > 0.4)
            rows.append(row)
    return pd.DataFrame(rows)
