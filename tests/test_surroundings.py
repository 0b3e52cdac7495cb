"""A run works whatever the user's shell, home folder and disks are like."""

import fcntl
import os
import shutil
import sys

import numpy as np
import pytest

import smallworlds as sw
from conftest import REPO, copy_checkout, install, run, snakemake, snakemake_command

pytestmark = pytest.mark.slow

DEMO = "--configfile", "config/demo.yaml", "--cores", "2"
FIGURE = "results/demo/stellar_type/figures/fig2_samples.png"
VERSION = (REPO / ".python-version").read_text().strip()
KERNEL = """
import numpy as np
from smallworlds.population.compiled import compiled

@compiled
def double(x):
    return 2 * x

print(double(np.arange(3)))
"""


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    folder = copy_checkout(tmp_path_factory.mktemp("plain"))
    snakemake(folder, *DEMO, "stellar_type_fig2")
    return folder


def test_awkward_surroundings_give_the_same_figure(plain, tmp_path):
    """A path with a space, Jupyter, a matplotlibrc, no home folder and no resource module."""
    folder = tmp_path / "My Drive (2)"
    commands = install(folder / "env", plain)
    (folder / "sitecustomize.py").write_text("import psutil, sys\nsys.modules['resource'] = None")
    (tmp_path / "a file").touch()
    (work := folder / "work").mkdir()
    (work / "random.py").write_text("raise SystemExit('the user has a script of this name')")
    (work / "matplotlibrc").write_text("text.usetex: True\nlines.linestyle: :\n")
    homeless = {"HOME": str(tmp_path / "a file/home"), "XDG_CACHE_HOME": "", "XDG_CONFIG_HOME": ""}
    output = run(
        [commands / "smallworlds", *DEMO, "stellar_type_fig2"],
        work,
        MPLBACKEND="module://matplotlib_inline.backend_inline",
        PYTHONPATH=str(folder),
        **homeless,
    )
    assert (work / FIGURE).read_bytes() == (plain / FIGURE).read_bytes()
    assert "peak memory" not in output and "temporary cache" not in output


def test_a_copied_checkout_redraws_nothing(plain, tmp_path):
    folder = shutil.copytree(plain, tmp_path / "copy", symlinks=True, copy_function=shutil.copy)
    for path in folder.glob("results/demo/data/**/*.*"):
        path.touch()  # as if copied last
    assert "Nothing to be done" in snakemake(folder, *DEMO, "stellar_type_fig2")


def test_a_read_only_results_folder_gets_one_line(tmp_path):
    (tmp_path / "results").mkdir(0o555)
    as_a_user = ["setpriv", "--bounding-set", "-dac_override"] if os.geteuid() == 0 else []
    arguments = "--snakefile", REPO / "Snakefile", "--configfile", REPO / "config/demo.yaml"
    output = run([*as_a_user, *snakemake_command(*arguments, "--cores", 1)], tmp_path, ok=False)
    assert output.count("cannot be written") == 1 and "Traceback" not in output


def test_fits_are_stored_and_opened_where_no_lock_can_be_had(simulated, tmp_path):
    fit = sw.fit("dace_m", "rock", dynesty={"live_points": 100}, **simulated.settings)
    with (tmp_path / ".partial.fit.nc").open("w") as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        fit.save(tmp_path / "fit.nc")
        np.testing.assert_equal(sw.load_fit(tmp_path / "fit.nc").draws, fit.draws)


@pytest.mark.parametrize("suffix, kept", [("nbi", 0), ("nbi", 40), ("nbc", 500)])
def test_a_damaged_numba_cache_is_rebuilt(tmp_path, suffix, kept):
    (tmp_path / "kernel.py").write_text(KERNEL)
    command, cache = [sys.executable, "kernel.py"], tmp_path / "cache"
    run(command, tmp_path, NUMBA_CACHE_DIR=str(cache))
    (file,) = cache.rglob(f"*.{suffix}")
    file.write_bytes(file.read_bytes()[:kept])
    assert run(command, tmp_path, NUMBA_CACHE_DIR=str(cache)) == "[0 2 4]\n"
    assert file.stat().st_size > kept


@pytest.mark.parametrize("other", [f"python{VERSION}", "micromamba", None])
def test_run_finds_or_fetches_a_python_when_the_default_is_another(tmp_path, other):
    tools = tmp_path / "tools"
    tools.mkdir()
    for name in "cat", "cksum", "dirname", "mkdir", "ln":
        (tools / name).symlink_to(shutil.which(name))
    # It passes for a Python that suits, and stops the script where that would start to build.
    suits = f'case "$*" in -c*) echo "$0";; --version) echo Python {VERSION}.1;; *) exit 1;; esac'
    fetches = f'mkdir -p "$5/bin" && ln -s "{tools}/good" "$5/bin/python"'
    scripts = {"python3": '[ "$1" = --version ] && echo Python 3.9.1', "good": suits}
    scripts |= {other: fetches if other == "micromamba" else suits} if other else {}
    for name, body in scripts.items():
        (tools / name).write_text(f"#!/bin/sh\n{body}\n")
        (tools / name).chmod(0o755)
    settings = {"PATH": str(tools), "PYTHON": "", "SMALLWORLDS_VENV": str(tmp_path / "my env")}
    output = run([REPO / "run", "true"], tmp_path, ok=False, **settings)
    assert ("Fetching" in output) == (other != f"python{VERSION}")
    assert (f"my env, with Python {VERSION}" if other else "set PYTHON") in output


def test_a_numba_cache_from_before_the_compiled_sum_is_rebuilt(tmp_path):
    (tmp_path / "kernel.py").write_text(KERNEL)
    command, cache = [sys.executable, "kernel.py"], tmp_path / "cache"
    run(command, tmp_path, NUMBA_CACHE_DIR=str(cache))
    (file,) = cache.rglob("*.nbc")
    os.utime(file, (1, 1))
    run(command, tmp_path, NUMBA_CACHE_DIR=str(cache))
    assert file.stat().st_mtime > 1
