"""How far the core fractions around FGK and M hosts differ."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from smallworlds.inference.calibration import Reweighting, rocky_nodes
from smallworlds.inference.intervals import separation_sigma
from smallworlds.interiors.interpolator import Interior
from smallworlds.likelihoods.mixture import Mixture
from smallworlds.likelihoods.sample import Sample
from smallworlds.seeds import stream


def permutation_p(
    fgk: pd.DataFrame, m: pd.DataFrame, mixture: Mixture, shuffles: int, rng: np.random.Generator
) -> float:
    """Two-sided. Under the null, both groups share the pooled masses and errors."""
    pooled = pd.concat([fgk.assign(system="FGK " + fgk["system"]), m])
    sample = Sample.from_table(pooled)
    reweighting = Reweighting(mixture, sample, rocky_nodes(mixture))
    return reweighting.permutation_p(sample.position < len(fgk), shuffles, rng)


def compare(
    summaries: dict[str, pd.DataFrame],
    samples: dict[str, pd.DataFrame],
    rock: Interior,
    reference: str,
    model: dict[str, Any],
    permutations: int,
    seed: int,
) -> pd.DataFrame:
    """The `reference` sample of FGK hosts against each of the others."""
    core = {
        name: rows[(rows["model"] == "rock") & (rows["quantity"] == "mu_R")].iloc[0]
        for name, rows in summaries.items()
    }
    mixture, fgk, rows = Mixture(model, {"rock": rock}), samples[reference], []
    for name in [name for name in samples if name != reference]:
        p_value = permutation_p(
            fgk, samples[name], mixture, permutations, stream(seed, name, "hosts")
        )
        rows.append(
            {
                "sample": name,
                "difference": core[reference]["value"] - core[name]["value"],
                "significance": separation_sigma(core[reference], core[name]),
                "significance_calibrated": separation_sigma(
                    core[reference], core[name], "calibrated_"
                ),
                "permutation_p": p_value,
                "permutation_sigma": stats.norm.isf(p_value / 2),
                "ks_p": stats.ks_2samp(fgk["rho_ratio"], samples[name]["rho_ratio"]).pvalue,
            }
        )
    return pd.DataFrame(rows)
