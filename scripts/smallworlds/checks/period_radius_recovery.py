"""Injects a known population into the survey and fits it back under each recipe."""

import logging
from typing import Any

import numpy as np
import pandas as pd

from smallworlds.checks.coverage import outcome
from smallworlds.interiors.steam import SteamRadii
from smallworlds.period_radius.fit import build_recipe
from smallworlds.period_radius.population import Population
from smallworlds.period_radius.simulate import share_in_window, simulate_survey
from smallworlds.sampling.checkpoint import Checkpoint
from smallworlds.sampling.ensemble import sample_ensemble
from smallworlds.sampling.seeds import stream
from smallworlds.surveys.survey import Survey

log = logging.getLogger(__name__)


def recover(
    survey: Survey,
    steam: SteamRadii,
    models: list[dict[str, Any]],
    truth: dict[str, float],
    datasets: list[int],
    sampler: dict[str, Any],
    seed: int,
    checkpoint: Checkpoint,
) -> pd.DataFrame:
    """Each recipe's f* is judged against what that recipe says it counts."""
    true = Population(models[0], survey, steam)
    point = np.array([truth[name] for name in true.names])
    per_star = truth["f_star"] / share_in_window(true, point, stream(seed, "window"))
    finished = checkpoint.restore() or []
    for dataset in datasets[len(finished) :]:
        rng, rows = stream(seed, "recovery", dataset), []
        simulated = simulate_survey(true, point, per_star, rng)
        for model in models:
            recipe = build_recipe(Population(model | {"engine": "fast"}, simulated, steam))
            fit = sample_ensemble(recipe.log_likelihood, model["priors"], sampler, rng)
            wanted = truth | ({"f_star": per_star} if model["recipe"] == "published" else {})
            for name in true.names:
                found = outcome(fit.flat(name), np.ones(fit.draws[name].size), wanted[name])
                labels = {
                    "dataset": dataset,
                    "case": "",
                    "method": model["recipe"],
                    "quantity": name,
                }
                rows.append(labels | found)
        finished.append(pd.DataFrame(rows))
        checkpoint.save_if_due(finished)
        log.info("data set %d is fitted", dataset)
    return pd.concat(finished)
