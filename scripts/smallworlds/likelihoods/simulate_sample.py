"""Measurements of rocky planets whose core fractions follow a known log-normal."""

import numpy as np
import pandas as pd
from scipy.stats import truncnorm

from smallworlds.interiors.interior import Interior
from smallworlds.population.truths import RockyTruth


def simulate_rocky(
    design: pd.DataFrame,
    rock: Interior,
    truth: RockyTruth,
    limits: tuple[float, float],
    rng: np.random.Generator,
    shared: bool = False,
) -> pd.DataFrame:
    """Keeps each planet's mass and relative errors. `shared` gives a system one composition.

    Noise goes on mass and radius, as in real data, not on density as the fits assume.
    """
    centre, sigma = np.log10(truth.core_fraction), truth.sigma_R
    low, high = (np.log10(limits) - centre) / sigma
    core = 10 ** truncnorm.rvs(low, high, centre, sigma, size=len(design), random_state=rng)
    if shared:
        core = core[pd.factorize(design["system"])[0]]
    mass = design["mass_me"].to_numpy()
    radius = rock.radius_re(mass, core, np.zeros(1))
    radius_err = radius * design["radius_err_re"] / design["radius_re"]
    return design.assign(
        mass_me=np.abs(rng.normal(mass, design["mass_err_me"])),
        radius_re=rng.normal(radius, radius_err),
        radius_err_re=radius_err,
    )
