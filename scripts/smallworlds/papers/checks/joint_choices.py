"""How well the joint fit predicts its data, and how its conclusions follow our choices."""

import numpy as np
import pandas as pd

from smallworlds.inference.fit import CHECK_DRAWS
from smallworlds.inference.joint_fit import JointFit
from smallworlds.likelihoods.valley import valley_depths
from smallworlds.papers.joint.headlines import headlines
from smallworlds.papers.joint.summaries import comparison
from smallworlds.papers.waterfall.predictive_counts import replicated_counts
from smallworlds.seeds import stream


def predictive(fit: JointFit) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The very replicates that judged the fit, and each measured mass as a predicted quantile."""
    likelihood, points = fit.likelihood(), fit.points(CHECK_DRAWS)
    rng = stream(fit.seed, fit.name, "checks")
    counts = replicated_counts(likelihood.radii, points, rng)
    observed, depths = valley_depths(likelihood.radii, points, rng)
    valley = {
        "axis": "valley",
        "x": depths,
        "observed": observed,
        "p_value": fit.diagnostics["p_valley"],
    }
    quantiles = likelihood.masses.quantiles(points)[np.argsort(fit.sample.position)]
    masses = fit.sample.table().assign(quantile=quantiles, p_value=fit.diagnostics["p_mass"])
    return pd.concat([counts, pd.DataFrame(valley)]), masses


def vary(fits: dict[str, JointFit], rivals: dict[str, str]) -> pd.DataFrame:
    """One row for each case. `rivals` names its fit without H/He."""
    rows = []
    for case, rival in rivals.items():
        pair = {"full": fits.pop(case), "steam_only": fits.pop(rival)}
        scores = comparison(pair)
        found = headlines(pair, scores).set_index("id").rename(lambda name: name.replace(".", "_"))
        errors = ((found["err_lo"] + found["err_hi"]) / 2).add_suffix("_err")
        checks = scores.iloc[0].filter(regex="^(p_(period|radius|valley|mass)|rejected|mean_ln.*)$")
        rows.append({"model": case, **found["value"], **errors, **checks})
    return pd.DataFrame(rows).reindex(
        columns=[*dict.fromkeys([*rows[0], "m_ln_mass", "m_ln_mass_err"])]
    )
