"""A process that has its libraries imported already, and forks one job after another.

Each job is still a process of its own, so it leaves nothing to the next. It only skips the second
or two that a new Python would spend on imports.
"""

import gc
import multiprocessing
import os
import runpy
import signal
import sys
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any, NamedTuple


class Order(NamedTuple):
    """`modules` are imported before the fork, and so stay for later jobs."""

    script: str
    modules: list[str]
    environment: dict[str, str]


def _run(order: Order, on_interrupt: Any, snakemake: Connection) -> None:
    snakemake.send(os.getpid())
    os.environ.update(order.environment)
    known = set(sys.modules)
    try:
        signal.signal(signal.SIGINT, on_interrupt)
        runpy.run_path(order.script, run_name="__main__")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    finally:
        with suppress(OSError):  # if Snakemake was killed
            snakemake.send([name for name in sys.modules if name not in known])


def serve(snakemake: Connection) -> None:
    """Answers each order with the job's process id, what it had to import, and its exit code."""
    gc.set_threshold(100_000)  # imports make many objects, and no garbage
    with suppress(EOFError, OSError, KeyboardInterrupt):
        while order := Order(*snakemake.recv()):
            for name in order.modules:
                with suppress(Exception):  # the job will meet it again, and report it
                    import_module(name)
            gc.freeze()  # or each job's collector would touch, and so copy, all of them
            on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)  # now the job's to take
            job = multiprocessing.get_context("fork").Process(
                target=_run, args=(order, on_interrupt, snakemake)
            )
            job.start()
            job.join()
            snakemake.send(job.exitcode)
            signal.signal(signal.SIGINT, on_interrupt)


if __name__ == "__main__":
    serve(Connection(int(sys.argv[1])))
    os._exit(0)  # it holds nothing that needs closing
