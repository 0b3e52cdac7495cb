"""The shares of the TEPCat planets in each class, as the contour's level sets them."""

from dataclasses import replace

import numpy as np
import pandas as pd

from smallworlds.papers.waterfall.mass_radius import classify
from smallworlds.papers.waterfall.mass_radius_map import MassRadiusMap
from smallworlds.physics import valley_radius_re


def _share(members: pd.Series) -> tuple[float, float]:
    share = members.mean()
    return 100 * share, 100 * np.sqrt(share * (1 - share) / max(len(members), 1))


def class_shares(
    planets: pd.DataFrame, found: MassRadiusMap, level: float
) -> dict[str, tuple[float, float]]:
    """In per cent, each with its binomial error."""
    kind = pd.Series(classify(planets, replace(found, level=level)), planets.index)
    hydrogen = kind == "H/He-rich"
    above = planets["radius_re"] > valley_radius_re(planets["period_d"])
    return {
        "rocky": _share(kind == "rocky"),
        "water": _share(kind == "water-rich"),
        "hydrogen": _share(hydrogen),
        "hydrogen_of_sub_neptunes": _share(hydrogen[kind != "rocky"]),
        "hydrogen_above_valley": _share(hydrogen[above]),
    }


def other_levels(level: float) -> list[float]:
    """The paper does not say how its contour is normalised, so a factor of ten is open."""
    return [level / 10, min(level * 10, 0.5)]
