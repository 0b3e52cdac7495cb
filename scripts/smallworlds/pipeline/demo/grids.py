"""Simple analytic interior models, written in the layouts of the published grids."""

import itertools
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from smallworlds.physics import EARTH_TEQ_K, Array, density_gcc, rocky_radius_re

MARK = "SIMULATED DATA: analytic stand-ins for the smallworlds demo"
MASSES = np.geomspace(0.2, 20, 12)
ENVELOPE_PERCENT = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 20]


def _product(*axes: Any) -> Array:
    return np.array(list(itertools.product(*axes))).astype(float).T


def _steam_coefficients(water: Array, teq_k: Array) -> list[Array]:
    """a, b, d and c of log R = a log M + exp(-d (log M + c)) + b."""
    heat, ones = (teq_k - 400) / 900, np.ones_like(water)
    return [0.27 - 0.06 * water, 0.3 * water**0.6 * (1 + 0.1 * heat), 2.5 * ones, 1.4 - 0.3 * heat]


def _steam_radius(mass: Array, water: Array, teq_k: Array) -> Array:
    a, b, d, c = _steam_coefficients(water, teq_k)
    return 10 ** (a * np.log10(mass) + np.exp(-d * (np.log10(mass) + c)) + b)


def _condensed_radius(mass: Array, water: Array) -> Array:
    return rocky_radius_re(mass) * (1 + 0.5 * water)


def _gas_radius(mass: Array, percent: Array, teq_k: Array) -> Array:
    return rocky_radius_re(mass) + 0.9 * percent**0.45 * mass**-0.2 * (teq_k / 500) ** 0.2


def _exoplex(path: Path, fractions: Array, radius: Array, masses: Array) -> None:
    table = pd.DataFrame(density_gcc(masses[:, None], radius), masses, fractions)
    table.to_csv(path, index_label="mass")


def write_grids(folder: Path) -> None:
    def write(name: str, columns: list[Array]) -> None:
        np.savetxt(folder / name, np.transpose(np.broadcast_arrays(*columns)), "%.8g", header=MARK)

    masses, fractions = np.geomspace(0.05, 10, 30), np.linspace(0.001, 0.95, 30)
    rock = rocky_radius_re(masses[:, None]) * (1 - 0.22 * (fractions - 0.32))
    _exoplex(folder / "exoplex_rocky.csv", fractions, rock, masses)
    _exoplex(
        folder / "exoplex_water.csv",
        fractions,
        _condensed_radius(masses[:, None], fractions),
        masses,
    )
    write("zeng2019_earthlike.txt", [MASSES, rocky_radius_re(MASSES)])
    for teq_k in (300, 500, 700, 1000):
        write(
            f"zeng2019_water50_{teq_k}K.txt",
            [MASSES, _condensed_radius(MASSES, np.array(0.45 + teq_k / 6000))],
        )

    curves, zero = ([0.3, 0.4], np.arange(1, 11) / 10, np.arange(400, 1301, 100)), np.zeros(1)
    core, water, teq = _product(*curves)
    write("aguichine2021_fits.dat", [core, water, teq, *_steam_coefficients(water, teq)])
    core, water, teq, mass = _product(*curves, MASSES)
    radius = _steam_radius(mass, water, teq)
    write("aguichine2021_grid.dat", [core, water, teq, zero, mass, zero, radius, zero, mass < 0.25])

    water, teq, mass = _product([0.001, 0.01, 0.1, 0.3, 0.6, 0.9], [500, 600, 700], MASSES)
    tracks = pd.DataFrame({"#ST": "M", "WMF": water, "T_eq": teq, "M_p": mass, "Age": 5.0})
    tracks = tracks.assign(R_p=_steam_radius(mass, water, teq))
    tracks = pd.concat([tracks, tracks.assign(**{"#ST": "G", "R_p": 1.01 * tracks["R_p"]})])
    tracks.to_csv(folder / "aguichine2024_evolution.dat", sep=" ", index=False)

    flux, mass, percent = _product([0.1, 10, 1000], np.geomspace(1, 20, 8), ENVELOPE_PERCENT)
    teq = EARTH_TEQ_K * flux**0.25
    radius, one = _gas_radius(mass, percent, teq), np.ones_like(mass)
    header = "metallicity_solar age_Gyr F_inc_oplus Mass_oplus f_env_pc R_oplus"
    rows = np.transpose([one, 10 * one, flux, mass, percent, radius])
    np.savetxt(folder / "lopez_fortney2014.dat", rows, header=f"# {MARK}\n{header}", comments="")
    write("tang2025.dat", [one, 10 * one, teq, mass, percent, radius, 1.03 * radius, radius, zero])
