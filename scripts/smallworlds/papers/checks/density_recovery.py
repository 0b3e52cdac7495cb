"""Injects a known core fraction into a sample's planets and fits it back."""

from typing import Any

import pandas as pd

from smallworlds.inference.calibration import Reweighting, rocky_nodes
from smallworlds.interiors.interpolator import Interior
from smallworlds.likelihoods.mixture import Mixture
from smallworlds.likelihoods.sample import Sample, with_densities
from smallworlds.likelihoods.simulate_sample import simulate_rocky
from smallworlds.papers.checks.coverage import outcome
from smallworlds.seeds import stream


def recover(
    planets: pd.DataFrame,
    rock: Interior,
    label: str,
    model: dict[str, Any],
    truth: dict[str, float],
    datasets: int,
    resamples: int,
    seed: int,
) -> pd.DataFrame:
    """Once with independent planets, and once with one composition for each system."""
    mixture = Mixture(model, {"rock": rock})
    nodes, limits = rocky_nodes(mixture), model["compositions"]["rock"]["fraction"]
    core, rows = mixture.derived(nodes.points)["mu_R"], []
    for shared, case in {False: f"{label}, independent", True: f"{label}, by system"}.items():
        for dataset in range(datasets):
            rng = stream(seed, case, dataset)
            simulated = with_densities(
                simulate_rocky(planets, rock, truth, limits, rng, shared), rock
            )
            reweighting = Reweighting(mixture, Sample.from_table(simulated), nodes)
            methods = {
                "published": reweighting.plain(),
                "calibrated": reweighting.calibrated(resamples, rng),
            }
            for method, weights in methods.items():
                labels = {"dataset": dataset, "case": case, "method": method, "quantity": "mu_R"}
                rows.append(labels | outcome(core, weights, 100 * truth["mu_R"]))
    return pd.DataFrame(rows)
