import functools
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

import smallworlds
from smallworlds.data.sample import Sample
from smallworlds.data.sources.manifest import read_manifest
from smallworlds.data.surveys.cks import build_cks
from smallworlds.files import sha256
from smallworlds.likelihoods.of_sample import samples_likelihood
from smallworlds.likelihoods.of_survey import survey_likelihood
from smallworlds.pipeline.config import load_config, read_yaml
from smallworlds.pipeline.demo.inputs import simulate
from smallworlds.pipeline.inputs import Inputs
from smallworlds.population.period_radius import orbits_of, survey_population

REPO = Path(__file__).parents[1]
CONFIG = load_config({})
MANIFEST = read_manifest(REPO / "resources/sources.tsv")

settings.register_profile("seeded", derandomize=True, max_examples=30, deadline=None, database=None)
settings.load_profile("seeded")


def folder_from(variable):
    if not os.environ.get(variable):
        if os.environ.get("CI"):
            pytest.fail(f"CI must set {variable}")
        pytest.skip(f"needs real data: set {variable} to a folder that holds it")
    return Path(os.environ[variable]).absolute()


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the end-to-end tests")


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and not item.config.getoption("--slow"):
        pytest.skip("slow: add --slow")


def pytest_collection_modifyitems(items):
    # Files go to the workers in this order, and none should be left alone with a long one.
    longest = "test_reproduction", "test_demo", "test_own_data", "test_period_radius", "test_api"
    rank = {name: i for i, name in enumerate(longest)}
    items.sort(key=lambda item: rank.get(item.path.stem, len(rank)))


def pytest_configure():
    # Workers inherit it. Two of them with a pool of BLAS threads each would fight over the cores.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"


@pytest.fixture(scope="session")
def mirror():
    return folder_from("SMALLWORLDS_MIRROR")


@pytest.fixture(scope="session")
def exports():
    return folder_from("SMALLWORLDS_EXPORTS")


@pytest.fixture(scope="session")
def simulated_inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("simulated")
    files = [name for name in MANIFEST if "_histogram" not in name]
    truth = load_config(read_yaml(REPO / "config/demo.yaml")).simulation
    surveys = {name: CONFIG.survey(name) for name in ("cks", "dr25")}
    _, *texts = simulate(files, truth, CONFIG.waterfall.models["I"], surveys, (0.01, 0.9), {}, 1)
    manifest = ["file\turl\tsha256\tcredit"]
    for name, text in zip(files, texts, strict=True):
        (folder / name).write_text(text, encoding="utf-8")
        manifest.append(f"{name}\thttp://127.0.0.1:9/\t{sha256(folder / name)}\tsimulated")
    (folder / "manifest.tsv").write_text("\n".join(manifest))
    return folder


class World:
    """One folder's inputs, real or simulated, and the models that are built on them."""

    def __init__(self, folder):
        self.folder, self.settings = folder, {"mirror": str(folder)}
        samples = list(CONFIG.stellar_type.samples)
        if (folder / "manifest.tsv").exists():
            self.settings["manifest"] = str(folder / "manifest.tsv")
            samples = [name for name in samples if not CONFIG.stellar_type.samples[name].without]
        self.inputs = inputs = Inputs(load_config(self.settings))
        inputs.catalog = functools.cache(inputs.catalog)
        inputs.steam = functools.cache(inputs.steam)
        self.interiors = {name: inputs.interior(name) for name in CONFIG.interiors}
        self.steam = inputs.steam()
        self.samples = {name: inputs.sample(name) for name in samples}
        files = (folder / f"cks_{part}.csv" for part in ("planets", "stars", "weights"))
        self.survey, _, self.planets = build_cks(*files, CONFIG.survey("cks"))

    def population(self, name="I", **changes):
        spec = smallworlds.model(name, **changes)
        return survey_population(spec, self.inputs.interiors_of(spec), orbits_of(self.survey, spec))

    def survey_likelihood(self, name="I", seed=0, **changes):
        return survey_likelihood(self.population(name, **changes), self.survey, seed)

    def density_likelihood(self, name, planets="luque", seed=0, max_radius_re=None, **changes):
        table = self.samples[planets] if isinstance(planets, str) else planets
        spec, sample = smallworlds.model(name, **changes), Sample.from_table(table, max_radius_re)
        return samples_likelihood(spec, self.interiors, [sample], seed)


@pytest.fixture(scope="session")
def simulated(simulated_inputs):
    return World(simulated_inputs)


@pytest.fixture(scope="session")
def real(mirror):
    return World(mirror)


@pytest.fixture(scope="session", params=["simulated", "real"])
def world(request):
    return request.getfixturevalue(request.param)


def snakemake_command(*arguments):
    return [sys.executable, "-m", "snakemake", *map(str, arguments)]


def offline_environment(**changes):
    """No mirror unless a test names one, and any stray download goes to a closed local port."""
    environment = {k: v for k, v in os.environ.items() if k != "SMALLWORLDS_MIRROR"}
    closed = "http://127.0.0.1:9"
    proxies = {
        "https_proxy": closed,
        "HTTPS_PROXY": closed,
        "no_proxy": "127.0.0.1",
        "NO_PROXY": "127.0.0.1",
    }
    return environment | proxies | changes


def run(command, cwd, ok=True, **environment):
    done = subprocess.run(
        command,
        cwd=cwd,
        env=offline_environment(**environment),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert (done.returncode == 0) == ok, done.stdout[-5000:]
    return done.stdout


def snakemake(cwd, *arguments, ok=True, **environment):
    """Runs a folder's own Snakefile if it has one, and otherwise this checkout's."""
    own = [] if (cwd / "Snakefile").exists() else ["--snakefile", REPO / "Snakefile"]
    return run(snakemake_command(*own, *arguments), cwd, ok, **environment)


@pytest.fixture(scope="session")
def recipe():
    """The arguments of the one command in docs/own-data.md that holds some text."""
    lines = (REPO / "docs/own-data.md").read_text(encoding="utf-8").replace("\\\n", "").splitlines()

    def find(text):
        (line,) = (line for line in lines if line.startswith("snakemake ") and text in line)
        return shlex.split(line)[1:]

    return find


def copy_checkout(folder):
    for name in "Snakefile", "README.md", "LICENSE", "pyproject.toml", ".gitignore", "profiles":
        shutil.copy(REPO / name, folder, follow_symlinks=False)
    for name in "workflow", "config", "scripts", "envs", "resources":
        skipped = shutil.ignore_patterns("downloads", "current", "__pycache__")
        shutil.copytree(REPO / name, folder / name, ignore=skipped)
    return folder


def assert_same_fits(first, second):
    fits = sorted(first.rglob("*.nc"))
    assert fits
    for path in fits:
        ours, theirs = map(smallworlds.load_fit, (path, second / path.relative_to(first)))
        np.testing.assert_equal(ours.draws, theirs.draws)


def install(folder, requirement):
    """Installs smallworlds alone into a new environment that borrows this one's libraries."""
    venv.create(folder)
    (packages,) = folder.glob("lib/python*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    options = "--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed"
    run([folder / "bin/python", "-m", "pip", "install", *options, requirement], folder)
    return folder / "bin"
