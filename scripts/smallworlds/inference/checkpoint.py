"""A sampler's state on disk, so that a killed fit resumes where it stopped."""

import hashlib
import logging
import pickle
import time
from pathlib import Path
from typing import Any

from smallworlds.files import atomic

log = logging.getLogger(__name__)


def is_intact(content: bytes) -> bool:
    """A checkpoint is its key, the checksum of its state, and the state."""
    return content[32:64] == hashlib.sha256(content[64:]).digest()


class Checkpoint:
    """`key` identifies the config, data and code; a state under another key is never used."""

    def __init__(self, path: Path, key: str, every_s: float) -> None:
        self.path = path
        self.key = hashlib.sha256(key.encode()).digest()
        self.every_s = every_s
        self.saved_at = time.monotonic()

    def restore(self) -> Any:
        if not self.path.exists():
            return None
        content = self.path.read_bytes()
        key, state = content[:32], content[64:]
        if not is_intact(content):
            log.warning("discarding the checkpoint %s: it is truncated or damaged", self.path)
        elif key != self.key:
            log.warning("discarding the checkpoint %s: config, data or code changed", self.path)
        else:
            log.info("resuming from %s", self.path)
            return pickle.loads(state)
        self.remove()
        return None

    def save_if_due(self, state: Any) -> None:
        if time.monotonic() - self.saved_at < self.every_s:
            return
        content = pickle.dumps(state)
        with atomic(self.path) as scratch:
            scratch.write_bytes(self.key + hashlib.sha256(content).digest() + content)
        self.saved_at = time.monotonic()

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)
