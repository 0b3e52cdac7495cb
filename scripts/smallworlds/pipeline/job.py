"""Runs one rule's task: loads its inputs, calls it, and stores its results whole or not at all.

A task is a plain function. Each named input of the rule is loaded as the type that the
function's parameter of that name declares, so the science never sees Snakemake.
"""

import gc
import logging
import os
import sys
import time
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from types import TracebackType, UnionType
from typing import Any, Self, get_args, get_origin, get_type_hints

from smallworlds.errors import UserError
from smallworlds.files import atomic, sha256
from smallworlds.pipeline.record.receipt import data_among, leave_receipts, settings_of

log = logging.getLogger("smallworlds")


def _load(kind: Any, files: str | list[str]) -> Any:
    """`dict[str, X]` holds several files under their stems; `X | None` may have no file."""
    origin, arguments = get_origin(kind), get_args(kind)
    listed = [files] if isinstance(files, str) else files
    if origin is UnionType:
        return _load(arguments[0], files) if listed else None
    if origin is list:
        return [_load(arguments[0], file) for file in listed]
    if origin in (dict, Mapping):
        return {Path(file).stem: _load(arguments[1], file) for file in listed}
    path = Path(listed[0])
    if kind is Path:
        return path
    if hasattr(kind, "load"):
        return kind.load(path)
    from smallworlds.frames import read_frame  # pandas is slow to import, and not always needed

    return read_frame(path)


def _setting(kind: Any, value: Any) -> Any:
    """Specs travel to the job as plain values, and become specs again here."""
    origin, arguments = get_origin(kind), get_args(kind)
    if value is None:
        return None
    if origin is UnionType:
        return _setting(arguments[0], value)
    if origin is list:
        return [_setting(arguments[0], item) for item in value]
    if origin in (dict, Mapping):
        return {key: _setting(arguments[1], item) for key, item in value.items()}
    return kind.of(value) if hasattr(kind, "model_fields") else value


def _save(result: Any, path: Path, simulated: bool) -> None:
    if isinstance(result, str):
        path.write_text(result, encoding="utf-8")
    elif path.suffix == ".csv":
        from smallworlds.frames import write_frame

        write_frame(result.assign(data="simulated") if simulated else result, path)
    else:
        result.save(path, simulated)


def _peak_memory() -> str:
    try:
        import resource
    except ImportError:  # on Windows
        return ""
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return f", peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit:.0f} MB"


class _Labelled(logging.Formatter):
    def __init__(self, job: str) -> None:
        super().__init__()
        self.job = job

    def format(self, record: logging.LogRecord) -> str:
        level = f"{record.levelname.capitalize()}: " * (record.levelno >= logging.WARNING)
        return f"[{self.job}] {level}{super().format(record)}"


class Job:
    def __init__(self, snakemake: Any) -> None:
        self.step = snakemake.params.step
        self.inputs = dict(snakemake.input.items())
        self.outputs = [Path(file) for file in snakemake.output]
        self.log_file = Path(snakemake.log[0])
        self.started = time.monotonic()
        gc.set_threshold(100_000)  # imports make many objects, and no garbage
        # Taken first, in case a file is replaced while the job runs.
        self.settings_digest = settings_of(self.step)
        self.checksums = [sha256(Path(file)) for file in data_among(snakemake.input, self.step)]

    def __enter__(self) -> Self:
        handlers: list[logging.Handler] = [logging.FileHandler(self.log_file, "w", "utf-8")]
        if not os.getenv("SMALLWORLDS_QUIET_JOBS"):  # set by our logger, which reads the file
            handlers.append(logging.StreamHandler())
        for handler in handlers:
            handler.setFormatter(_Labelled(self.log_file.stem))
            log.addHandler(handler)
        log.setLevel(logging.INFO)
        log.propagate = False
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if error is None:
            log.info("done in %.1f s%s", time.monotonic() - self.started, _peak_memory())
            leave_receipts(self.outputs, self.settings_digest, self.checksums, self.log_file)
            gc.freeze()  # or Python would search them all for garbage as it exits
            return
        log.error(
            "%s",
            str(error) or type(error).__name__,
            exc_info=not isinstance(error, UserError | OSError | KeyboardInterrupt),
        )
        raise SystemExit(1)

    def call(self, **extra: Any) -> Any:
        module, name = self.step["task"].split(":")
        task = getattr(import_module(f"smallworlds.{module}"), name)
        kinds = get_type_hints(task)
        loaded = {key: _load(kinds[key], files) for key, files in self.inputs.items()}
        settings = {key: _setting(kinds[key], x) for key, x in self.step["settings"].items()}
        return task(**loaded, **settings, **extra)

    def store(self, results: Any) -> None:
        """A tuple of results goes to the rule's outputs in order."""
        results = results if isinstance(results, tuple) else (results,)
        for result, path in zip(results, self.outputs, strict=True):
            with atomic(path) as scratch:
                _save(result, scratch, self.step["simulated"])
