"""The period-radius fits' parameters, and their chains' diagnostics."""

from collections.abc import Mapping

import pandas as pd

from smallworlds.inference.fit import Fit
from smallworlds.inference.survey_fit import SurveyFit


def parameters(fits: dict[str, SurveyFit]) -> pd.DataFrame:
    """Only the published recipe keeps a failed fit's numbers, to set them beside the paper's."""
    summaries = {name: fit.summary(fit.spec.recipe == "published") for name, fit in fits.items()}
    table = pd.concat(summaries, names=["model"]).reset_index()
    return table[["model", "quantity", "value", "err_lo", "err_hi", "at_bound", "limit", "note"]]


def convergence(fits: Mapping[str, Fit]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "model": name,
            **fit.diagnostics,
            "at_bound": " ".join(fit.summary().query("at_bound != ''").index),
            "rejected": bool(fit.rejection),
        }
        for name, fit in fits.items()
    )
