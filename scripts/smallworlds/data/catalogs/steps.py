"""The catalogue tasks of the workflow."""

import logging
from pathlib import Path

import pandas as pd

from smallworlds.data.catalogs.changes import list_changes
from smallworlds.data.catalogs.cuts import Selected, select
from smallworlds.data.catalogs.planets import read_planets
from smallworlds.data.specs import Cuts, Naming

log = logging.getLogger(__name__)


def tidy(
    file: Path, naming: Naming, numeric: list[str], warn: bool, editions: Path | None = None
) -> pd.DataFrame:
    """`editions` only makes the job wait until today's downloads are verified."""
    planets = read_planets(file, naming, numeric=numeric)
    for note in planets.attrs["notes"] if warn else ():
        log.warning("%s", note)
    return planets


def cut(catalog: pd.DataFrame, cuts: Cuts) -> Selected:
    selection = select(catalog, cuts)
    log.info("%s", selection.report())
    return selection


def changes(pinned: list[Path], current: list[Path]) -> pd.DataFrame:
    found = {
        new.name: list_changes(read_planets(old), read_planets(new))
        for old, new in zip(pinned, current, strict=True)
    }
    return pd.concat(found, names=["catalog"]).reset_index(0)
