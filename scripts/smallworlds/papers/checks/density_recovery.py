"""Draws a parent population, applies a sample's real cuts, and fits the core fraction back."""

import numpy as np
import pandas as pd

from smallworlds.data.catalogs.cuts import select
from smallworlds.data.catalogs.planets import from_frame
from smallworlds.data.sample import Sample
from smallworlds.data.specs import Cuts
from smallworlds.errors import NotConverged
from smallworlds.inference.specs import Dynesty
from smallworlds.interiors.densities import with_densities
from smallworlds.interiors.interior import Interior
from smallworlds.likelihoods.simulate_catalog import simulate_catalog
from smallworlds.papers.checks.coverage import outcome
from smallworlds.papers.checks.quick_fits import quick_fits
from smallworlds.papers.stellar_type.host_types import rocky_reweighting
from smallworlds.papers.stellar_type.quoted import likeliest
from smallworlds.population.specs import DensityModel
from smallworlds.population.truths import MixtureTruth
from smallworlds.seeds import stream
from smallworlds.spec import require

PARENTS_PER_PLANET = 8
MAX_TRIES = 200


def selected_planets(
    like: pd.DataFrame,
    count: int,
    truth: MixtureTruth,
    model: DensityModel,
    interiors: dict[str, Interior],
    cuts: Cuts,
    rng: np.random.Generator,
) -> pd.DataFrame:
    """The first `count` planets of a parent population that pass the reader and the cuts."""
    kept: list[pd.DataFrame] = []
    while sum(map(len, kept)) < count:
        require(len(kept) < MAX_TRIES, "The cuts keep almost none of the simulated planets.")
        parents = simulate_catalog(like, truth, model, interiors, PARENTS_PER_PLANET * count, rng)
        parents["name"] = f"{len(kept)} " + parents["name"]
        kept.append(select(from_frame(parents), cuts.replace(without=[])).kept)
    return with_densities(pd.concat(kept)[:count], interiors["rock"])


def recover(
    planets: pd.DataFrame,
    interiors: dict[str, Interior],
    case: str,
    cuts: Cuts,
    rocky: DensityModel,
    models: list[DensityModel],
    truth: MixtureTruth,
    datasets: int,
    resamples: int,
    sampler: Dynesty,
    seed: int,
) -> pd.DataFrame:
    """By our reading of the paper, with its errors calibrated, and with the cuts modelled.

    `models` are those that a run quotes from, the fullest last. A core fraction that a run would
    withhold still counts here, so that the coverage cannot gain from that.
    """
    rows, true = [], 100 * truth.core_fraction
    for dataset in range(datasets):
        rng = stream(seed, case, dataset)
        table = selected_planets(planets, len(planets), truth, models[-1], interiors, cuts, rng)
        reweighting = rocky_reweighting(table, rocky, interiors["rock"])
        nodes = 100 * 10 ** reweighting.nodes.points[:, 0]
        found = {
            "published": outcome(nodes, reweighting.plain(), true),
            "calibrated": outcome(nodes, reweighting.calibrated(resamples, rng), true),
        }
        try:
            sample = Sample.from_table(table, cuts.max_radius_re)
            fit = likeliest(quick_fits(sample, models, interiors, sampler, rng))
            draws, withheld = fit.flat("mu_R"), bool(fit.summary()["note"]["mu_R"])
            found["selection"] = outcome(draws, np.ones(len(draws)), true) | {"withheld": withheld}
        except NotConverged:
            found["selection"] = {"truth": true}
        labels = {"dataset": dataset, "case": case, "quantity": "mu_R"}
        rows += [labels | {"method": method} | values for method, values in found.items()]
    return pd.DataFrame(rows)
