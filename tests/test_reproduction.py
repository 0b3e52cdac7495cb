"""Both papers in full, on the real data, from an installed wheel."""

import json
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy import stats

import smallworlds as sw
from conftest import REPO, install, run
from smallworlds.inference.importance import sample_importance

pytestmark = pytest.mark.slow

# From an independent prototype of the same method: medians and their 1σ.
PROTOTYPE = {
    "waterfall.I.mu_mr": (2.82, 0.14),
    "waterfall.I.sigma_mr": (0.79, 0.05),
    "waterfall.I.mu_mw": (6.2, 1.3),
    "waterfall.I.sigma_mw": (1.72, 0.15),
    "waterfall.I.mu_wmf": (0.47, 0.03),
    "waterfall.I.sigma_wmf": (0.05, 0.03),
    "waterfall.I.f_star": (0.99, 0.04),
    "waterfall.I.s": (2.97, 0.5),
    "waterfall.I.chi1": (0.98, 0.02),
    "waterfall.I.chi2": (0.25, 0.04),
    "stellar_type.luque.mu_R": (19.1, 1.4),
    "stellar_type.luque_no_trappist.mu_R": (16.5, 2.3),
    "stellar_type.dace_m.mu_R": (18.5, 1.6),
    "stellar_type.dace_m_no_trappist.mu_R": (17.7, 2.0),
    "stellar_type.dace_fgk.mu_R": (37.7, 2.0),
    "waterfall.I.corrected.f_star": (0.88, 0.04),
    "stellar_type.dace_fgk.mu_R_selection": (21, 5),
    "stellar_type.dace_m.mu_R_selection": (19, 3.5),
}


@pytest.fixture(scope="module")
def results(mirror, tmp_path_factory):
    scratch, folder = (
        tmp_path_factory.mktemp("installed"),
        tmp_path_factory.mktemp("an empty folder"),
    )
    options = "--no-deps", "--no-index", "--no-build-isolation"
    run([sys.executable, "-m", "pip", "wheel", *options, REPO], scratch)
    command = [install(scratch / "env", *scratch.glob("*.whl")) / "smallworlds", "--cores", "2"]
    installed = {path: path.stat().st_mtime_ns for path in scratch.rglob("*")}
    run([*command, "all", "reference"], folder, SMALLWORLDS_MIRROR=str(mirror))
    one = "planet", "--radius", "1.5", "0.1", "--mirror", mirror
    assert "Earth masses" in run([command[0], *one], folder)
    assert {path: path.stat().st_mtime_ns for path in scratch.rglob("*")} == installed
    assert "Nothing to be done" in run(command, folder)
    return folder / "results"


@pytest.fixture(scope="module")
def card(results):
    return pd.read_csv(results / "scorecard.csv").set_index("id")


@pytest.mark.parametrize("name", PROTOTYPE)
def test_headline_fits_agree_with_the_prototype(card, name):
    assert card["value"][name] == pytest.approx(PROTOTYPE[name][0], abs=1.2 * PROTOTYPE[name][1])


def test_every_printed_number_is_scored_and_every_miss_has_a_cause(card):
    assert set(pd.read_csv(REPO / "resources/published.csv")["id"]) <= set(card.index)
    reasons = "Genesis is not shown|No comparison|It sits on|The data do not measure it|is rejected"
    assert card["note"][card["verdict"] == "not tested"].str.contains(reasons).all()
    assert "not tested" not in set(card["verdict"].filter(regex=r"^waterfall\.[IV]+\.\w+$"))
    assert not card["note"][card["verdict"] == "differs"].str.contains("not established").any()


def test_every_chain_meets_the_convergence_rule_by_arvizs_own_measure(results):
    import arviz

    paths = [*(results / "waterfall/fits").iterdir(), *(results / "joint/fits").iterdir()]
    assert len(paths) == 13
    for path in paths:
        found = arviz.summary(arviz.from_netcdf(path), kind="diagnostics", round_to="none")
        assert found["r_hat"].max() <= 1.01, path
        assert found["ess_bulk"].min() >= 1000 and found["ess_tail"].min() >= 400


def test_every_nested_evidence_is_that_of_importance_sampling(results):
    """DACE M's log-normal mixture has a narrow ridge, which random walks alone fall short on."""
    fits = [*map(sw.load_fit, sorted((results / "stellar_type/fits").iterdir()))]
    misses = {}
    for fit in (fit for fit in fits if "iterations" in fit.diagnostics):
        problem = fit.likelihood().log_likelihood, fit.parameters, np.random.default_rng(0)
        wanted = sample_importance(*problem, 4000).diagnostics["ln_z"]
        misses[fit.name] = (fit.diagnostics["ln_z"] - wanted) / fit.diagnostics["ln_z_err"]
    assert len(misses) == 25 and np.abs([*misses.values()]).max() < 3.5, misses
    assert abs(np.mean([*misses.values()])) < 0.8


def test_the_joint_fit_needs_hydrogen_and_python_gives_the_same_limits(results, card):
    full, steam_only = (sw.load_fit(results / f"joint/fits/{x}.nc") for x in ("full", "steam_only"))
    assert steam_only.rejection and not full.rejection
    assert card["value"]["joint.steam_only.elpd"] < -3 * card["err"]["joint.steam_only.elpd"]
    assert sw.limits(full, steam_only)[0] == pytest.approx(
        card["value"]["joint.hydrogen_share_min"]
    )
    # A rival that predicts as well takes the limits away.
    equal = replace(steam_only, pointwise=full.pointwise + 1e-6)
    assert sw.limits(full, equal)[:2] == (0, 100)
    weighted = full.data.detections.weight.sum() / full.data.selection.stars_searched
    assert full.occurrence().value == pytest.approx(weighted, rel=0.1)
    assert np.isnan(full.occurrence(kind="water").value)
    assert "do not reach" in full.occurrence(radius_re=(4, 6), kind="rock").note
    assert all(plot(full, Figure().subplots()).lines for plot in (sw.plot.radii, sw.plot.masses))


def test_the_shipped_reference_is_what_the_workflow_gives(results):
    """Rounding sends chains apart on other processors, so the draws agree only as samples do."""
    folders = REPO / "resources", results / "joint"
    shipped, today = (json.loads((x / "reference_population.json").read_bytes()) for x in folders)
    draws = np.array([shipped.pop("draws"), today.pop("draws")])
    for each in shipped, today:
        del each["provenance"]["versions"]
    fitted = [
        each["provenance"].pop("diagnostics")["mean_ln_likelihood"] for each in (shipped, today)
    ]
    assert shipped == today and fitted[0] == pytest.approx(fitted[1], abs=0.7)
    assert stats.ks_2samp(*draws).pvalue.min() > 1e-5
