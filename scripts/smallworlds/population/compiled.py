"""Numba's compiler, with a cache that may be damaged, stale or impossible to write."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba import njit

_OPTIONS: dict[str, Any] = {
    "fastmath": {"reassoc", "contract", "arcp", "nsz"},
    "error_model": "numpy",
}


def _is_good(file: Path) -> bool:
    """An index is two pickles, and the code that it points to is one.

    Numba sees a change only in a function's own file, and not in the sum that it compiles in.
    """
    try:
        if file.stat().st_mtime < Path(__file__).with_name("weighted_sum.py").stat().st_mtime:
            return False
        with file.open("rb") as stream:
            for _ in range(2 if file.suffix == ".nbi" else 1):
                pickle.load(stream)
    except Exception:  # a damaged pickle can raise anything
        return False
    return True


def compiled(function: Callable[..., Any]) -> Any:
    try:
        kernel = njit(cache=True, **_OPTIONS)(function)
    except RuntimeError:  # no folder for the cache can be written
        return njit(**_OPTIONS)(function)
    files = Path(kernel.stats.cache_path).glob(f"*.{function.__name__}-*.nb[ic]")
    for file in [file for file in files if not _is_good(file)]:
        file.unlink(missing_ok=True)
    return kernel
