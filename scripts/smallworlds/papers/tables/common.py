"""Table layouts that both papers use."""

import numpy as np
import pandas as pd

from smallworlds.papers.labels import in_table_order, model_label
from smallworlds.papers.tables.latex import Table, intervals, tex_symbol


def readable(frame: pd.DataFrame) -> Table:
    """The frame as it is, with words for headers and symbols for quantities."""
    display = frame.copy()
    for column, label in {"quantity": tex_symbol, "model": model_label}.items():
        if column in display:
            display[column] = display[column].map(label)
    return Table(frame, display.rename(columns=tex_symbol))


def by_model(parameters: pd.DataFrame, models: list[str]) -> Table:
    """One row for each parameter and one column for each model."""
    rows = parameters[parameters["model"].isin(models)].reset_index(drop=True)
    cells = rows.assign(cell=intervals(rows)).pivot(
        index="quantity", columns="model", values="cell"
    )
    cells = cells.loc[in_table_order(list(cells.index)), models].rename(columns=model_label)
    cells.insert(0, "parameter", [tex_symbol(name) for name in cells.index])
    rejected = (
        rows["note"].fillna("").astype(str).str.contains("rejected").groupby(rows["model"]).any()
    )
    cells.loc["checks"] = ["checks", *np.where(rejected[models], "rejected", "passed")]
    return Table(rows, cells)


def cut_counts(cuts: dict[str, pd.DataFrame]) -> Table:
    return readable(pd.concat(cuts, names=["sample"]).reset_index(0))
