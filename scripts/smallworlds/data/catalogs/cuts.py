"""Selecting planets, with a count of what each cut removed."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from smallworlds.data.catalogs.planets import name_key
from smallworlds.errors import UserError

MAX_PLANETS = 50_000


class Selection(NamedTuple):
    kept: pd.DataFrame
    rejected: pd.DataFrame
    counts: pd.DataFrame

    def report(self) -> str:
        lines = [f"{len(self.kept) + len(self.rejected)} rows read"]
        lines += [f"  {removed:6d} removed: {cut}" for cut, removed in self.counts.to_numpy()]
        return "\n".join([*lines, f"{len(self.kept)} planets kept"])


def _tests(planets: pd.DataFrame, cuts: dict[str, Any]) -> dict[str, pd.Series]:
    """For each cut in force, why it removes a planet and which planets pass."""
    tests = {}
    if limit := cuts.get("max_mass_err_frac"):
        fraction = planets["mass_err_me"] / planets["mass_me"]
        tests[f"mass error above {100 * limit:g}%"] = fraction.round(12) <= limit
    if limit := cuts.get("max_radius_err_frac"):
        fraction = planets["radius_err_re"] / planets["radius_re"]
        tests[f"radius error above {100 * limit:g}%"] = fraction.round(12) <= limit
    if limit := cuts.get("max_radius_re"):
        tests[f"radius not below {limit:g} Earth radii"] = planets["radius_re"] < limit
    if cuts.get("min_teff_k") or cuts.get("max_teff_k"):
        tests["no host temperature"] = planets["teff_k"].notna()
    if limit := cuts.get("min_teff_k"):
        tests[f"host below {limit:g} K"] = planets["teff_k"] >= limit
    if limit := cuts.get("max_teff_k"):
        tests[f"host not below {limit:g} K"] = planets["teff_k"] < limit
    for system in cuts.get("without", []):
        tests[f"in {system}"] = planets["system"] != name_key(system)
    return tests


def select(planets: pd.DataFrame, cuts: dict[str, Any]) -> Selection:
    """Applies the cuts in order; a planet is counted under the first that removes it."""
    reason = planets["reason"].astype(object).fillna("")
    tests = _tests(planets, cuts)
    order = [*reason[reason != ""].unique(), *tests]
    for cut, passes in tests.items():
        reason = reason.where(passes | (reason != ""), cut)
    counts = pd.DataFrame({"cut": order, "removed": [np.sum(reason == cut) for cut in order]})
    kept = planets[reason == ""].drop(columns="reason").reset_index(drop=True)
    rejected = planets.assign(reason=reason).loc[reason != "", ["name", "row", "reason"]]
    return Selection(kept, rejected, counts)


def require_size(selection: Selection, source: object, fewest: int) -> None:
    if len(selection.kept) < fewest:
        raise UserError(
            f"{source}: too few planets; a fit needs at least {fewest}.\n{selection.report()}"
        )
    if len(selection.kept) > MAX_PLANETS:
        raise UserError(f"{source} is over the size limit of {MAX_PLANETS:,} usable planets.")
