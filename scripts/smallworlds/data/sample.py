"""Planets with measured masses and radii, as the density fits take them."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
import pandas as pd

from smallworlds.physics import M_DWARF_BELOW_K, Array
from smallworlds.records import Record

_MEASURED = ["mass_me", "mass_err_me", "radius_re", "radius_err_re", "teq_k", "teff_k"]


@dataclass(frozen=True)
class Sample(Record):
    """Planets in order of relative density; `position` is each one's row in the table.

    `max_radius_re` is the cut that selected them: one for all, or one for each. `period_d` is
    empty if the table had no periods.
    """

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
    teff_k: Array
    max_radius_re: float | Array
    period_d: Array = field(default_factory=lambda: np.empty(0))

    def __len__(self) -> int:
        return len(self.ratio)

    @property
    def systems(self) -> int:
        return int(self.system.max()) + 1

    def __repr__(self) -> str:
        return f"<Sample of {len(self)} planets in {self.systems} systems>"

    @classmethod
    def from_table(cls, planets: pd.DataFrame, max_radius_re: float | None = None) -> Self:
        """`planets` holds rho_ratio and rho_ratio_err beside the columns of `read_planets`."""
        # Names break ties and number the systems, so the order of rows changes no result.
        names = planets["name"].to_numpy(str)
        order = np.lexsort((names, planets["rho_ratio"].to_numpy()))
        ordered = planets.iloc[order]
        return cls(
            name=names[order],
            system=pd.factorize(ordered["system"])[0],
            position=order,
            ratio=ordered["rho_ratio"].to_numpy(float),
            ratio_err=ordered["rho_ratio_err"].to_numpy(float),
            max_radius_re=max_radius_re or np.inf,
            period_d=np.asarray(ordered.get("period_d", []), dtype=float),
            **{name: ordered[name].to_numpy(float) for name in _MEASURED},
        )

    @property
    def m_dwarf(self) -> Array:
        return self.teff_k < M_DWARF_BELOW_K

    def table(self) -> pd.DataFrame:
        """The planets in the order in which they were given."""
        columns = {name: getattr(self, name) for name in ["name", *_MEASURED]}
        columns |= {"rho_ratio": self.ratio, "rho_ratio_err": self.ratio_err}
        return pd.DataFrame(columns).iloc[np.argsort(self.position)].reset_index(drop=True)
