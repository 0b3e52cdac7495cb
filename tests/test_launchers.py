"""Jobs that are forked from a launcher behave as processes of their own."""

import json
import os
import signal
import subprocess
import sys
from contextlib import nullcontext

import pytest

from conftest import copy_checkout, snakemake
from smallworlds.pipeline.launchers import Launchers

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks its jobs")

REPORT = """
import json, os, sys
found = {"known": "wave" in sys.modules, "marked": hasattr(json, "mark"), "launcher": os.getppid()}
import wave
json.mark = 1
json.dump(found | {"threads": os.environ["OMP_NUM_THREADS"]}, open(os.environ["REPORT"], "w"))
"""


@pytest.fixture
def launch(tmp_path):
    launchers, report = Launchers(), tmp_path / "report.json"

    def launch(code=REPORT, module="json"):
        (script := tmp_path / "my job.py").write_text(code)
        launchers.run(str(script), module, {"REPORT": str(report)}, lambda pid: nullcontext())
        return json.loads(report.read_text())

    return launch


def test_a_job_finds_common_imports_done_and_nothing_else_of_earlier_jobs(launch):
    jobs = [launch() for _ in range(3)]
    assert [job.pop("known") for job in jobs] == [False, False, True]
    assert jobs == [{"marked": False, "threads": "1", "launcher": jobs[0]["launcher"]}] * 3


def test_the_first_fit_of_a_survey_finds_emcee_loaded(launch):
    assert launch(REPORT.replace('"wave"', '"emcee"'), "smallworlds.inference.survey_fit")["known"]


@pytest.mark.parametrize(
    "code, status",
    [("raise SystemExit(3)", 3), ("1 / 0", 1), ("import os; os.kill(os.getpid(), 9)", -9)],
)
def test_a_failure_is_its_job_s_alone(launch, code, status):
    launcher = launch()["launcher"]
    with pytest.raises(subprocess.CalledProcessError) as failure:
        launch(code)
    assert failure.value.returncode == status and launch()["launcher"] == launcher


def test_a_launcher_that_was_killed_is_replaced(launch):
    launcher = launch()["launcher"]
    os.kill(launcher, signal.SIGKILL)
    os.waitid(os.P_PID, launcher, os.WEXITED | os.WNOWAIT)
    assert launch()["launcher"] != launcher


@pytest.mark.slow
def test_snakemake_starts_its_jobs_from_a_launcher(tmp_path):
    entry_point = copy_checkout(tmp_path) / "scripts/compute.py"
    code = "import shutil\nshutil.copyfile('/proc/self/cmdline', 'started_as')\n"
    entry_point.write_text(code + entry_point.read_text())
    snakemake(tmp_path, "--cores", 1, "theme")
    assert b"pipeline.launcher" in (tmp_path / "started_as").read_bytes()
