"""A catalogue of measured planets from a known parent population, before any cut."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from smallworlds.interiors.interior import Interior
from smallworlds.physics import M_DWARF_BELOW_K
from smallworlds.population.mixture import density_population
from smallworlds.population.places import KnownPlanets
from smallworlds.population.specs import DensityModel
from smallworlds.population.truths import MixtureTruth


def simulate_catalog(
    like: pd.DataFrame,
    truth: MixtureTruth,
    model: DensityModel,
    interiors: Mapping[str, Interior],
    count: int,
    rng: np.random.Generator,
) -> pd.DataFrame:
    """`model` is a hierarchical mixture of log-normals, which gives the ranges of the fractions.

    Masses are log-normal. Each planet takes its host, its temperature, its mass error and its
    relative radius error from one of the planets `like`, so light planets are measured worst.
    """
    mass_me = truth.median_mass_me * rng.lognormal(0, truth.sigma_ln_mass, count)
    twins = like.iloc[rng.integers(len(like), size=count)].reset_index(drop=True)
    teq_k = like["teq_k"].dropna().to_numpy() if like["teq_k"].notna().any() else np.zeros(1)
    places = KnownPlanets(mass_me, 1e-9 * mass_me, teq_k, like["teff_k"].median() < M_DWARF_BELOW_K)
    population = density_population(model, interiors, places)
    point = np.array([truth.parameters()[name] for name in population.parameters.names])
    planets = population.draw(point, count, rng)
    fraction = twins["radius_err_re"] / twins["radius_re"]
    radius_re = planets.radius_re * rng.normal(1, fraction)
    table = pd.DataFrame(
        {
            "name": [f"SIMULATED {number} b" for number in range(count)],
            "mass_me": rng.normal(planets.mass_me, twins["mass_err_me"]),
            "mass_err_me": twins["mass_err_me"],
            "radius_re": radius_re,
            "radius_err_re": fraction * radius_re,
            "teq_k": np.where(planets.teq_k > 0, planets.teq_k, np.nan),
            "teff_k": like["teff_k"].median(),
        }
    )
    # The parent has no unexplained planets; that kind only marks masses beyond every model.
    return table[(table["mass_me"] > 0) & (planets.kind < len(population.components))]
