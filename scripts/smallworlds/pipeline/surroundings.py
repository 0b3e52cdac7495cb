"""Keeps a user's shell, home folder and disks from breaking the jobs."""

import os
import re
import sys
from pathlib import Path
from typing import Any

from smallworlds.errors import UserError


def is_writable(folder: Path) -> bool:
    """Whether it can be written, or made."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.exists(path))  # noqa: PTH110
    return nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)


def put_python_first() -> None:
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


def replace_unwritable_home() -> None:
    """Snakemake, Matplotlib and ArviZ each keep files there."""
    for variable, usual in {"XDG_CACHE_HOME": "~/.cache", "XDG_CONFIG_HOME": "~/.config"}.items():
        if not is_writable(Path(os.getenv(variable) or usual).expanduser()):
            os.environ[variable] = str(Path(".snakemake/home").absolute())


def prepare_for_jobs() -> None:
    replace_unwritable_home()
    os.environ["MPLBACKEND"] = "agg"  # Jupyter's would not be installed here
    # Compiled kernels are cached beside the run, never inside the installation.
    os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(".snakemake/numba").absolute()))
    # glibc would hand each large array back to the kernel, and fault it in again for the next call.
    for limit in "MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_":
        os.environ.setdefault(limit, str(32 * 2**20))
    # Snakemake puts this path into shell commands unquoted (snakemake#2645).
    if re.search(r"[^\w/\\:.+@-]", sys.executable):
        put_python_first()
        sys.executable = Path(sys.executable).name


def lift_idle_rate_limit(scheduler: Any) -> None:
    """Under its default of 100 jobs a second, which we never reach, Snakemake gains a repeating
    timer with each job, and ends up using a sixth of a core. A user's own limit stays.
    """
    limiter = getattr(scheduler, "job_rate_limiter", None)
    if limiter and (limiter.max_jobs, limiter.timespan) == (100, 1):
        scheduler.job_rate_limiter = None


def require_writable(root: str) -> None:
    for folder in Path(root), Path(root, "logs"):
        if not is_writable(folder):
            raise UserError(
                f"{folder} cannot be written. Choose another with --config results=DIR."
            )
