"""The share of sub-Neptunes with H/He envelopes, in the models that allow them."""

import numpy as np
import pandas as pd

from smallworlds.inference.intervals import interval
from smallworlds.inference.survey_fit import SurveyFit
from smallworlds.inference.verdict import lower_limit
from smallworlds.papers.waterfall.parameters import parameters

SUB_NEPTUNES_RE = (1.8, 4)


def with_shares(fits: dict[str, SurveyFit]) -> pd.DataFrame:
    """Every fit's parameters, with that share and its chance of reaching 20%, in per cent."""
    rows = []
    for name, fit in fits.items():
        if fit.spec.hydrogen and not (fit.rejection and fit.spec.recipe == "corrected"):
            planets = fit.rates.in_box(tuple(fit.data.selection.period_window_d), SUB_NEPTUNES_RE)
            share = 100 * planets[:, fit.population.names.index("gas")] / planets.sum(axis=1)
            found = (
                lower_limit(share, "f_gas") if fit.summary()["note"]["f_gas"] else interval(share)
            )
            rows.append({"model": name, "quantity": "H/He_share", **found})
            chance = 100 * np.mean(share >= 20)
            rows.append({"model": name, "quantity": "chance_of_20_or_more", "value": chance})
    return pd.concat([parameters(fits), pd.DataFrame(rows)])
