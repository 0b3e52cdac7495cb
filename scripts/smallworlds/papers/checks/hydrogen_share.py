"""The share of sub-Neptunes with H/He envelopes, in the models that allow them."""

import numpy as np
import pandas as pd

from smallworlds.data.surveys.survey import Survey
from smallworlds.inference.intervals import interval, parameters
from smallworlds.inference.posterior import Posterior
from smallworlds.interiors.interpolator import Interior
from smallworlds.interiors.steam import SteamRadii
from smallworlds.papers.waterfall.occurrence import Occurrence

SUB_NEPTUNES_RE = (1.8, 4)


def with_shares(
    fits: dict[str, Posterior], survey: Survey, steam: SteamRadii, gas: Interior
) -> pd.DataFrame:
    """Every fit's parameters, with that share and its chance of reaching 20%, in per cent."""
    rows = []
    for name, fit in fits.items():
        if fit.meta["model"]["hydrogen"]:
            found = Occurrence(fit, survey, steam, gas)
            low, high = np.log(SUB_NEPTUNES_RE)
            planets = found.by_radius()[..., (found.lattice > low) & (found.lattice < high)].sum(
                axis=2
            )
            share = 100 * planets[:, 2] / planets.sum(axis=1)
            rows.append({"model": name, "quantity": "H/He_share", **interval(share)})
            rows.append(
                {
                    "model": name,
                    "quantity": "chance_of_20_or_more",
                    "value": 100 * np.mean(share >= 20),
                }
            )
    return pd.concat([parameters(fits), pd.DataFrame(rows)])
