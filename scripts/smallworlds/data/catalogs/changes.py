"""Which planets came, went or changed between two editions of a catalogue."""

import numpy as np
import pandas as pd

from smallworlds.data.catalogs.names import name_key

COMPARED = ["mass_me", "mass_err_me", "radius_re", "radius_err_re", "period_d", "teq_k", "teff_k"]


def list_changes(pinned: pd.DataFrame, current: pd.DataFrame) -> pd.DataFrame:
    old, new = (table.set_index(table["name"].map(name_key)) for table in (pinned, current))
    rows = [(name, "came", "") for name in new["name"][~new.index.isin(old.index)]]
    rows += [(name, "went", "") for name in old["name"][~old.index.isin(new.index)]]
    both = new.index.intersection(old.index)
    before, after = (table.loc[both, COMPARED].to_numpy(float) for table in (old, new))
    differs = ~np.isclose(before, after, rtol=1e-9, atol=0, equal_nan=True)
    for i in np.flatnonzero(differs.any(axis=1)):
        details = (
            f"{COMPARED[j]} {before[i, j]:.7g} to {after[i, j]:.7g}"
            for j in np.flatnonzero(differs[i])
        )
        rows.append((new.loc[both[i], "name"], "changed", "; ".join(details)))
    return pd.DataFrame(rows, columns=["name", "change", "detail"])
