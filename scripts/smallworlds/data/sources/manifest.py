"""The pinned address, checksum and credit of every input."""

import csv
from pathlib import Path


def read_manifest(path: Path) -> dict[str, dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return {row["file"]: row for row in csv.DictReader(stream, delimiter="\t")}
