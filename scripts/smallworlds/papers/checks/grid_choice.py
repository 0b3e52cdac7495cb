"""The mixture weights under each interior grid."""

import pandas as pd

from smallworlds.inference.density_fit import DensityFit
from smallworlds.papers.labels import model_label


def weights(fits: list[DensityFit], cases: list[list[str]]) -> pd.DataFrame:
    """`cases` gives each fit's sample, model and grids. A failed fit keeps its note."""
    return pd.DataFrame(
        {"sample": sample, "case": f"{model_label(model)}\n{grids}", "quantity": name, **row}
        for fit, (sample, model, grids) in zip(fits, cases, strict=True)
        for name, row in fit.summary(withheld=True).filter(regex="^w_", axis=0).iterrows()
    ).drop(columns=["unit", "data"], errors="ignore")
