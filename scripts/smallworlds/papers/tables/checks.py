"""The tables of the independent checks."""

import pandas as pd

from smallworlds.papers.checks.coverage import summarise
from smallworlds.papers.tables.common import readable
from smallworlds.papers.tables.latex import Table, intervals


def recovery(trials: list[pd.DataFrame]) -> Table:
    return readable(summarise(trials))


def radius_cut(scan: pd.DataFrame) -> Table:
    display = pd.DataFrame({"radius cut": scan["max_radius_re"]})
    for hosts in ("FGK", "M"):
        display[f"{hosts} planets"] = scan[f"{hosts}_planets"]
        display[f"{hosts} core fraction"] = intervals(scan, f"{hosts}_")
        display[f"{hosts}, cuts modelled"] = intervals(scan, f"{hosts}_selection_")
    tests = scan[["significance", "significance_calibrated", "significance_selection"]]
    return Table(scan, display.join(readable(tests).display))
