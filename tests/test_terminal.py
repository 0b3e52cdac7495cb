"""What a run prints."""

import os
import pty
import signal
import subprocess
import termios
import time
from contextlib import suppress

import pytest

from conftest import REPO, offline_environment, snakemake, snakemake_command

pytestmark = pytest.mark.slow
ARGUMENTS = "--cores", 2, "results/data/steam/water.npz"


def test_a_pipe_gets_a_few_plain_lines_and_verbose_brings_the_rest_back(simulated, tmp_path):
    config = "--config", *(f"{key}={value}" for key, value in simulated.settings.items())
    output = snakemake(tmp_path, *ARGUMENTS, *config)
    assert "100% done" in output and not {"\033", "\r"} & set(output) and "jobid" not in output
    assert output.splitlines()[-1].endswith("results/summary.md")
    (log,) = (tmp_path / ".snakemake/log").iterdir()
    assert "jobid" in log.read_text(encoding="utf-8")
    detail = snakemake(tmp_path, *ARGUMENTS, "--force", "--verbose", *config)
    assert "jobid" in detail and "[steam] done in" in detail


def test_a_terminal_shows_progress_and_ends_on_the_cause_of_a_failure(tmp_path):
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    command = snakemake_command("-s", REPO / "Snakefile", *ARGUMENTS, "--config", "mirror=empty")
    with subprocess.Popen(
        command, cwd=tmp_path, env=offline_environment(TERM="xterm"), stderr=terminal
    ):
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # when the run has closed it
            while part := os.read(screen, 4096):
                shown += part
    assert b" left  download" in shown and b"\033[1;31m" in shown and b"Traceback" not in shown
    assert b"The mirror empty has no aguichine2021" in shown.splitlines()[-1]


@pytest.mark.parametrize("flag", ["--verbose", "--quiet"])
def test_snakemakes_own_output_also_ends_on_the_cause_of_a_failure(tmp_path, flag):
    output = snakemake(tmp_path, *ARGUMENTS, flag, "--config", "mirror=empty", ok=False)
    assert "The mirror empty has no aguichine2021" in output.splitlines()[-1]


def test_a_mistaken_setting_is_the_last_line(tmp_path):
    output = snakemake(tmp_path, "--cores", 2, "--config", "sed=2", ok=False)
    assert output.splitlines()[-1] == "Error: Config: 'sed' is unknown. Did you mean 'seed'?"


FAILING = """
rule all:
    input: "mended", "killed"
rule mended:
    output: "mended"
    log: "mended.log"
    priority: 1
    shell: "[ -e tried ] && touch mended || ! touch tried"
rule killed:
    output: "killed"
    log: "killed.log"
    shell: "kill -9 $$"
"""


@pytest.mark.parametrize("flags", [[], ["--verbose"], ["--quiet"]])
def test_a_killed_job_is_the_one_cause_after_retries(tmp_path, flags):
    (tmp_path / "Snakefile").write_text(FAILING)
    options = "--cores", 1, "--retries", 1, "--keep-going", "--logger", "smallworlds", *flags
    lines = snakemake(tmp_path, *options, ok=False).splitlines()
    causes = [line for line in lines if line.startswith("Its process")]
    assert causes == lines[-1:] and "SIGKILL" in lines[-1], lines


@pytest.mark.parametrize("how, send", [(signal.SIGINT, os.killpg), (signal.SIGTERM, os.kill)])
def test_an_interrupted_run_says_so_last(tmp_path, how, send):
    arguments = "--configfile", REPO / "config/demo.yaml", "--cores", 2
    with subprocess.Popen(
        snakemake_command("-s", REPO / "Snakefile", *arguments),
        cwd=tmp_path,
        env=offline_environment(),
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A shell's background job ignores SIGINT, and so would its children.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not any(tmp_path.glob(".snakemake/scripts/*")) and process.poll() is None:
            time.sleep(0.01)
        time.sleep(0.5)  # into the first imports
        send(process.pid, how)
        output = process.communicate(timeout=200)[1]
    assert output.splitlines()[-1].startswith("Interrupted") and "Traceback" not in output, output
