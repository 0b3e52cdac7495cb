"""Readers of the published interior grids. Each gives the valid models as one long table."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from smallworlds.errors import UserError
from smallworlds.interiors.interpolator import Models
from smallworlds.interiors.spec import InteriorSpec
from smallworlds.interiors.steam import CORE_FRACTION, read_aguichine2021
from smallworlds.interpolation import look_up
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
    return Models(*table[["mass", "fraction", "teq", "radius"]].to_numpy(float).T)


def _exoplex(path: Path) -> pd.DataFrame:
    """Rows are masses, columns are fractions and values are g/cm³."""
    table = pd.read_csv(path).melt("mass", var_name="fraction").astype(float)
    return table.assign(radius=radius_from_density_re(table["mass"], table["value"]), teq=0.0)


def _with_condensed(steam: pd.DataFrame, path: Path, settings: InteriorSpec) -> Models:
    """Adds one cool layer of condensed water, on the steam grid's own nodes."""
    grid = _exoplex(path).pivot(index="mass", columns="fraction", values="radius")
    cool = steam[["mass", "fraction"]].drop_duplicates()
    cool = cool[(cool["mass"] <= grid.index.max()) & (cool["fraction"] <= grid.columns.max())]
    axes = (np.log(grid.index.to_numpy()), grid.columns.to_numpy())
    ln_radius = look_up(axes, np.log(grid.to_numpy()), (np.log(cool["mass"]), cool["fraction"]))
    cool = cool.assign(radius=np.exp(ln_radius), teq=settings.condensed_up_to_k)
    steam = steam[steam["fraction"] <= cool["fraction"].max()]
    return _models(pd.concat([cool, steam[steam["teq"] > settings.condensed_up_to_k]]))


def exoplex(files: list[Path], settings: InteriorSpec) -> Models:
    return _models(_exoplex(files[0]))


def aguichine2024(files: list[Path], settings: InteriorSpec) -> Models:
    tracks = _columns(files[0], "host fraction teq mass age_gyr radius")
    steam = _where(tracks, files[0], host=settings.host, age_gyr=settings.age_gyr)
    return _with_condensed(steam, files[1], settings)


def aguichine2021(files: list[Path], settings: InteriorSpec) -> Models:
    cores, fractions, temperatures, masses, radius = read_aguichine2021(files[0])
    nodes = np.meshgrid(fractions, temperatures, masses, indexing="ij")
    steam = pd.DataFrame(np.reshape(nodes, (3, -1)).T, columns=["fraction", "teq", "mass"])
    steam["radius"] = look_up((cores,), radius, (np.array([CORE_FRACTION]),)).ravel()
    return _with_condensed(steam.dropna(), files[1], settings)


def lopez_fortney2014(files: list[Path], settings: InteriorSpec) -> Models:
    table = pd.read_csv(files[0], sep=r"\s+", comment="#")
    table.columns = ["metallicity", "age_gyr", "flux", "mass", "percent", "radius"]
    table = _where(table, files[0], metallicity=settings.metallicity, age_gyr=settings.age_gyr)
    teq = EARTH_TEQ_K * table["flux"] ** 0.25
    return _models(table.assign(teq=teq, fraction=table["percent"] / 100))


def tang2025(files: list[Path], settings: InteriorSpec) -> Models:
    table = _columns(files[0], "metallicity age_gyr teq mass percent boundary radius top error")
    table = _where(
        table, files[0], metallicity=settings.metallicity, age_gyr=settings.age_gyr, error=0
    )
    return _models(table.assign(fraction=table["percent"] / 100))


READERS: dict[str, Callable[[list[Path], InteriorSpec], Models]] = {
    reader.__name__: reader
    for reader in (exoplex, aguichine2024, aguichine2021, lopez_fortney2014, tang2025)
}
