"""The whole workflow on simulated data, in a copy of the checkout with a space in its path."""

import contextlib
import json
import os
import random
import re
import shutil
import signal
import subprocess
import time
from types import SimpleNamespace

import pandas as pd
import pytest
from PIL import Image

import smallworlds
from conftest import (
    CONFIG,
    REPO,
    assert_same_fits,
    copy_checkout,
    offline_environment,
    snakemake,
    snakemake_command,
)
from smallworlds.benchmarks import engines
from smallworlds.likelihoods.cvm import FastCvm, LiteralCvm
from smallworlds.likelihoods.kde_poisson import FastKdePoisson, LiteralKdePoisson
from smallworlds.likelihoods.mass_radius import MassRadius
from test_outputs import compile_latex
from test_surveys import write_genesis

pytestmark = pytest.mark.slow

DEMO = "--configfile", "config/demo.yaml"
PACKAGE = "scripts/smallworlds"


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = copy_checkout(tmp_path_factory.mktemp("my checkout"))
    snakemake(folder, *DEMO, "--cores", 2, "all", "checks", "findings")
    return folder


def planned(folder, *arguments, **settings):
    """The jobs of a dry run, as {rule: count}."""
    (folder / "changes.json").write_text(json.dumps(settings))
    output = snakemake(folder, *DEMO, "changes.json", "--dry-run", "--cores", 2, *arguments)
    stats = output.partition("Job stats:")[2].partition("\ntotal")[0]
    return {rule: int(n) for rule, n in re.findall(r"^(\w+) +(\d+)$", stats, re.M) if rule != "all"}


@contextlib.contextmanager
def edited(path, change=lambda text: text + b"\n# edited\n", code=True):
    if change and code and path.suffix == ".py":
        change = lambda text: text + b"\nEDITED = 1\n"  # noqa: E731
    before, stamp = path.read_bytes(), path.stat()
    path.write_bytes(change(before)) if change else path.unlink()
    try:
        yield
    finally:
        path.write_bytes(before)
        os.utime(path, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))


def test_every_output_is_marked_as_simulated(demo):
    root = demo / "results/demo"
    assert [path.name for path in root.parent.iterdir()] == ["demo"]
    assert not (demo / "resources/downloads").exists()
    marked = {
        "csv": lambda path: (
            "data" in pd.read_csv(path) and set(pd.read_csv(path)["data"]) <= {"simulated"}
        ),
        "tex": lambda path: "SIMULATED" in path.read_text(),
        "png": lambda path: "SIMULATED" in Image.open(path).info["Title"],
        "pdf": lambda path: b"SIMULATED" in path.read_bytes(),
        "nc": lambda path: b"simulated" in path.read_bytes(),
    }
    for suffix, is_marked in marked.items():
        paths = [path for path in root.rglob(f"*.{suffix}") if path.parent.name != "inputs"]
        assert len(paths) > 10 and [path for path in paths if not is_marked(path)] == []


def test_the_corrected_fits_recover_the_injected_truth(demo):
    card = pd.read_csv(demo / "results/demo/scorecard.csv").dropna(subset="published")
    ours = card[card["id"].str.contains("corrected|calibrated")]
    assert len(ours) == 14 and ours["sigma"].abs().max() < 3
    assert card.set_index("id")["value"]["joint.hydrogen_share_min"] == 0


def test_every_table_compiles(demo, tmp_path):
    tables = sorted((demo / "results/demo").rglob("*.tex"))
    assert len(tables) > 20
    for table in tables:
        compile_latex(tmp_path / shutil.copy(table, tmp_path))


def test_the_report_is_one_page_that_loads_nothing(demo):
    snakemake(demo, *DEMO, "--report", "report.html", "--", "all", "checks")
    page = (demo / "report.html").read_text(encoding="utf-8")
    assert "What was found" in page and "fig1 mass radius" in page
    assert "fig5 radii" in page and "fig3 hydrogen" in page and "SIMULATED DATA" in page
    assert re.search(r'<img alt=\\?"The scorecard\\?" src=\\?"data:image/png', page)
    assert not re.search(r'<(script|link|img)[^>]* (src|href)="https?:', page)


def test_a_second_run_does_nothing_whatever_the_cores_or_the_mirror(demo):
    assert planned(demo, "all", "checks") == {}
    assert planned(demo, "--cores", 1, mirror="elsewhere", checkpoint_seconds=1) == {}


def test_deleting_a_figure_or_editing_its_code_redraws_it_alone(demo):
    for suffix in "png", "pdf":
        with edited(demo / f"results/demo/waterfall/figures/fig9_corner.{suffix}", None):
            assert planned(demo) == {"waterfall_fig9": 1}
    with edited(demo / PACKAGE / "papers/plots/corner_plot.py"):
        assert planned(demo) == {"waterfall_fig9": 1}


@pytest.mark.parametrize("file", ["resources/style.mplstyle", f"{PACKAGE}/papers/plots/style.py"])
def test_editing_the_style_redraws_every_figure_and_nothing_else(demo, file):
    with edited(demo / file):
        jobs = planned(demo)
    assert len(jobs) > 20 and [rule for rule in jobs if "_fig" not in rule] == ["scorecard_html"]


def test_a_lost_fit_is_made_again(demo):
    with edited(demo / "results/demo/stellar_type/fits/luque-rwg_power.nc", None):
        assert planned(demo)["density_fit"] == 1


def test_a_comment_reruns_nothing(demo):
    with edited(demo / PACKAGE / "physics.py", code=False):
        assert planned(demo) == {}


def test_a_prior_reruns_its_own_fit_and_what_follows(demo):
    jobs = planned(demo, waterfall={"models": {"I_bw2": {"priors": {"mu_mr": [1, 5]}}}})
    assert jobs["period_radius_fit"] == 1 and "waterfall_table3" in jobs and "scorecard" in jobs
    assert not {"density_fit", "waterfall_fig5", "waterfall_fig9", "cks", "simulate"} & set(jobs)


@pytest.mark.parametrize(
    "file, period_radius_fits, density_fits",
    [
        (f"{PACKAGE}/population/kernels.py", 3, 0),
        (f"{PACKAGE}/likelihoods/cvm.py", 0, 15),
        (f"{PACKAGE}/inference/ensemble.py", 3, 0),
        ("results/demo/inputs/cks_weights.csv", 3, 0),
        ("results/demo/inputs/luque_palle_27.csv", 0, 7),
    ],
)
def test_code_and_inputs_rerun_the_fits_that_depend_on_them(
    demo, file, period_radius_fits, density_fits
):
    with edited(demo / file):
        jobs = planned(demo)
    assert (jobs.get("period_radius_fit", 0), jobs.get("density_fit", 0)) == (
        period_radius_fits,
        density_fits,
    )


def test_a_new_model_or_sample_leaves_the_other_fits_alone(demo):
    jobs = planned(
        demo,
        waterfall={"models": {"wide": {"wmf_max": 0.8}}},
        stellar_type={
            "samples": {"small": {"catalog": "dace", "cuts": {"max_radius_re": 1.3}}},
            "models": {"wet": {"compositions": ["water"], "law": "power"}},
        },
    )
    assert (jobs["period_radius_fit"], jobs["density_fit"], jobs["sample"]) == (1, 3 + 5, 1)


def test_the_genesis_curve_is_drawn_when_the_library_is_named(demo, tmp_path):
    folder = shutil.copytree(demo, tmp_path / "copy", symlinks=True)
    write_genesis(folder / "g.hdf5")
    figure = folder / "results/demo/waterfall/figures/fig4_periods.png"
    before = figure.read_bytes()
    settings = "genesis=g.hdf5", "waterfall={genesis_sets: [Gen-M-s22]}"
    snakemake(folder, *DEMO, "--config", *settings, "--cores", 2, "waterfall_fig4")
    assert figure.read_bytes() != before


def wait_for(condition, process):
    deadline = time.monotonic() + 180
    while not condition():
        assert process.poll() is None and time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("fit", ["waterfall/fits/I_corrected", "stellar_type/fits/luque-rwg_power"])
def test_killed_fits_resume_on_one_core_to_the_samples_of_an_unbroken_run(demo, tmp_path, fit):
    folder, rng = copy_checkout(tmp_path), random.Random(fit)
    unbroken, slower = demo, []
    if "luque" in fit:  # the demo's own would be over too soon
        unbroken, slower = folder / "unbroken", ["dynesty={live_points: 4000}"]
        unbroken.mkdir()
        settings = "--configfile", folder / DEMO[1], "--config", *slower
        snakemake(unbroken, *settings, "--cores", 2, f"results/demo/{fit}.nc")
    output, checkpoint = (
        folder / f"results/demo/{fit}.{suffix}" for suffix in ("nc", "checkpoint")
    )
    arguments = [
        *DEMO,
        "--config",
        "checkpoint_seconds=0.05",
        *slower,
        "--cores",
        1,
        f"results/demo/{fit}.nc",
    ]

    def stamp():
        return checkpoint.stat().st_mtime_ns if checkpoint.exists() else 0

    for how in signal.SIGKILL, signal.SIGINT:
        before = stamp()
        with subprocess.Popen(
            snakemake_command(*arguments),
            cwd=folder,
            env=offline_environment(),
            start_new_session=True,
            # A shell's background job ignores SIGINT, and so would its children.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            wait_for(lambda before=before: stamp() > before, process)
            time.sleep(rng.uniform(0, 0.1))
            os.killpg(process.pid, how)
        assert not output.exists()
        snakemake(folder, *DEMO, "--unlock")
    assert "resuming from" in snakemake(folder, "--verbose", *arguments)
    assert not checkpoint.exists()
    assert_same_fits(folder / "results", unbroken / "results")


def test_the_literal_density_engine_gives_the_fast_ones_posterior(demo, tmp_path):
    folder, fit = copy_checkout(tmp_path), "results/demo/stellar_type/fits/dace_fgk-rock.nc"
    settings = "stellar_type={defaults: {engine: literal}}", "dynesty={live_points: 60}"
    snakemake(folder, *DEMO, "--config", *settings, "--cores", 2, fit)
    literal, fast = (smallworlds.load_fit(root / fit) for root in (folder, demo))
    assert literal.spec.engine == "literal"
    assert (
        abs(literal.flat("mu_R").mean() - fast.flat("mu_R").mean()) < 0.4 * fast.flat("mu_R").std()
    )


def test_the_benchmark_finds_the_costs_of_engines_on_a_clock_of_our_own(simulated, monkeypatch):
    clock = [0.0]

    def charged(kind, seconds):
        def log_likelihood(self, points, original=kind.log_likelihood):
            clock[0] += seconds * len(points)
            return original(self, points)

        monkeypatch.setattr(kind, "log_likelihood", log_likelihood)

    costs = {
        FastKdePoisson: 0.01,
        LiteralKdePoisson: 3,
        FastCvm: 0.2,
        LiteralCvm: 8,
        MassRadius: 0.5,
    }
    for kind, seconds in costs.items():
        charged(kind, seconds)
    monkeypatch.setattr(engines, "time", SimpleNamespace(perf_counter=lambda: clock[0]))
    rocky, mixture = (smallworlds.model(name, draws=500) for name in ("rock", "h2"))
    data = simulated.survey, simulated.steam, simulated.samples["luque"], simulated.interiors
    samplers = CONFIG.emcee, CONFIG.dynesty.replace(live_points=50)
    table = engines.measure(
        *data, smallworlds.model("I", draws=100), rocky, [rocky, mixture], *samplers, 1
    ).set_index("name")
    ratios = table["ratio"][["period_radius_likelihood", "cvm_likelihood_single_call"]]
    assert list(ratios) == pytest.approx([300, 40])
    assert table["ours_s"]["hierarchical_likelihood"] == pytest.approx(0.5)


def test_a_composition_and_a_catalogue_are_added_by_config_alone(demo, tmp_path):
    folder = shutil.copytree(demo, tmp_path / "copy", symlinks=True)
    rows = [f"{m},{f},500,{m**0.27 * (1 + f / 3)}" for m in (0.3, 1, 5) for f in (0.01, 0.1, 0.5)]
    (folder / "carbon.csv").write_text("\n".join(["mass_me,fraction,teq_k,radius_re", *rows]))
    shutil.copy(folder / "results/demo/inputs/luque_palle_27.csv", folder / "my_catalogue.csv")
    manual = (REPO / "docs/architecture.md").read_text(encoding="utf-8")
    (folder / "added.yaml").write_text(re.search("```yaml\n(.*?)```", manual, re.S)[1])
    summary = "results/demo/stellar_type/summaries/mixtures/mine.csv"
    snakemake(folder, *DEMO, "added.yaml", "--cores", 2, summary)
    fitted = pd.read_csv(folder / summary).query("model == 'rock_carbon'").set_index("quantity")
    assert 0 < fitted["value"]["w_carbon"] < 1 and 1 < fitted["value"]["mu_carbon"] < 50
