"""Use from a git address: as an installed command, and as a Snakemake module."""

from importlib.metadata import version

import pytest

from conftest import copy_checkout, install, run

pytestmark = pytest.mark.slow

MODULE = """
configfile: {demo!r}

module smallworlds:
    snakefile:
        gitfile({repository!r}, path="workflow/Snakefile", tag="v1")
    config:
        config

use rule * from smallworlds
"""


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    folder = copy_checkout(tmp_path_factory.mktemp("repository"))
    git = ["git", "-c", "user.name=tests", "-c", "user.email=tests@example.org"]
    for arguments in ["init"], ["add", "."], ["commit", "-m", "All"], ["tag", "v1"]:
        run([*git, *arguments], folder)
    return folder


@pytest.fixture(scope="module")
def commands(repository, tmp_path_factory):
    return install(tmp_path_factory.mktemp("env"), f"git+file://{repository}")


def test_the_installed_command_runs_the_demo_anywhere(commands, tmp_path):
    assert "smallworlds planet" in run([commands / "smallworlds", "--help"], tmp_path)
    assert run([commands / "smallworlds", "--version"], tmp_path).strip() == version("smallworlds")
    arguments = "--configfile=config/demo.yaml", "--cores", "2", "stellar_type_fig2"
    run([commands / "smallworlds", *arguments], tmp_path)
    assert (tmp_path / "results/demo/stellar_type/figures/fig2_samples.pdf").exists()


def test_the_workflow_is_a_module(commands, repository, tmp_path):
    demo = str(repository / "config/demo.yaml")
    (tmp_path / "Snakefile").write_text(MODULE.format(demo=demo, repository=str(repository)))
    command = [commands / "python", "-m", "snakemake", "--cores", "2"]
    run([*command, "stellar_type_fig3"], tmp_path, XDG_CACHE_HOME=str(tmp_path / "cache"))
    assert (tmp_path / "results/demo/stellar_type/figures/fig3_rocky_dace_fgk.png").exists()
    assert "waterfall_fig5" in run(
        [*command, "--dry-run"], tmp_path, XDG_CACHE_HOME=str(tmp_path / "cache")
    )
