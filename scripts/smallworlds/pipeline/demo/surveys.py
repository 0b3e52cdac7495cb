"""A simulated transit survey, written in the layouts of CKS and of Kepler DR25."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from smallworlds.data.surveys import detection
from smallworlds.data.surveys.survey import Survey
from smallworlds.interiors.steam import SteamRadii
from smallworlds.likelihoods.simulate_survey import share_in_window, simulate_survey
from smallworlds.population.population import Population
from smallworlds.quadrature import ln_edges


def write_surveys(
    folder: Path,
    steam: SteamRadii,
    model: dict[str, Any],
    surveys: dict[str, Any],
    truth: dict[str, float],
    rng: np.random.Generator,
) -> tuple[Population, dict[str, float]]:
    """Searches Sun-like stars of differing noise. Also gives the truth's derived numbers."""
    settings = surveys["cks"]
    count = settings["stars_searched"]
    cdpp, sun = rng.lognormal(np.log(90), 0.4, count), np.ones(count)
    stars = detection.stars_from_table(sun, sun, cdpp, surveys["dr25"]["observed_d"])
    geometry = detection.transit_chance_at_one_day(sun, sun)[0]
    ln_period, ln_radius = (
        ln_edges(settings["period_d"], 200),
        np.linspace(-2, 3.5, 401),
    )
    period = np.exp(ln_period)[:, None]
    design = Survey(
        period_d=np.empty(0),
        radius_re=np.empty(0),
        radius_err_frac=np.array([surveys["dr25"]["radius_err_frac"]]),
        stars_searched=count,
        period_window_d=np.array(settings["period_d"]),
        radius_window_re=np.array(settings["radius_re"]),
        b_cut=settings["b_cut"],
        ln_period=ln_period,
        ln_radius=ln_radius,
        completeness_map=period ** (-2 / 3) * stars(period, np.exp(ln_radius)),
        host_heating=np.ones(1),
    )
    population = Population(model, design, steam)
    point = np.array([truth[name] for name in population.names])
    per_star = truth["f_star"] / share_in_window(population, point, rng)

    cks = simulate_survey(population, point, per_star, rng)
    hosts = pd.Series([f"SIMULATED{i:05d}" for i in range(len(cks.period_d))])
    error = cks.radius_re * cks.radius_err_frac
    listed = {"koi_period": cks.period_d, "gdir_prad": cks.radius_re, "gdir_prad_err1": error}
    weighted = {
        "det_prob": stars(cks.period_d, cks.radius_re) / geometry,
        "weight": 1 / cks.completeness(cks.period_d, cks.radius_re),
    }
    everything = Population(model, replace(design, b_cut=surveys["dr25"]["b_cut"]), steam)
    dr25 = simulate_survey(everything, point, per_star, rng)
    tables = {
        "cks_planets.csv": {"id_koicand": hosts + ".01", **listed, "gdir_prad_err2": -error},
        "cks_weights.csv": {"id_koicand": hosts + ".01", **weighted},
        "cks_stars.csv": {"id_starname": hosts, "cks_steff": 5772, "gdir_srad": 1, "giso_smass": 1},
        "dr25_planets.csv": {"koi_period": dr25.period_d, "koi_prad": dr25.radius_re},
        "dr25_stars.csv": {"mass": sun, "radius": sun, "teff": 5772, "rrmscdpp04p5": cdpp},
    }
    for name, columns in tables.items():
        pd.DataFrame(columns).assign(data="simulated").to_csv(folder / name, index=False)
    return population, {"per_star": per_star, "r_f": population.component_shares(point[None])[0, 0]}
