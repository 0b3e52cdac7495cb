"""The water grids: steam, its continuation in temperature, and condensed water below it."""

from pathlib import Path

import numpy as np
import pandas as pd

from smallworlds.interiors.interior import Interior
from smallworlds.interiors.steam import CORE_FRACTION, read_aguichine2021
from smallworlds.interpolation import look_up
from smallworlds.physics import Array, radius_from_density_re

_AXES = ["fraction", "teq", "mass"]


def to_heaviest(ln_radius: Array, ln_mass: Array) -> Array:
    """Carries each curve (last axis) past its last valid model as a power law in mass."""
    ln_radius, steps = ln_radius.copy(), np.diff(ln_mass)
    for k in range(2, len(ln_mass)):
        slope = (ln_radius[..., k - 1] - ln_radius[..., k - 2]) / steps[k - 2]
        onward = ln_radius[..., k - 1] + slope * steps[k - 1]
        ln_radius[..., k] = np.where(np.isnan(ln_radius[..., k]), onward, ln_radius[..., k])
    return ln_radius


def steam_2021(path: Path) -> pd.DataFrame:
    """Aguichine et al. 2021 at Earth's core fraction.

    A flagged model at low mass has no radius. Some curves also stop a step or two short of the
    heaviest mass, where they are smooth, and those are continued.
    """
    cores, fractions, temperatures, masses, radius = read_aguichine2021(path)
    nodes = np.meshgrid(fractions, temperatures, masses, indexing="ij")
    steam = pd.DataFrame(np.reshape(nodes, (3, -1)).T, columns=_AXES)
    published = look_up((cores,), radius, (np.array([CORE_FRACTION]),))[0]
    radius = np.exp(to_heaviest(np.log(published), np.log(masses)))
    continued = np.isnan(published) & np.isfinite(radius)
    return steam.assign(radius=radius.ravel(), continued=continued.ravel())


def carried(tracks: pd.DataFrame, steam: pd.DataFrame, rock: Interior) -> pd.DataFrame:
    """The tracks, carried to the temperatures that only the 2021 `steam` grid reaches.

        h(T) = h(T_edge) h_2021(T) / h_2021(T_edge),   h = R - R_rock(m)

    The water layer's thickness h scales as in that grid, at its nearest mass and fraction (it
    starts at 10%). Where that grid has no valid model, neither has this one.
    """
    nodes = {name: np.unique(steam[name]) for name in _AXES}
    radius = steam.sort_values(_AXES)["radius"].to_numpy().reshape(*map(len, nodes.values()))
    axes = nodes["fraction"], nodes["teq"], np.log(nodes["mass"])

    def dry(mass: Array) -> Array:
        return rock.radius_re(mass, np.array(CORE_FRACTION), np.zeros(1))

    thickness, parts = radius - dry(nodes["mass"]), [tracks]
    for teq in nodes["teq"]:
        edge_k = np.clip(teq, tracks["teq"].min(), tracks["teq"].max())
        if edge_k != teq:
            edge = tracks[tracks["teq"] == edge_k]
            mass, fraction = edge["mass"].to_numpy(), edge["fraction"].to_numpy()
            there, here = (
                look_up(axes, thickness, (fraction, np.array(t), np.log(mass)), "nearest")
                for t in (teq, edge_k)
            )
            swollen = dry(mass) + (edge["radius"] - dry(mass)) * there / here
            parts.append(edge.assign(teq=teq, radius=swollen, continued=True))
    return pd.concat(parts)


def with_condensed(
    steam: pd.DataFrame, densities: pd.DataFrame, rock: Interior, up_to_k: float
) -> pd.DataFrame:
    """Adds one cool layer of condensed water, on the steam grid's own nodes.

    `densities` is ExoPlex's table of mass by water fraction. Its rock has a core fraction of 0.29,
    so its densities count relative to its own dry end. Above its masses that ratio is held.
    """
    fractions, ln_density = densities.columns.to_numpy(float), np.log(densities.to_numpy())
    slope = (ln_density[:, 1] - ln_density[:, 0]) / (fractions[1] - fractions[0])
    ln_ratio = ln_density - (ln_density[:, 0] - slope * fractions[0])[:, None]
    steam = steam[steam["fraction"] <= fractions[-1]]
    cool = steam[["mass", "fraction"]].drop_duplicates()
    mass, fraction = cool.to_numpy().T
    axes = np.log(densities.index.to_numpy()), fractions
    ratio = np.exp(look_up(axes, ln_ratio, (np.log(mass), fraction)))
    cool = cool.assign(
        teq=up_to_k,
        radius=radius_from_density_re(mass, ratio * rock.reference_density_gcc(mass)),
        continued=mass > densities.index.max(),
    )
    return pd.concat([cool, steam[steam["teq"] > up_to_k]])
