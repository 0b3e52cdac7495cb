"""Expected log predictive densities, by WAIC and by PSIS-LOO, from ArviZ."""

import warnings
from collections.abc import Mapping

import numpy as np
import pandas as pd

from smallworlds.inference.fit import Fit


def compare(fits: Mapping[str, Fit], groups: Mapping[str, object]) -> pd.DataFrame:
    """Each fit against the first of its group, term by term. One with no group is only scored."""
    rows, references = [], dict[object, tuple[str, dict]]()
    with warnings.catch_warnings(action="ignore"):  # their substance is in the last two columns
        import arviz

        for name, fit in fits.items():
            assert fit.pointwise is not None
            pointwise = fit.pointwise[None].astype(float)
            data = arviz.from_dict(log_likelihood={"counts": pointwise})
            efficiency = min(fit.diagnostics["effective_samples"] / pointwise.shape[1], 1)
            loo = arviz.loo(data, pointwise=True, reff=efficiency)
            waic, steady = arviz.waic(data, pointwise=True), pointwise[0].mean(axis=0)
            # Pareto smoothing gives NaN for a cell whose term never changes, which is then exact.
            terms = np.where(np.isnan(loo["loo_i"]), steady, loo["loo_i"])
            scores = {"waic": waic["waic_i"].to_numpy(), "loo": terms}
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
                    f"p_{kind}": waic["elpd_waic"] + waic["p_waic"] - score.sum(),
                    f"{kind}_difference": gaps.sum(),
                    f"{kind}_difference_err": np.sqrt(len(gaps) * gaps.var()),
                }
            variance = pointwise[0].var(axis=0)
            # A cell whose term is all but constant has no tail to fit, and needs none.
            row["cells_pareto_k_high"] = np.sum(
                (loo["pareto_k"].to_numpy() > 0.7) & (variance > 1e-3)
            )
            row["cells_variance_high"] = np.sum(variance > 0.4)
            rows.append(row)
    return pd.DataFrame(rows)
