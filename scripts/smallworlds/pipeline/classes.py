"""The tasks that class a run's planets by the reference population."""

from pathlib import Path

import pandas as pd

from smallworlds.data.catalogs.targets import read_targets
from smallworlds.data.specs import Naming
from smallworlds.inference.planet.answers import RADII_RE
from smallworlds.pipeline.reference import reference_from


def classes(
    file: Path,
    sample: pd.DataFrame,
    reference: Path,
    grids: list[Path],
    naming: Naming,
    teff_k: tuple[float | None, float | None] | None,
) -> pd.DataFrame:
    """Every row of a user's file. With `teff_k`, a catalogue's small, weighed planets of those
    hosts. `fitted` tells which of them are in the `sample`.
    """
    targets = read_targets(file, naming)
    fitted = targets["name"].isin(sample["name"]) & (targets["reason"] == "")
    if teff_k:
        hosts = ~(targets["teff_k"] < (teff_k[0] or 0)) & ~(targets["teff_k"] >= (teff_k[1] or 1e9))
        hosts &= targets["teff_k"].notna() | (not any(teff_k))
        weighed = targets["mass_me"].notna() & (targets["reason"] == "")
        targets = targets[fitted | (hosts & weighed & targets["radius_re"].between(*RADII_RE))]
    table = reference_from(reference, grids).answers(targets)
    return table.assign(system=targets["system"], fitted=fitted)
