"""Planets of the Genesis formation library, with the water that their collisions gave them.

Written from a description of the file's layout, and tested only on constructed histories.
"""

from pathlib import Path

import h5py
import numpy as np
import pandas as pd

from smallworlds.errors import UserError
from smallworlds.physics import YEAR_D

ICY_WATER_FRACTION = 0.5


def _run_planets(run: h5py.Group, snowline_au: float) -> list[tuple[float, float, float]]:
    snapshots = pd.DataFrame({k: run["snapshots"][k][()] for k in ("t", "id", "mass", "sma")})
    bodies = snapshots.sort_values("t", kind="stable").groupby("id")
    first, last = bodies.first(), bodies.last()
    mass = first["mass"].to_dict()
    water = (first["mass"] * ICY_WATER_FRACTION * (first["sma"] > snowline_au)).to_dict()
    collisions = run["collisions"]
    order = np.argsort(collisions["collision_time"][()], kind="stable")
    survivors, absorbed = (collisions[k][()][order] for k in ("particle_i", "particle_j"))
    for survivor, other in zip(survivors, absorbed, strict=True):
        mass[survivor] += mass.pop(other)
        water[survivor] += water.pop(other)
    ids = [np.ravel(planet["id"][()])[-1] for planet in run["planets"].values()]
    return [(mass[i], YEAR_D * last["sma"][i] ** 1.5, water[i] / mass[i]) for i in ids]


def read_genesis(library: Path, sets: list[str], snowline_au: float) -> pd.DataFrame:
    """A body that starts beyond the snowline is half water, and mergers average by mass."""
    try:
        with h5py.File(library) as file:
            runs = [run for name in sets for run in file[name].values()]
            planets = [planet for run in runs for planet in _run_planets(run, snowline_au)]
    except (OSError, KeyError) as error:
        raise UserError(f"{library} is not laid out as a Genesis library: {error}") from error
    return pd.DataFrame(planets, columns=["mass_me", "period_d", "wmf"])
