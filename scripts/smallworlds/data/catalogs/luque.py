"""The 27 planets of Luque & Pallé 2022, with temperatures from their larger table."""

from pathlib import Path

import numpy as np
import pandas as pd

from smallworlds.data.catalogs.names import name_key
from smallworlds.data.catalogs.planets import read_planets
from smallworlds.errors import UserError
from smallworlds.physics import orbit_temperature_k


def read_luque(selection: Path, details: Path) -> pd.DataFrame:
    planets = read_planets(selection)
    table = pd.read_csv(details)
    table.index = (table["Star"] + table["Planet"]).map(name_key)
    keys = planets["name"].map(name_key)
    if not keys.isin(table.index).all():
        raise UserError(f"{details} lacks {', '.join(planets['name'][~keys.isin(table.index)])}.")
    found = table.loc[keys].reindex(
        columns=["R_Rsol", "Teff_K", "M_Msol", "Porb_d", "a_au", "Teq_K"]
    )
    radius, teff, mass, period, distance, listed = found.to_numpy(float).T
    computed = orbit_temperature_k(radius, teff, mass, period, distance)
    return planets.assign(
        period_d=period, teq_k=np.where(computed > 0, computed, listed), teff_k=teff
    )
