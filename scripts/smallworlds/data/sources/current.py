"""Today's edition of a catalogue, kept with its date and checksum so a run can be repeated."""

import json
from pathlib import Path

import pandas as pd

from smallworlds.data.catalogs.names import name_key
from smallworlds.data.catalogs.planets import MEASURED, read_planets, tidy
from smallworlds.data.catalogs.rows import PlanetRows
from smallworlds.data.sources.download import download
from smallworlds.data.specs import Naming
from smallworlds.errors import UserError
from smallworlds.files import atomic, sha256

# The samples would silently change if one of these were lost to a renamed column.
NEEDED = ("teff_k", "teq_k", "period_d", "distance_au", "star_radius_rsun", "star_mass_msun")
MAX_LOST_SHARE = 0.1
LAST_PLANETS = 3


def _record(catalog: Path) -> Path:
    return catalog.with_name(catalog.name + ".json")


def _require_whole(path: Path, pinned: Path) -> None:
    """A server that fails may still send the start of a table, and say that all is well."""
    rows = PlanetRows.read(path, MEASURED, Naming())
    if missing := [field for field in NEEDED if not rows.columns.has(field)]:
        raise UserError(f"missing column for {', '.join(missing)}")
    if row := rows.columns.sheet.first_short_row:
        raise UserError(f"row {row} is cut off, or is a message from the server")
    names = tidy(rows)["name"].map(name_key)
    # Planets are rarely renamed or withdrawn, and a cut takes the last ones.
    lost = ~read_planets(pinned)["name"].map(name_key).isin(names)
    if lost.mean() > MAX_LOST_SHARE or lost[-LAST_PLANETS:].all():
        raise UserError(f"it is cut off: it lacks {lost.sum()} of the pinned {len(lost)} planets")


def fetch_current(
    target: Path, url: str, pinned: Path, mirror: str | None, timeout_s: float, retries: int
) -> None:
    """The folder of `target` is named for its date. The mirror holds only pinned files."""
    date = target.parent.name

    def check(path: Path) -> None:
        try:
            _require_whole(path, pinned)
        except UserError as error:
            cause = str(error).replace(str(path), "it")
            raise UserError(f"this is not the table that we know: {cause}") from error

    with atomic(target) as scratch:
        download(url, scratch, check, target.name, timeout_s, retries)
        record = {"file": target.name, "date": date, "url": url, "sha256": sha256(scratch)}
        _record(target).write_text(json.dumps(record, indent=1))


def verify_editions(catalogs: list[Path]) -> pd.DataFrame:
    records = [json.loads(_record(catalog).read_text()) for catalog in catalogs]
    for catalog, record in zip(catalogs, records, strict=True):
        if sha256(catalog) != record["sha256"]:
            raise UserError(f"{catalog} has changed since it was fetched on {record['date']}.")
    return pd.DataFrame(records)
