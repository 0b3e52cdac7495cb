"""Words for the planets that an interior model does not cover, or covers only by a continuation."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from smallworlds.interiors.interior import Interior
from smallworlds.physics import Array

NO_TEQ = "no T_eq"


def covered(planets: pd.DataFrame, interior: Interior) -> tuple[Array, Array]:
    """Which planets lie outside the model at every fraction, and which need its continuation."""
    mass, teq = (planets[name].to_numpy(float)[:, None] for name in ("mass_me", "teq_k"))
    if interior.depends_on_temperature:
        teq = np.where(np.isnan(teq), np.median(interior.teq_k), teq)  # then only the mass tells
    valid = interior.valid(mass, interior.fractions, teq)
    continued = valid & interior.continued(mass, interior.fractions, teq)
    return valid.sum(axis=1) == 0, continued.sum(axis=1) > 0


def flags(planets: pd.DataFrame, interiors: Mapping[str, Interior]) -> list[str]:
    found = {}
    for name, interior in interiors.items():
        outside, continued = covered(planets, interior)
        found[f"outside the {name} models"] = outside
        found[f"{name} models continued beyond their grid"] = continued
    if any(interior.depends_on_temperature for interior in interiors.values()):
        found[NO_TEQ] = planets["teq_k"].isna().to_numpy()
    words = np.array(list(found))
    return ["; ".join(words[row]) for row in np.column_stack(list(found.values()))]
