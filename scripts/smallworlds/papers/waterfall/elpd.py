"""Which period-radius models can be compared."""

import pandas as pd

from smallworlds.inference import elpd
from smallworlds.inference.survey_fit import SurveyFit


def compare(fits: dict[str, SurveyFit]) -> pd.DataFrame:
    """Each model is compared, cell by cell, with the first that scores the same data points.

    A rejected model enters no comparison, except under the published recipe, which repeats the
    paper's.
    """
    groups = {
        name: (fit.data_id, fit.spec.recipe, fit.spec.cells, fit.spec.grid_radius_re)
        for name, fit in fits.items()
        if fit.spec.recipe == "published" or not fit.rejection
    }
    return elpd.compare(fits, groups)
