"""Readers of the published interior grids. Each gives its models as one long table."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from smallworlds.errors import UserError
from smallworlds.interiors import water
from smallworlds.interiors.interior import Interior
from smallworlds.interiors.interpolator import Models
from smallworlds.interiors.spec import InteriorSpec
from smallworlds.physics import EARTH_TEQ_K, radius_from_density_re


def _columns(path: Path, names: str) -> pd.DataFrame:
    columns = names.split()
    return pd.read_csv(path, sep=r"\s+", comment="#", names=columns, usecols=range(len(columns)))


def _where(table: pd.DataFrame, path: Path, **wanted: Any) -> pd.DataFrame:
    for column, value in wanted.items():
        if not (table[column] == value).any():
            held = ", ".join(map(str, sorted(table[column].unique())[:20]))
            raise UserError(f"{path.name} has no models with {column} = {value}; it has {held}.")
        table = table[table[column] == value]
    return table


def _models(table: pd.DataFrame) -> Models:
    continued = table["continued"].to_numpy(bool) if "continued" in table else np.zeros(1, bool)
    mass, fraction, teq, radius = table[["mass", "fraction", "teq", "radius"]].to_numpy(float).T
    return Models(mass, fraction, teq, radius, continued)


def _water(steam: pd.DataFrame, path: Path, settings: InteriorSpec, rock: Interior) -> Models:
    assert settings.condensed_up_to_k
    densities = pd.read_csv(path, index_col="mass")
    return _models(water.with_condensed(steam, densities, rock, settings.condensed_up_to_k))


def exoplex(files: list[Path]) -> Models:
    """Rows are masses, columns are fractions and values are g/cm³."""
    table = pd.read_csv(files[0]).melt("mass", var_name="fraction").astype(float)
    radius = radius_from_density_re(table["mass"], table["value"])
    return _models(table.assign(radius=radius, teq=0.0))


def aguichine2024(files: list[Path], settings: InteriorSpec, rock: Interior) -> Models:
    tracks = _columns(files[0], "host fraction teq mass age_gyr radius").assign(continued=False)
    tracks = _where(tracks, files[0], host=settings.host, age_gyr=settings.age_gyr)
    steam = water.carried(tracks, water.steam_2021(files[2]), rock)
    return _water(steam, files[1], settings, rock)


def aguichine2021(files: list[Path], settings: InteriorSpec, rock: Interior) -> Models:
    return _water(water.steam_2021(files[0]), files[1], settings, rock)


def lopez_fortney2014(files: list[Path], settings: InteriorSpec, rock: Interior) -> Models:
    table = pd.read_csv(files[0], sep=r"\s+", comment="#")
    table.columns = ["metallicity", "age_gyr", "flux", "mass", "percent", "radius"]
    table = _where(table, files[0], metallicity=settings.metallicity, age_gyr=settings.age_gyr)
    teq = EARTH_TEQ_K * table["flux"] ** 0.25
    return _models(table.assign(teq=teq, fraction=table["percent"] / 100))


def tang2025(files: list[Path], settings: InteriorSpec, rock: Interior) -> Models:
    table = _columns(files[0], "metallicity age_gyr teq mass percent boundary radius top error")
    table = _where(table, files[0], metallicity=settings.metallicity, age_gyr=settings.age_gyr)
    radius = table["radius"].where(table["error"] == 0)
    return _models(table.assign(fraction=table["percent"] / 100, radius=radius))


VOLATILE_READERS: dict[str, Callable[[list[Path], InteriorSpec, Interior], Models]] = {
    reader.__name__: reader
    for reader in (aguichine2024, aguichine2021, lopez_fortney2014, tang2025)
}
