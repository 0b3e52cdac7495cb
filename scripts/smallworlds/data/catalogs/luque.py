"""The 27 planets of Luque & Pallé 2022, with temperatures from their larger table."""

from pathlib import Path

import pandas as pd

from smallworlds.data.catalogs.planets import name_key, read_planets
from smallworlds.errors import UserError


def read_luque(selection: Path, details: Path) -> pd.DataFrame:
    planets = read_planets(selection)
    table = pd.read_csv(details)
    table.index = (table["Star"] + table["Planet"]).map(name_key)
    keys = planets["name"].map(name_key)
    if not keys.isin(table.index).all():
        raise UserError(f"{details} lacks {', '.join(planets['name'][~keys.isin(table.index)])}.")
    found = table.loc[keys, ["Porb_d", "Teq_K", "Teff_K"]]
    planets[["period_d", "teq_k", "teff_k"]] = found.to_numpy(float)
    return planets
