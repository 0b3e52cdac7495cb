"""Planets of the Genesis formation library, with the water of their building blocks.

Written from its authors' examples, and tested only on files that we constructed.
"""

import json
from pathlib import Path

import h5py
import numpy as np
import pandas as pd

from smallworlds.physics import YEAR_D

ICY_WATER_FRACTION = 0.5
WATER_RICH_ABOVE = 0.1
COLUMNS = ["mass_me", "period_d", "wmf"]


def _run_planets(run: h5py.Group, snowline_au: float) -> list[tuple[float, float, float]]:
    """WMF = 0.5 Σ m_k [a_k > snowline] / Σ m_k, over the blocks k as they first appear."""
    snapshots = pd.DataFrame({k: run["snapshots"][k][()] for k in ("t", "id", "mass", "sma")})
    bodies = snapshots.sort_values("t", kind="stable").groupby("id")
    first, last, planets = bodies.first(), bodies.last(), []
    for planet in run["planets"].values():
        own = np.ravel(planet["id"][()])[-1]
        blocks = first.loc[np.union1d(planet["bb"][()], [own])]
        icy = np.average(blocks["sma"] > snowline_au, weights=blocks["mass"])
        if (distance_au := last["sma"][own]) > 0:  # else it is being ejected
            planets.append((last["mass"][own], YEAR_D * distance_au**1.5, ICY_WATER_FRACTION * icy))
    return planets


def read_genesis(
    sets: list[str], snowline_au: float, library: Path | None = None, fetched: Path | None = None
) -> tuple[pd.DataFrame, str]:
    """The planets, or none and the reason. The run goes on without them.

    `library` is a user's file, and `fetched` the record of an attempt to get the pinned one.
    """
    reason = "the demo downloads nothing"
    if fetched:
        attempt = json.loads(fetched.read_bytes())
        library, reason = attempt["path"] and Path(attempt["path"]), attempt["reason"]
    if library:
        try:
            with h5py.File(library, locking=False) as file:
                runs = [run for name in sets for run in file[name].values()]
                planets = [planet for run in runs for planet in _run_planets(run, snowline_au)]
            if planets:
                return pd.DataFrame(planets, columns=COLUMNS), ""
            reason = f"{library.name} holds no planets in {', '.join(sets)}"
        except Exception as error:  # we have not met the real file, so any fault is possible
            cause = " ".join(str(error).split())[:120]
            reason = f"{library.name} could not be read as a Genesis library ({cause})"
    return pd.DataFrame(columns=COLUMNS), f"Genesis is not shown: {reason}."


def transition_period_d(planets: pd.DataFrame) -> float:
    """The period that best parts the rocky planets inside it from the water-rich ones outside."""
    ordered = planets.sort_values("period_d")
    period, wet = ordered["period_d"].to_numpy(), ordered["wmf"].to_numpy() > WATER_RICH_ABOVE
    if not 0 < wet.sum() < len(wet):
        return np.nan
    last_inside = np.argmax(np.cumsum(np.where(wet, -1, 1))[:-1])
    return float(np.sqrt(period[last_inside] * period[last_inside + 1]))
