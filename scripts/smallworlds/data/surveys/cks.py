"""The California-Kepler Survey of Fulton & Petigura 2018."""

import logging
from pathlib import Path

import numpy as np
import pandas as pd

from smallworlds.data.specs import SurveySpec
from smallworlds.data.surveys import detection, plausibility
from smallworlds.data.surveys.survey import Survey, assemble_survey

log = logging.getLogger(__name__)


def build_cks(
    planets: Path, stars: Path, weights: Path, settings: SurveySpec
) -> tuple[Survey, pd.DataFrame, pd.DataFrame]:
    """The survey, its cuts and its tidy planet table.

    The searched stars are not public, so completeness is recovered from the published
    detection probability of each planet.
    """
    listed, hosts, weighted = (
        pd.read_csv(path, skipinitialspace=True) for path in (planets, stars, weights)
    )
    joined = weighted.merge(listed, on="id_koicand", validate="one_to_one")
    errors = (joined["gdir_prad_err1"] - joined["gdir_prad_err2"]) / 2
    table = pd.DataFrame(
        {
            "name": joined["id_koicand"],
            "system": joined["id_koicand"].str.partition(".")[0],
            "period_d": joined["koi_period"],
            "radius_re": joined["gdir_prad"],
            "radius_err_re": errors,
            "radius_err_frac": errors / joined["gdir_prad"],
            "detection_probability": joined["det_prob"],
            "weight": joined["weight"],
        }
    )
    known = table[["period_d", "radius_re", "detection_probability"]].to_numpy().T
    detected = detection.fit_effective_stars(*known)
    half = detection.fit_effective_stars(*known[:, ::2])
    held_out = np.std(half(*known[:2, 1::2]) - known[2, 1::2])
    log.info("detection: period exponent %.3f, held-out rms %.4f", detected.exponent, held_out)

    hosts = hosts[hosts["id_starname"].isin(table["system"]) & (hosts["giso_smass"] > 0)]
    radius, mass, teff = hosts[["gdir_srad", "giso_smass", "cks_steff"]].to_numpy().T
    geometry = np.median(detection.transit_chance_at_one_day(radius, mass))
    log.info("median R*/a at one day: %.3f", geometry)
    survey, cuts = assemble_survey(
        table,
        settings,
        settings.searched,
        lambda period, size: geometry * period ** (-2 / 3) * detected(period, size),
        detection.host_heating(radius, mass, teff),
        planets,
    )
    plausibility.require_enough_stars(survey, weights, "Correct surveys.cks.stars_searched.")
    cuts.loc[-1] = ["not in the weighted sample", len(listed) - len(table)]
    return survey, cuts.sort_index(), table[survey.selection.in_window(*known[:2])]
