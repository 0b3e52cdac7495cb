"""The table of how each headline moves with each of our choices."""

import numpy as np
import pandas as pd

from smallworlds.papers.tables.latex import Table, with_errors


def choices(table: pd.DataFrame) -> Table:
    cells = [
        with_errors(row.value, row.err_lo, row.err_hi) if row.err_lo > 0 else round(row.value, 1)
        for row in table.itertuples()
    ]
    setting = table["setting"] + np.where(table["default"], " (default)", "")
    rows = table.assign(cell=cells, setting=setting).set_index(["choice", "setting", "headline"])
    display = pd.DataFrame(index=rows.index.unique())
    for layer, found in rows.groupby("layer", sort=False):
        display[layer] = found["cell"]
    return Table(table, display.reset_index().rename(columns=str.capitalize))
