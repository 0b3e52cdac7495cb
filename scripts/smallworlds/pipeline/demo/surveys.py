"""A simulated transit survey, written in the layouts of CKS and of Kepler DR25."""

from pathlib import Path

import numpy as np
import pandas as pd

from smallworlds.data.specs import SurveySpec
from smallworlds.data.surveys import detection, star_table
from smallworlds.data.surveys.survey import Detections, Survey, tabulate_selection
from smallworlds.likelihoods.simulate_survey import share_in_window, simulate_survey
from smallworlds.physics import Array
from smallworlds.population.period_radius import SurveyPopulation, overall_shares

MEAN_CHORD = np.pi / 4  # of the central one, for a uniform impact parameter


def _cks_stars(cdpp_ppm: Array, observed_d: float) -> detection.EffectiveStars:
    """Suns under CKS's own efficiency, weighted by R*/a at one day and grouped by their noise."""
    sun = np.ones(len(cdpp_ppm))
    geometry = detection.transit_chance_at_one_day(sun, sun)
    central = star_table.central_signal_to_noise(sun, sun, cdpp_ppm, observed_d)
    ln_sensitivity = np.log(central * np.sqrt(MEAN_CHORD))
    group = np.unique(np.round(ln_sensitivity / 0.05), return_inverse=True)[1]
    weights = np.bincount(group, geometry)
    mean = np.bincount(group, geometry * ln_sensitivity) / weights
    return detection.EffectiveStars(np.exp(mean), weights / len(geometry), 1 / 3)


def write_surveys(
    folder: Path,
    population: SurveyPopulation,
    point: Array,
    surveys: dict[str, SurveySpec],
    rng: np.random.Generator,
) -> dict[str, float]:
    """Searches Sun-like stars of differing noise. Gives the truth's derived numbers."""
    count = surveys["cks"].searched
    cdpp, sun = rng.lognormal(np.log(90), 0.4, count), np.ones(count)
    stars = _cks_stars(cdpp, surveys["dr25"].observed_d)
    geometry = detection.transit_chance_at_one_day(sun, sun)[0]
    selection = tabulate_selection(
        surveys["cks"], count, lambda period, size: period ** (-2 / 3) * stars(period, size), sun
    )
    nothing, error = np.empty(0), np.array([surveys["dr25"].radius_err_frac])
    design = Survey(Detections(nothing, nothing, error, nothing), selection)
    f_star = population.theta(point[None])["f_star"].item()
    per_star = f_star / share_in_window(population, selection, point, rng)

    cks = simulate_survey(population, design, point, per_star, rng).detections
    hosts = pd.Series([f"SIMULATED{i:05d}" for i in range(len(cks.period_d))])
    error = cks.radius_re * cks.radius_err_frac
    listed = {"koi_period": cks.period_d, "gdir_prad": cks.radius_re, "gdir_prad_err1": error}
    weighted = {
        "det_prob": stars(cks.period_d, cks.radius_re) / geometry,
        "weight": cks.weight,
    }
    completeness = star_table.completeness_from_stars(sun, sun, cdpp, surveys["dr25"])
    design = Survey(
        design.detections, tabulate_selection(surveys["dr25"], count, completeness, sun)
    )
    dr25 = simulate_survey(population, design, point, per_star, rng).detections
    tables = {
        "cks_planets.csv": {"id_koicand": hosts + ".01", **listed, "gdir_prad_err2": -error},
        "cks_weights.csv": {"id_koicand": hosts + ".01", **weighted},
        "cks_stars.csv": {"id_starname": hosts, "cks_steff": 5772, "gdir_srad": 1, "giso_smass": 1},
        "dr25_planets.csv": {"koi_period": dr25.period_d, "koi_prad": dr25.radius_re},
        "dr25_stars.csv": {"mass": sun, "radius": sun, "teff": 5772, "rrmscdpp04p5": cdpp},
    }
    for name, columns in tables.items():
        pd.DataFrame(columns).assign(data="simulated").to_csv(folder / name, index=False)
    return {"per_star": per_star, "r_f": overall_shares(population, point[None])[0, 0]}
