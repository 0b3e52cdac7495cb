"""Injects a known population into the survey and fits it back."""

import logging
from typing import Any

import numpy as np
import pandas as pd

from smallworlds.data.surveys.survey import Survey
from smallworlds.errors import NotConverged
from smallworlds.inference.checkpoint import Checkpoint
from smallworlds.inference.ensemble import sample_ensemble
from smallworlds.inference.survey_fit import build_recipe
from smallworlds.interiors.steam import SteamRadii
from smallworlds.likelihoods.simulate_survey import share_in_window, simulate_survey
from smallworlds.papers.checks.coverage import outcome
from smallworlds.population.population import Population
from smallworlds.seeds import stream

log = logging.getLogger(__name__)


def recover(
    survey: Survey,
    steam: SteamRadii,
    models: list[dict[str, Any]],
    truth: dict[str, float] | None,
    datasets: list[int],
    sampler: dict[str, Any],
    seed: int,
    checkpoint: Checkpoint,
) -> pd.DataFrame:
    """Each recipe's f* is judged against what that recipe says it counts.

    With no `truth`, each data set draws its own from the prior. Only then must a correct
    posterior cover exactly: at one truth, the prior's limits can make it cover too often.
    """
    true, case = Population(models[0], survey, steam), "one truth" if truth else "from the prior"
    finished = checkpoint.restore() or []
    for dataset in datasets[len(finished) :]:
        rng, rows = stream(seed, case, dataset), []
        known = truth or {name: rng.uniform(*ends) for name, ends in models[0]["priors"].items()}
        point = np.array([known[name] for name in true.names])
        per_star = known["f_star"] / share_in_window(true, point, rng)
        simulated = simulate_survey(true, point, per_star, rng)
        for model in models:
            recipe = build_recipe(Population(model | {"engine": "fast"}, simulated, steam))
            labels = {"dataset": dataset, "case": case, "method": model["recipe"]}
            try:
                fit = sample_ensemble(recipe.log_likelihood, model["priors"], sampler, rng)
            except NotConverged:
                log.warning("data set %d did not converge, and is counted as such", dataset)
                rows += [{**labels, "quantity": name, "truth": known[name]} for name in true.names]
                continue
            wanted = known | ({"f_star": per_star} if model["recipe"] == "published" else {})
            for name in true.names:
                found = outcome(fit.flat(name), np.ones(fit.draws[name].size), wanted[name])
                rows.append({**labels, "quantity": name, **found})
        finished.append(pd.DataFrame(rows))
        checkpoint.save_if_due(finished)
        log.info("data set %d is fitted", dataset)
    return pd.concat(finished)
