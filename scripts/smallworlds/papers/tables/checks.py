"""The tables of the independent checks."""

import numpy as np
import pandas as pd

from smallworlds.papers.checks.coverage import summarise
from smallworlds.papers.labels import LAYERS, in_table_order
from smallworlds.papers.tables.cells import (
    Value,
    fixed,
    header,
    intervals,
    sample_names,
    tex_symbol,
)
from smallworlds.papers.tables.latex import Table, Tex, under_headings

_METHODS = LAYERS | {"calibrated": "Reproduced, calibrated", "selection": "Corrected"}
_ARROWS = {"low": (r"$\downarrow$", "below"), "high": (r"$\uparrow$", "above")}


def _coverage(percent: float, error: float, verdict: str) -> Value:
    if np.isnan(percent):
        return percent
    cell = Tex(rf"${percent:.0f}\pm {error:.{0 if error >= 1 else 1}f}$")
    if verdict not in _ARROWS:
        return cell
    arrow, side = _ARROWS[verdict]
    return cell.marked(arrow, f"more than two binomial errors {side} the nominal share")


def recovery(trials: list[pd.DataFrame]) -> Table:
    rows = summarise(trials)
    cases = [name.replace("_", " ") for name in rows["case"]]
    methods = [_METHODS.get(name, name) for name in rows["method"]]
    quantities = list(map(tex_symbol, rows["quantity"]))
    if rows["quantity"].nunique() == 1:
        display, headings = pd.DataFrame({"Layer": methods, "Quantity": quantities}), cases
    else:
        display = pd.DataFrame({"Quantity": quantities})
        headings = [f"{method}: {case}" for method, case in zip(methods, cases, strict=True)]
    for name in "datasets", "unconverged", "withheld":
        display[header(name)] = rows[name]
    # A row's four sizes share the decimals of its error.
    errors = rows["half_width"].where(rows["half_width"] > 0, 0.1)
    decimals = (1 - np.floor(np.log10(errors))).clip(0).astype(int)
    for name in "truth", "bias", "scatter", "half_width":
        display[header(name)] = [
            fixed([x], k)[0] for x, k in zip(rows[name], decimals, strict=True)
        ]
    for level in 68, 95:
        parts = (rows[f"{name}{level}"] for name in ("coverage", "binomial_err", "verdict"))
        display[header(f"coverage{level}")] = list(map(_coverage, *parts, strict=True))
    return Table(rows, under_headings(display, headings))


def radius_cut(scan: pd.DataFrame) -> Table:
    parts = []
    for prefix, significance in ("_selection_", "significance_selection"), ("_", "significance"):
        part = pd.DataFrame({header("max_radius_re"): fixed(scan["max_radius_re"], 2)})
        for hosts in "FGK", "M":
            part[header("planets", hosts)] = scan[f"{hosts}_planets"].to_numpy()
            part[header("mu_R", hosts)] = intervals(scan, hosts + prefix)
        part[header("significance")] = fixed(scan[significance], 1)
        parts.append(part)
    parts[-1][header("significance_calibrated")] = fixed(scan["significance_calibrated"], 1)
    parts[-1]["Rejected fits"] = scan["rejected_cvm_fits"]
    layers = ["Corrected: the cuts are modelled", "Reproduced: the cuts are ignored"]
    return Table(scan, under_headings(pd.concat(parts), np.repeat(layers, len(scan))))


def grids(frame: pd.DataFrame, labels: dict[str, str] | None = None) -> Table:
    """One row for each sample, mixture and choice of grids."""
    fits = dict(list(frame.groupby(["sample", "case"], sort=False)))
    cases = [str(case).partition("\n") for _, case in fits]
    display = pd.DataFrame({"Model": [x[0] for x in cases], "Grids": [x[2] for x in cases]})
    cells = [dict(zip(fit["quantity"], intervals(fit), strict=True)) for fit in fits.values()]
    for name in in_table_order(list(frame["quantity"])):
        display[header(name)] = [fit.get(name, np.nan) for fit in cells]
    return Table(frame, under_headings(display, sample_names((name for name, _ in fits), labels)))
