"""A fingerprint of the code that a rule runs. Snakemake itself ignores imported modules."""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

from smallworlds.pipeline.bundle import BUNDLE, PACKAGE


def _file(module: str, root: Path) -> Path | None:
    stem = root.joinpath(*module.split("."))
    return next(filter(Path.is_file, [stem.with_suffix(".py"), stem / "__init__.py"]), None)


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """Every statement under `node`. Docstrings are taken out of the tree on the way."""
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        if block := getattr(node, field, None):
            block[:] = [
                part
                for part in block
                if not (isinstance(part, ast.Expr) and isinstance(part.value, ast.Constant))
            ]
            for part in block:
                yield part
                yield from _statements(part)


@cache
def _read(path: Path, root: Path) -> tuple[bytes, list[Path]]:
    """The checksum of a file's syntax tree, and the files under `root` that it imports."""
    tree, files = ast.parse(path.read_bytes()), []
    for node in _statements(tree):
        if isinstance(node, ast.Import):
            files += [_file(alias.name, root) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            parent = "." * node.level + (node.module or "")
            if node.level:
                parent = resolve_name(parent, ".".join(path.parent.relative_to(root).parts))
            # A name is a submodule, or else its parent defines it or re-exports it.
            files += [_file(f"{parent}.{a.name}", root) or _file(parent, root) for a in node.names]
    return hashlib.sha256(ast.dump(tree).encode()).digest(), [file for file in files if file]


def digest(files: list[Path], root: Path) -> str:
    """Covers these files and all that they import from under `root`, but no comment or layout."""
    found, waiting = set(), list(files)
    while waiting:
        if (path := waiting.pop()) not in found:
            found.add(path)
            waiting += _read(path, root)[1]
    checksums = sorted(_read(path, root)[0] for path in found)
    return hashlib.sha256(b"".join(checksums)).hexdigest()[:16]


@cache
def code_digest(module: str, entry_point: str) -> str:
    """Of a module of the package, with its entry point in scripts/."""
    task = PACKAGE.joinpath(*module.split(".")).with_suffix(".py")
    return digest([task, BUNDLE / "scripts" / f"{entry_point}.py"], PACKAGE.parent)
