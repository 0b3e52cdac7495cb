"""Has Snakemake start our local jobs from launchers, of which it keeps one for each busy core."""

import os
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from multiprocessing import Pipe
from queue import Empty, LifoQueue
from typing import Any

from smallworlds.pipeline.launcher import Order

Watch = Callable[[int], AbstractContextManager]

# As Snakemake sets them for a job of one thread.
_THREADS = [f"{x}_NUM_THREADS" for x in ("OMP", "GOTO", "OPENBLAS", "MKL", "NUMEXPR")]
_TEMPORARY = "TMPDIR", "TMP", "TEMPDIR", "TEMP"
_SURVEY_FITS = "smallworlds.inference.survey_fit", "smallworlds.inference.joint_fit"


class _Launcher:
    def __init__(self) -> None:
        self.connection, theirs = Pipe()
        with theirs:
            # -P: a user's file in the working folder must not pass for a library.
            module = "-P", "-m", "smallworlds.pipeline.launcher", str(theirs.fileno())
            self.process = subprocess.Popen(
                [sys.executable, *module],
                env=os.environ | dict.fromkeys(_THREADS, "1"),
                pass_fds=[theirs.fileno()],
            )

    def run(self, order: Order, watch: Watch) -> tuple[int, list[str]]:
        """The job's exit code, and what it had to import. `watch` takes its process id."""
        try:
            self.connection.send(order)
            with watch(self.connection.recv()):
                answer = self.connection.recv()
            if isinstance(answer, int):  # it was killed before it could tell of its imports
                return answer, []
            return self.connection.recv(), answer
        except EOFError, OSError:
            return self.process.wait() or 1, []


class Launchers:
    def __init__(self) -> None:
        self.idle = LifoQueue[_Launcher]()
        self.imported = Counter[str]()

    def _take(self) -> _Launcher:
        try:
            while (launcher := self.idle.get_nowait()).process.poll() is not None:
                pass
        except Empty:
            return _Launcher()
        return launcher

    def run(self, script: str, module: str, environment: dict[str, str], watch: Watch) -> None:
        """Imports beforehand the task's `module`, and all that two earlier jobs had to import."""
        common = [name for name, jobs in list(self.imported.items()) if jobs > 1]
        launcher = self._take()
        own = [module, *["smallworlds.pipeline.survey_preload"] * (module in _SURVEY_FITS)]
        code, imported = launcher.run(Order(script, own + common, environment), watch)
        self.imported.update(imported)
        self.idle.put(launcher)
        if code:
            raise subprocess.CalledProcessError(code, script)


def use_launchers(python_script: Any, benchmarked: Callable[..., AbstractContextManager]) -> None:
    """Snakemake has no public hook for how a script starts, so this wraps its class's method.

    Only on Linux is it safe to fork after the numerical libraries have loaded.
    """
    usual, launchers = python_script.execute_script, Launchers()

    def execute_script(job: Any, script: str, edit: bool = False) -> None:
        step = job.params.get("step")
        deployed = job.conda_env or job.container_img or job.env_modules or job.shadow_dir
        if deployed or job.threads != 1 or not (isinstance(step, dict) and "task" in step):
            return usual(job, script, edit)
        folder, record = job.resources.get("tmpdir"), job.bench_record
        return launchers.run(
            script,
            f"smallworlds.{step['task'].partition(':')[0]}",
            dict.fromkeys(_TEMPORARY, folder) if folder else {},
            lambda pid: nullcontext() if record is None else benchmarked(pid, record),
        )

    if sys.platform == "linux":
        python_script.execute_script = execute_script
