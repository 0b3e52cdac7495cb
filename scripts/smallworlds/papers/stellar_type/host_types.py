"""How far the core fractions around FGK and M hosts differ."""

import numpy as np
import pandas as pd
from scipy import stats

from smallworlds.data.sample import Sample
from smallworlds.inference.calibration import Reweighting, rocky_nodes
from smallworlds.inference.intervals import separation_sigma
from smallworlds.interiors.interior import Interior
from smallworlds.papers.rejection import says_rejected
from smallworlds.papers.stellar_type.quoted import compare_hosts
from smallworlds.population.mixture import density_population, places_of
from smallworlds.population.specs import DensityModel
from smallworlds.seeds import stream


def rocky_reweighting(planets: pd.DataFrame, model: DensityModel, rock: Interior) -> Reweighting:
    """One rocky log-normal by direct quadrature."""
    sample = Sample.from_table(planets)
    population = density_population(model, {"rock": rock}, places_of(sample))
    return Reweighting(population, sample, rocky_nodes(population.parameters))


def permutation_p(
    fgk: pd.DataFrame,
    m: pd.DataFrame,
    model: DensityModel,
    rock: Interior,
    shuffles: int,
    rng: np.random.Generator,
) -> float:
    """Two-sided. Under the null, both groups share the pooled masses and errors."""
    pooled = rocky_reweighting(
        pd.concat([fgk.assign(system="FGK " + fgk["system"]), m]), model, rock
    )
    return pooled.permutation_p(pooled.sample.position < len(fgk), shuffles, rng)


def significances(
    fgk: pd.Series, m: pd.Series, p_value: float, rejected: list[str]
) -> dict[str, object]:
    """Of the difference between two core fractions, each with its plain and calibrated errors.

    If a sample's fit is `rejected`, only the paper's formula stays, to be compared with the paper.
    """
    sound = {
        "significance_calibrated": separation_sigma(fgk, m, "calibrated_"),
        "permutation_p": p_value,
        "permutation_sigma": stats.norm.isf(p_value / 2),
    }
    return {
        "significance": separation_sigma(fgk, m),
        **(dict.fromkeys(sound, np.nan) if rejected else sound),
        "rejected_cvm_fits": " and ".join(rejected),
    }


def compare(
    quoted: dict[str, pd.DataFrame],
    summaries: dict[str, pd.DataFrame],
    samples: dict[str, pd.DataFrame],
    rock: Interior,
    reference: str,
    model_name: str,
    model: DensityModel,
    permutations: int,
    seed: int,
) -> pd.DataFrame:
    """The `reference` sample of FGK hosts against each of the others.

    The comparison to quote comes first. The rest, our reading of the paper, ignores the cuts.
    """
    core = {
        name: rows[(rows["model"] == model_name) & (rows["quantity"] == "mu_R")].iloc[0]
        for name, rows in summaries.items()
    }
    fgk, rows = samples[reference], []
    for name in [name for name in samples if name != reference]:
        rng = stream(seed, name, "hosts")
        found = significances(
            core[reference],
            core[name],
            permutation_p(fgk, samples[name], model, rock, permutations, rng),
            [key for key in (reference, name) if says_rejected(core[key]["note"])],
        )
        rows.append(
            {
                "sample": name,
                "difference": core[reference]["value"] - core[name]["value"],
                **found,
                "ks_p": stats.ks_2samp(fgk["rho_ratio"], samples[name]["rho_ratio"]).pvalue,
            }
        )
    return compare_hosts(quoted, reference).merge(pd.DataFrame(rows), on="sample")
