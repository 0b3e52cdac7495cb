"""All that the joint analysis's figures and tables need from its fits."""

import warnings

import numpy as np
import pandas as pd

from smallworlds.inference import elpd
from smallworlds.inference.joint_fit import JointFit
from smallworlds.inference.limits import DECISIVE_ERRORS
from smallworlds.papers.joint.headlines import headlines
from smallworlds.papers.joint.rates import bands, in_boxes
from smallworlds.papers.waterfall.parameters import convergence
from smallworlds.population.joint_spec import parameters_of

SHOWN_PLANETS = 6000


def comparison(fits: dict[str, JointFit]) -> pd.DataFrame:
    """Each fit's ELPD against that of the first, its checks and its chain's diagnostics."""
    scores = elpd.compare(fits, dict.fromkeys(fits))
    return scores.merge(convergence(fits).drop(columns="rejected"), on="model")


def _needs_steam(fits: dict[str, JointFit], scores: pd.DataFrame) -> bool:
    dry = scores[[("water" not in fits[name].spec.compositions) for name in scores["model"]]]
    lost = dry["loo_difference"] < -DECISIVE_ERRORS * dry["loo_difference_err"]
    return bool(len(lost) and lost.all())


def summarise(fits: dict[str, JointFit]) -> tuple[pd.DataFrame | str, ...]:
    """The last is what the figures must say of the fit."""
    full = fits["full"]
    scores = comparison({"full": full} | fits)
    found = headlines(fits, scores)
    summaries = {name: fit.summary() for name, fit in fits.items()}
    if not full.rejection and not _needs_steam(fits, scores):
        words = {"limit": "", "note": "The data do not need steam worlds, so the prior sets it"}
        for key, value in {**words, **dict.fromkeys(["value", "err_lo", "err_hi"], np.nan)}.items():
            summaries["full"].loc[parameters_of("water"), key] = value
    parameters = pd.concat(summaries, names=["model"])
    with warnings.catch_warnings(action="ignore"):  # the figure says if it is rejected
        planets = full.draw(SHOWN_PLANETS, full.seed)
    return (
        found,
        parameters.drop(columns=["unit", "data"], errors="ignore").reset_index(),
        scores,
        in_boxes(full, needs_hydrogen=found.set_index("id")["value"]["hydrogen_share_min"] > 0),
        bands(full),
        planets,
        full.rejection and f"{full.rejection}. Do not quote it.",
    )
