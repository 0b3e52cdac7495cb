"""Fetches the Genesis library, which a run can do without."""

import hashlib
import json
import logging
from pathlib import Path

from smallworlds.data.sources.download import download
from smallworlds.errors import UserError
from smallworlds.files import atomic

log = logging.getLogger(__name__)


def git_blob_id(path: Path) -> str:
    header = f"blob {path.stat().st_size}\0".encode()
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, lambda: hashlib.sha1(header)).hexdigest()


def fetch_genesis(
    target: Path,
    kept_at: str,
    url: str,
    git_blob: str,
    mirror: str | None,
    timeout_s: float,
    retries: int,
) -> None:
    """Writes to `target` where the checked library is, or why it could not be had."""
    kept = Path(kept_at)

    def check(path: Path) -> None:
        if (found := git_blob_id(path)) != git_blob:
            raise UserError(f"{kept.name} has git blob id {found}, not {git_blob}")

    def locate() -> Path:
        if kept.is_file() and git_blob_id(kept) == git_blob:
            return kept
        if mirror is None:
            with atomic(kept) as scratch:
                download(url, scratch, check, kept.name, timeout_s, retries, advice="")
            return kept
        if not (mirrored := Path(mirror).expanduser() / kept.name).is_file():
            raise UserError(f"the mirror has no {kept.name}")
        check(mirrored)
        return mirrored

    try:
        attempt = {"path": str(locate()), "reason": ""}
    except (UserError, OSError) as error:
        attempt = {"path": "", "reason": str(error).strip(". ")}
        log.warning("%s. To try again: --forcerun fetch_genesis", attempt["reason"])
    with atomic(target) as scratch:
        scratch.write_text(json.dumps(attempt | {"git_blob": git_blob}), encoding="utf-8")
