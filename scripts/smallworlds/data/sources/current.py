"""Today's edition of a catalogue, kept with its date and checksum so a run can be repeated."""

import json
from pathlib import Path

import pandas as pd

from smallworlds.data.catalogs.planets import read_planets
from smallworlds.data.sources.download import download
from smallworlds.errors import UserError
from smallworlds.files import atomic, sha256

# The samples would silently change if one of these were lost to a renamed column.
NEEDED = ("teff_k", "teq_k", "period_d", "distance_au", "star_radius_rsun", "star_mass_msun")


def _record(catalog: Path) -> Path:
    return catalog.with_name(catalog.name + ".json")


def fetch_current(
    target: Path, url: str, mirror: str | None, timeout_s: float, retries: int
) -> None:
    """The folder of `target` is named for its date. The mirror holds only pinned files."""
    date = target.parent.name

    def check(path: Path) -> None:
        try:
            read_planets(path, NEEDED)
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
