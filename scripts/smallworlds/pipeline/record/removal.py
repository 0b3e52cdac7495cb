"""Removing files that the workflow made, and nothing else."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from smallworlds.files import sha256
from smallworlds.pipeline.record.audit import Audit


def _unlink(root: Path, name: str | Path) -> None:
    (root / name).unlink(missing_ok=True)
    with suppress(OSError):  # at the first folder that is not empty
        for folder in Path(name).parents[:-1]:
            (root / folder).rmdir()


def remove(audit: Audit, names: Collection[str]) -> list[str]:
    """Takes their logs and receipts too, and spares what the user edited. Gives the files gone."""
    root = audit.root
    going = [name for name in names if not audit.is_edited(name)]
    removed = sorted(filter(audit.exists, going))
    kept_logs = {receipt.log for name, receipt in audit.receipts.items() if name not in going}
    for name in going:
        receipt = audit.receipts[name]
        _unlink(root, name)
        log = root / receipt.log
        # A log that has changed is a later job's, and may say why that failed.
        if receipt.log not in kept_logs and log.is_file() and sha256(log) == receipt.log_checksum:
            _unlink(root, receipt.log)
            _unlink(root, Path("logs/benchmarks", *Path(receipt.log).parts[1:]).with_suffix(".tsv"))
        receipt.path(root).unlink(missing_ok=True)
    return removed
