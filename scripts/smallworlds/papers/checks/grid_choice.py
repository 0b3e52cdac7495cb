"""The mixture weights under each interior grid."""

import pandas as pd

from smallworlds.inference.density_fit import DensityFit
from smallworlds.inference.intervals import interval
from smallworlds.papers.labels import model_label


def weights(fits: list[DensityFit], cases: list[list[str]]) -> pd.DataFrame:
    """`cases` gives each fit's sample, model and grids."""
    return pd.DataFrame(
        {
            "sample": sample,
            "case": f"{model_label(model)}\n{grids}",
            "quantity": name,
            **interval(values),
        }
        for fit, (sample, model, grids) in zip(fits, cases, strict=True)
        for name, values in fit.draws.items()
        if name.startswith("w_")
    )
