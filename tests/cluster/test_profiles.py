"""The cluster profiles on a real SLURM: run these through tests/cluster/with-slurm."""

import os
import subprocess
import time

import pytest

from conftest import REPO, assert_same_fits, offline_environment, run, snakemake, snakemake_command
from test_fetch import server, write_manifest  # noqa: F401

pytestmark = pytest.mark.skipif(
    "SMALLWORLDS_SLURM" not in os.environ, reason="needs the SLURM of tests/cluster/with-slurm"
)
DEMO = "--configfile", REPO / "config/demo.yaml"
# The last flag brings back Snakemake's own output, which names each submission.
SLURM = "--profile", REPO / "workflow/profiles/slurm", "--printshellcmds"
SCORECARD = "results/demo/scorecard.csv"
FIT = "results/demo/waterfall/fits/I.nc"


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    folder = tmp_path_factory.mktemp("local")
    snakemake(folder, *DEMO, "--cores", 2, SCORECARD)
    return folder


def test_the_demo_gives_the_same_numbers_on_slurm(local, tmp_path):
    output = snakemake(tmp_path, *DEMO, *SLURM)
    assert 21 <= output.count("submitted with SLURM jobid") < 35  # the fits, but no figure
    assert (tmp_path / SCORECARD).read_text() == (local / SCORECARD).read_text()
    assert_same_fits(tmp_path / "results", local / "results")


def test_a_job_that_the_scheduler_ends_resumes_with_more_resources(local, tmp_path):
    arguments = *DEMO, "--config", "checkpoint_seconds=0.05", *SLURM, "--", FIT
    command = snakemake_command("--snakefile", REPO / "Snakefile", *arguments)
    with subprocess.Popen(
        command, cwd=tmp_path, env=offline_environment(), stderr=subprocess.PIPE, text=True
    ) as process:
        while not (tmp_path / FIT).with_suffix(".checkpoint").exists():
            assert process.poll() is None
            time.sleep(0.02)
        # What a time limit does, without the wait of a minute or more.
        run(["scancel", "--full", "--signal=KILL", "--state=RUNNING", "--user=root"], tmp_path)
        output = process.communicate(timeout=400)[1]
    assert process.returncode == 0, output
    assert "mem_mb=960" in output and "mem_mb=1920" in output
    assert "resuming from" in (tmp_path / "results/demo/logs/fit/I.log").read_text()
    assert_same_fits(tmp_path / "results", local / "results")


def test_downloads_run_on_the_submitting_host(server, tmp_path):  # noqa: F811
    target, *_, manifest = write_manifest(tmp_path, server.url)
    output = snakemake(tmp_path, target, *SLURM, "--config", manifest)
    assert len(server.requests) == 3 and "submitted" not in output


def test_the_generic_profile_submits_through_any_command(local, tmp_path):
    submit = "sbatch --parsable --cpus-per-task={threads} --mem={resources.mem_mb} --time={resources.runtime}"  # noqa: E501
    profile = (
        "--profile",
        REPO / "workflow/profiles/generic",
        "--cluster-generic-submit-cmd",
        submit,
    )
    snakemake(tmp_path, *DEMO, *profile, "--", FIT)
    assert list(tmp_path.glob("slurm-*.out"))
    assert_same_fits(tmp_path / "results", local / "results")
