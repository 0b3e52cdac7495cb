"""Table layouts that both papers use."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from smallworlds.papers.labels import GLOSSARY, LAYERS, in_table_order, model_label
from smallworlds.papers.rejection import is_rejected
from smallworlds.papers.tables.cells import (
    header,
    intervals,
    name_of,
    sample_names,
    tex_symbol,
)
from smallworlds.papers.tables.latex import Table, Tex, under_headings, with_errors

_ERRORS = {"mass_me": "mass_err_me", "radius_re": "radius_err_re", "rho_ratio": "rho_ratio_err"}


def _title(column: object) -> object:
    if not isinstance(column, str):
        return column
    return (
        header(column)
        if column in GLOSSARY
        else (column[:1].upper() + column[1:]).replace("_", " ")
    )


def readable(frame: pd.DataFrame) -> Table:
    """Any frame as it is, with words for headers and symbols for quantities."""
    display = frame.copy()
    names: dict[str, Callable[[str], Tex | str]] = {"quantity": tex_symbol, "model": model_label}
    for column, label in names.items():
        if column in display:
            display[column] = [label(x) if isinstance(x, str) else x for x in display[column]]
    return Table(frame, display.rename(columns=_title))


def measurements(planets: pd.DataFrame, quantities: list[str]) -> pd.DataFrame:
    """Each planet's name, and these of its columns with their errors."""
    display = pd.DataFrame({"Planet": planets["name"].astype(str).to_numpy()})
    for name in quantities:
        values = planets[name].astype(float)
        if name in _ERRORS:
            display[header(name)] = list(
                map(with_errors, values, planets[_ERRORS[name]], strict=True)
            )
        else:
            display[header(name)] = (values.round() if name.endswith("_k") else values).to_numpy()
    return display


def by_model(
    parameters: pd.DataFrame, models: list[str], recipes: dict[str, str] | None = None
) -> Table:
    """One row for each parameter and one column for each model, whose recipe gives its layer."""
    rows = parameters[parameters["model"].isin(models)].reset_index(drop=True)
    cells = dict(
        zip(zip(rows["model"], rows["quantity"], strict=True), intervals(rows), strict=True)
    )
    quantities = in_table_order(list(rows["quantity"]))
    footer = ["Layer"] * bool(recipes) + ["Checks"]
    columns: list[list[Tex | str | float]] = [[*map(tex_symbol, quantities), *footer]]
    for model in models:
        rejected = is_rejected(rows[rows["model"] == model])
        columns.append(
            [
                *(cells.get((model, quantity), np.nan) for quantity in quantities),
                *([LAYERS[recipes[model]]] if recipes else []),
                name_of("rejected" if rejected else "passed", rejected),
            ]
        )
    titles = ["Parameter", *("Model " * bool(recipes) + model_label(model) for model in models)]
    return Table(rows, pd.DataFrame(dict(enumerate(columns))).set_axis(titles, axis=1))


def cut_counts(cuts: dict[str, pd.DataFrame], labels: dict[str, str] | None = None) -> Table:
    rows = pd.concat(cuts, names=["sample"]).reset_index(0)
    display = rows[["cut", "removed"]].set_axis(["Reason for removal", "Rows removed"], axis=1)
    return Table(rows, under_headings(display, sample_names(rows["sample"], labels)))
