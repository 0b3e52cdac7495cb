"""What observers would weigh if the joint population were true, and they picked by radius."""

import numpy as np
import pandas as pd

from smallworlds.data.sample import Sample
from smallworlds.physics import M_DWARF_BELOW_K, Array
from smallworlds.population.joint import JointPopulation

CANDIDATES = 60  # for each target


def simulate_masses(
    population: JointPopulation, like: Sample, point: Array, count: int, rng: np.random.Generator
) -> pd.DataFrame:
    """A catalogue before any cut. Each target takes the host, the temperature and the errors of a
    planet of `like`, and is the candidate whose measured radius is nearest to that planet's.
    """
    twins = like.table().iloc[rng.integers(len(like), size=count)].reset_index(drop=True)
    places = twins["teq_k"], twins["teff_k"] < M_DWARF_BELOW_K
    teq_k, m_dwarf = (np.repeat(x.to_numpy(), CANDIDATES) for x in places)
    drawn = population.draw_at(point, teq_k, m_dwarf, rng)
    wanted_re, error_re = twins[["radius_re", "radius_err_re"]].to_numpy().T[..., None]
    radius_re = drawn.radius_re.reshape(count, -1)
    radius_re *= rng.lognormal(0, error_re / wanted_re, radius_re.shape)
    picked = np.arange(count), np.nanargmin(np.abs(radius_re - wanted_re), axis=1)
    catalog = twins.drop(columns=["rho_ratio", "rho_ratio_err"]).assign(
        name=[f"SIMULATED {number} b" for number in range(count)],
        mass_me=rng.normal(drawn.mass_me.reshape(count, -1)[picked], twins["mass_err_me"]),
        radius_re=radius_re[picked],
        radius_err_re=radius_re[picked] * (error_re / wanted_re)[:, 0],
    )
    return catalog[catalog["mass_me"] > 0]
