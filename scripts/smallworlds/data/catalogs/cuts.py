"""Selecting planets, with a count of what each cut removed."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from smallworlds.data.catalogs.names import name_key
from smallworlds.data.specs import Cuts
from smallworlds.errors import UserError
from smallworlds.physics import guessed_mass_me
from smallworlds.spec import require_known

MAX_PLANETS = 50_000


class Selected(NamedTuple):
    kept: pd.DataFrame
    rejected: pd.DataFrame
    counts: pd.DataFrame

    def report(self) -> str:
        lines = [f"{len(self.kept) + len(self.rejected)} rows read"]
        lines += [f"  {removed:6d} removed: {cut}" for cut, removed in self.counts.to_numpy()]
        return "\n".join([*lines, f"{len(self.kept)} planet{'s' * (len(self.kept) != 1)} kept"])


def require_systems(planets: pd.DataFrame, systems: tuple[str, ...], where: str = "Cuts") -> None:
    """A mistyped name would otherwise remove nothing."""
    known = list(planets["system"].unique())
    for system in systems:
        require_known([name_key(system)], known, f"{where}: without {system}")


def _tests(planets: pd.DataFrame, cuts: Cuts) -> dict[str, pd.Series]:
    """For each cut in force, why it removes a planet and which planets pass."""
    tests = {}
    if limit := cuts.max_mass_err_frac:
        fraction = planets["mass_err_me"] / planets["mass_me"]
        tests[f"mass error above {100 * limit:g}%"] = fraction.round(12) <= limit
    if limit := cuts.max_mass_err_over_guess:
        fraction = planets["mass_err_me"] / guessed_mass_me(planets["radius_re"].to_numpy())
        tests[f"mass error above {100 * limit:g}% of the guessed mass"] = fraction <= limit
    if limit := cuts.max_radius_err_frac:
        fraction = planets["radius_err_re"] / planets["radius_re"]
        tests[f"radius error above {100 * limit:g}%"] = fraction.round(12) <= limit
    if limit := cuts.max_radius_re:
        tests[f"radius not below {limit:g} Earth radii"] = planets["radius_re"] < limit
    if cuts.min_teff_k or cuts.max_teff_k:
        tests["no host temperature"] = planets["teff_k"].notna()
    if limit := cuts.min_teff_k:
        tests[f"host below {limit:g} K"] = planets["teff_k"] >= limit
    if limit := cuts.max_teff_k:
        tests[f"host not below {limit:g} K"] = planets["teff_k"] < limit
    for column, (low, high) in cuts.between.items():
        require_known([column], planets, "Cuts: between")
        tests[f"no {column}"] = planets[column].notna()
        if low is not None:
            tests[f"{column} below {low:g}"] = planets[column] >= low
        if high is not None:
            tests[f"{column} not below {high:g}"] = planets[column] < high
    require_systems(planets, cuts.without)
    for system in cuts.without:
        tests[f"in {system}"] = planets["system"] != name_key(system)
    return tests


def select(planets: pd.DataFrame, cuts: Cuts) -> Selected:
    """Applies the cuts in order; a planet is counted under the first that removes it."""
    reason = planets["reason"].astype(object).fillna("")
    tests = _tests(planets, cuts)
    order = [*reason[reason != ""].unique(), *tests]
    for cut, passes in tests.items():
        reason = reason.where(passes | (reason != ""), cut)
    counts = pd.DataFrame({"cut": order, "removed": [np.sum(reason == cut) for cut in order]})
    kept = planets[reason == ""].drop(columns="reason").reset_index(drop=True)
    rejected = planets.assign(reason=reason).loc[reason != "", ["name", "row", "reason"]]
    return Selected(kept, rejected, counts)


def require_size(selected: Selected, source: object, fewest: int) -> None:
    if len(selected.kept) < fewest:
        raise UserError(
            f"{source}: too few planets; a fit needs at least {fewest}.\n{selected.report()}"
        )
    if len(selected.kept) > MAX_PLANETS:
        raise UserError(f"{source} is over the size limit of {MAX_PLANETS:,} usable planets.")
