"""What a job leaves for each file that it makes: the proof that the file is ours, and of what."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Self

from smallworlds.files import atomic, sha256
from smallworlds.pipeline.bundle import BUNDLE

_SHIPPED = BUNDLE / "resources", BUNDLE / "workflow/report"


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:20]


def settings_of(step: Mapping[str, Any]) -> str:
    """Leaves out the task and its code: an edit to the code alone makes no file stale."""
    return digest_of([step["settings"], step["simulated"]])


def data_among(inputs: Iterable[str], step: Mapping[str, Any]) -> list[str]:
    """The plot style and the like count as code. A user's file may lie beside them."""
    return [
        str(file)
        for file in inputs
        if Path(file).absolute().parent not in _SHIPPED or sha256(Path(file)) in step["watch"]
    ]


def name_in(root: Path, file: str | Path) -> str | None:
    """A file's path from the root, which outlives a move of the folder. None if it is outside."""
    # Links are not followed: a subfolder may be a link to a larger disk.
    path, folder = (Path(os.path.normpath(Path(x).absolute())) for x in (file, root))
    return path.relative_to(folder).as_posix() if path.is_relative_to(folder) else None


@dataclass(frozen=True)
class Receipt:
    """`inputs` are checksums. `planned` is whether a named target needed the file at the end of
    the last run, and None until the folder's record covers the file.
    """

    file: str
    checksum: str
    settings: str
    inputs: list[str]
    log: str
    log_checksum: str
    planned: bool | None = None

    @classmethod
    def read(cls, path: Path) -> Self | None:
        """A missing or damaged receipt proves nothing, so its file counts as the user's."""
        try:
            return cls(**json.loads(path.read_bytes()))
        except OSError, ValueError, TypeError:
            return None

    def path(self, root: Path) -> Path:
        return root / "logs/receipts" / f"{digest_of(self.file)}.json"

    def write(self, root: Path) -> None:
        with atomic(self.path(root)) as scratch:
            scratch.write_text(json.dumps(asdict(self)), encoding="utf-8")


def read_receipts(root: Path) -> dict[str, Receipt]:
    """Those of this root alone: a folder nested in it keeps its own."""
    found = map(Receipt.read, sorted((root / "logs/receipts").glob("[!.]*.json")))
    return {
        receipt.file: receipt
        for receipt in found
        if receipt and all(name_in(root, root / x) == x for x in (receipt.file, receipt.log))
    }


def leave_receipts(outputs: Iterable[Path], settings: str, inputs: list[str], log: Path) -> None:
    """Every rule logs under <root>/logs, which tells a job its root."""
    root = next((folder.parent for folder in log.parents if folder.name == "logs"), None)
    if root is None:
        return
    logged = log.relative_to(root).as_posix(), sha256(log)
    for output in outputs:
        if name := name_in(root, output):
            receipt = Receipt(name, sha256(output), settings, inputs, *logged)
            old = Receipt.read(receipt.path(root))
            if old and (old.settings, old.inputs) == (settings, inputs):
                receipt = replace(receipt, planned=old.planned)
            receipt.write(root)
