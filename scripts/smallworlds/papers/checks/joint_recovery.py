"""Injects a known joint population into both selections, and tests the limits that come back."""

import logging
from collections.abc import Mapping

import numpy as np
import pandas as pd

from smallworlds.data.catalogs.planets import from_frame
from smallworlds.data.surveys.survey import Survey
from smallworlds.errors import NotConverged
from smallworlds.inference import elpd
from smallworlds.inference.joint_fit import fit_joint
from smallworlds.inference.limits import LARGEST_RE, limits
from smallworlds.inference.specs import Emcee
from smallworlds.interiors.interior import Interior
from smallworlds.likelihoods.joint import weighed_sample
from smallworlds.likelihoods.simulate_masses import simulate_masses
from smallworlds.likelihoods.simulate_survey import simulate_survey
from smallworlds.population.joint import heated_orbits, joint_population
from smallworlds.population.joint_spec import JointModel
from smallworlds.seeds import stream

log = logging.getLogger(__name__)

TARGETS_OVER_KEPT = 1.15  # so that about as many pass the cuts as really do


def recover(
    survey: Survey,
    catalog: pd.DataFrame,
    interiors: Mapping[str, Interior],
    models: dict[str, JointModel],
    case: str,
    truth: dict[str, float],
    dataset: int,
    sampler: Emcee,
    seed: int,
) -> pd.DataFrame:
    """`models` are full and steam_only. The true shares are counted in drawn planets."""
    rng, model = stream(seed, "joint", case, dataset), models["full"]
    population = joint_population(model, interiors, heated_orbits(survey))
    point = np.array([truth[name] for name in population.parameters.names])
    planets = population.draw(point, 100_000, rng)
    counted = survey.selection.in_window(planets.period_d, planets.radius_re)
    _, water, gas, none = np.bincount(
        planets.kind[counted & (planets.radius_re < LARGEST_RE)], minlength=4
    )
    row: dict[str, object] = {"truth": case, "dataset": dataset}
    row |= {
        "hydrogen_share": 100 * gas / (water + gas + none),
        "steam_share": 100 * water / (water + gas + none),
    }
    detected = simulate_survey(population, survey, point, truth["f_star"] / counted.mean(), rng)
    like = weighed_sample(catalog, model, interiors["rock"])
    weighed = from_frame(
        simulate_masses(population, like, point, int(TARGETS_OVER_KEPT * len(like)), rng)
    )
    row |= dict.fromkeys(["hydrogen_share_min", "steam_share_max", "steam_only_elpd"], np.nan)
    try:
        fits = {
            name: fit_joint(
                detected, weighed, interiors, f"{name} {case} {dataset}", spec, sampler, seed
            )
            for name, spec in models.items()
        }
    except NotConverged:
        log.warning("a fit did not converge, and is counted as such")
        return pd.DataFrame([row | {"note": "not converged"}])
    scores = elpd.compare(fits, dict.fromkeys(fits))
    row |= limits(fits["full"], fits["steam_only"], scores)._asdict()
    return pd.DataFrame([row | {"steam_only_elpd": scores["loo_difference"].iloc[1]}])
