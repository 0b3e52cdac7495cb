"""Injects a known core fraction into a sample's planets and fits it back."""

import pandas as pd

from smallworlds.interiors.densities import with_densities
from smallworlds.interiors.interior import Interior
from smallworlds.likelihoods.simulate_sample import simulate_rocky
from smallworlds.papers.checks.coverage import outcome
from smallworlds.papers.stellar_type.host_types import rocky_reweighting
from smallworlds.population.specs import DensityModel
from smallworlds.population.truths import RockyTruth
from smallworlds.seeds import stream


def recover(
    planets: pd.DataFrame,
    rock: Interior,
    label: str,
    model: DensityModel,
    truth: RockyTruth,
    datasets: int,
    resamples: int,
    seed: int,
) -> pd.DataFrame:
    """Once with independent planets, and once with one composition for each system."""
    limits, rows = model.ranges["rock"].fraction, []
    for shared, case in {False: f"{label}, independent", True: f"{label}, by system"}.items():
        for dataset in range(datasets):
            rng = stream(seed, case, dataset)
            simulated = with_densities(
                simulate_rocky(planets, rock, truth, limits, rng, shared), rock
            )
            reweighting = rocky_reweighting(simulated, model, rock)
            core = 100 * 10 ** reweighting.nodes.points[:, 0]
            methods = {
                "published": reweighting.plain(),
                "calibrated": reweighting.calibrated(resamples, rng),
            }
            for method, weights in methods.items():
                labels = {"dataset": dataset, "case": case, "method": method, "quantity": "mu_R"}
                rows.append(labels | outcome(core, weights, 100 * truth.core_fraction))
    return pd.DataFrame(rows)
