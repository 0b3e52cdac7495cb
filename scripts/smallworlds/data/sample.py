"""Planets with measured masses and radii, as the density fits take them."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from smallworlds.physics import Array
from smallworlds.records import Record

_MEASURED = ["mass_me", "mass_err_me", "radius_re", "radius_err_re", "teq_k"]


@dataclass(frozen=True)
class Sample(Record):
    """Planets in order of relative density; `position` is each one's row in the table."""

    name: Array
    system: Array
    position: Array
    ratio: Array
    ratio_err: Array
    mass_me: Array
    mass_err_me: Array
    radius_re: Array
    radius_err_re: Array
    teq_k: Array

    def __len__(self) -> int:
        return len(self.ratio)

    def __repr__(self) -> str:
        return f"<Sample of {len(self)} planets in {self.system.max() + 1} systems>"

    @classmethod
    def from_table(cls, planets: pd.DataFrame) -> Self:
        """`planets` holds rho_ratio and rho_ratio_err beside the columns of `read_planets`."""
        # Names break ties and number the systems, so the order of rows changes no result.
        names = planets["name"].to_numpy(str)
        order = np.lexsort((names, planets["rho_ratio"].to_numpy()))
        ordered = planets.iloc[order]
        values = ordered[["rho_ratio", "rho_ratio_err", *_MEASURED]].to_numpy(float).T
        return cls(names[order], pd.factorize(ordered["system"])[0], order, *values)

    def table(self) -> pd.DataFrame:
        """The planets in the order in which they were given."""
        columns = {name: getattr(self, name) for name in ["name", *_MEASURED]}
        columns |= {"rho_ratio": self.ratio, "rho_ratio_err": self.ratio_err}
        return pd.DataFrame(columns).iloc[np.argsort(self.position)].reset_index(drop=True)
