"""A fingerprint of the code that a rule runs. Snakemake itself ignores imported modules."""

import hashlib
import re
from functools import cache
from pathlib import Path

from smallworlds.workflow.bundle import BUNDLE, PACKAGE

_IMPORT = re.compile(r"^\s*from smallworlds([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def _file(module: str) -> Path:
    return PACKAGE.joinpath(*module.strip(".").split(".")).with_suffix(".py")


@cache
def _read(path: Path) -> tuple[bytes, list[Path]]:
    """A file's checksum, and the package's modules that it imports."""
    text = path.read_text(encoding="utf-8")
    modules = []
    for parent, names in _IMPORT.findall(text):
        modules += [parent] * bool(parent) + [f"{parent}.{n}" for n in re.findall(r"\w+", names)]
    return hashlib.sha256(text.encode()).digest(), [p for p in map(_file, modules) if p.is_file()]


@cache
def code_digest(module: str, entry_point: str) -> str:
    """Covers a module, its entry point in scripts/, and all that they import from the package."""
    found, waiting = set(), [_file(module), BUNDLE / "scripts" / f"{entry_point}.py"]
    while waiting:
        if (path := waiting.pop()) not in found:
            found.add(path)
            waiting += _read(path)[1]
    return hashlib.sha256(b"".join(sorted(_read(path)[0] for path in found))).hexdigest()[:16]
