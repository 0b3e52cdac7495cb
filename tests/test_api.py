"""The Python interface, and the examples of docs/python.md as they are written."""

import inspect
import io
import pickle
import re
import shutil
import subprocess
import sys
import tarfile
from dataclasses import replace

import h5py
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import smallworlds as sw
from conftest import REPO, run, snakemake
from smallworlds.data.catalogs.planets import from_frame
from smallworlds.papers.stellar_type.quoted import quoted

RELEASED_FORMAT_1 = "a5e842f0e68e87aa74de931ded531bd7d29a9107"
QUICK = {"dynesty": {"live_points": 200}}


@pytest.fixture(scope="module")
def survey_fit(simulated):
    return sw.fit("cks", "I", **simulated.settings)


@pytest.fixture(scope="module")
def density_fit(simulated):
    return sw.fit("luque", "h2_mass", **QUICK, **simulated.settings)


def test_the_manuals_examples(real, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    real.samples["dace_m"].to_csv("my_planets.csv", index=False)
    sw.fit("cks", "I_corrected").save("results/waterfall/fits/I_corrected.nc")
    page, names = (REPO / "docs/python.md").read_text(encoding="utf-8"), {}
    for example in re.findall("```python\n(.*?)```", page, re.S):
        assert len(example.splitlines()) <= 5
        exec(example, names)
    assert len(names["classes"]) == 32 and len(names["pooled"].classes()) == 32 + 29
    seen = real.survey.detections
    box = (
        (seen.period_d > 10) & (seen.period_d < 50) & (seen.radius_re > 1.8) & (seen.radius_re < 4)
    )
    assert names["rate"].value == pytest.approx(seen.weight[box].sum() / 24981, rel=0.2)
    assert names["refit"].flat("mu_mw").max() > 15 >= names["fit"].flat("mu_mw").max()
    worst = names["diagnostics"].describe()
    assert worst["r_hat"]["max"] <= 1.01 and worst["ess_bulk"]["min"] >= 1000
    assert names["left"].lines and names["right"].lines


def test_importing_the_package_imports_nothing_heavy(tmp_path):
    code = "import sys, smallworlds; print(*sys.modules)"
    assert not {"numpy", "pydantic", "snakemake"} & set(
        run([sys.executable, "-c", code], tmp_path).split()
    )


def test_every_public_name_exists_and_is_documented():
    members = [getattr(sw, name) for name in sw.__all__]
    members += [getattr(sw.plot, name) for name in sw.plot.__all__]
    for method in "summary", "draw", "occurrence", "refit", "to_arviz", "save":
        members.append(getattr(sw.SurveyFit, method))
    assert [member for member in members if not inspect.getdoc(member)] == []


@pytest.mark.parametrize("kind", ["survey_fit", "density_fit"])
def test_a_stored_fit_needs_no_other_file(kind, request, tmp_path, monkeypatch):
    import arviz

    fit = request.getfixturevalue(kind)
    fit.save(tmp_path / "fit.nc")
    monkeypatch.delenv("SMALLWORLDS_MIRROR", raising=False)
    loaded, points = sw.load_fit(tmp_path / "fit.nc"), fit.points(3)
    assert (loaded.spec, loaded.data_id, loaded.provenance) == (
        fit.spec,
        fit.data_id,
        fit.provenance,
    )
    pd.testing.assert_frame_equal(loaded.summary(), fit.summary())
    pd.testing.assert_frame_equal(loaded.draw(500), fit.draw(500))
    np.testing.assert_equal(*(x.likelihood().log_likelihood(points) for x in (loaded, fit)))
    for theirs in arviz.from_netcdf(tmp_path / "fit.nc"), loaded.to_arviz():
        np.testing.assert_equal({k: v.to_numpy() for k, v in theirs.posterior.items()}, fit.draws)
    with arviz.from_netcdf(tmp_path / "fit.nc"):
        assert sw.load_fit(tmp_path / "fit.nc").data_id == fit.data_id
    assert pickle.loads(pickle.dumps(loaded)).data_id == fit.data_id


def test_likelihoods_add(simulated):
    cool = simulated.samples["dace_m"]  # and other planets of the same median mass
    warm = cool.assign(name=cool["name"] + "x", teff_k=5600, radius_re=0.98 * cool["radius_re"])
    both, pooled = sw.likelihood([cool, warm], "h2", **simulated.settings), pd.concat([cool, warm])
    points = both.population.parameters.from_unit(np.random.default_rng(0).random((5, 7)))
    wanted = sw.likelihood(pooled, "h2", **simulated.settings).log_likelihood(points)
    np.testing.assert_allclose(both.log_likelihood(points), wanted, atol=1e-3)
    m, fgk = (sw.likelihood(part, "h2", **simulated.settings) for part in (cool, warm))
    assert (m + fgk)(points[0]) == pytest.approx(wanted[0], abs=1e-3)
    with pytest.raises(sw.UserError, match="not independent"):
        both + m
    with pytest.raises(sw.UserError, match="share a spec"):
        both + sw.likelihood("luque", "h3", **simulated.settings)


def test_a_pooled_fit_classes_each_sample_as_it_was_fitted(simulated):
    cool = simulated.samples["dace_m"]
    warm = cool.assign(
        name=cool["name"] + "x", teff_k=5600, teq_k=np.nan, mass_me=2 * cool["mass_me"]
    )
    warm["radius_re"] *= 2**0.27
    warm.loc[:4, "teq_k"] = 1200
    fit = sw.fit([cool, warm], "h2", **QUICK, **simulated.settings)
    alone = sw.likelihood(warm, "h2", **simulated.settings)
    wanted = alone.class_probabilities(fit.points(500))[np.argsort(alone.data[0].position), 1]
    np.testing.assert_allclose(fit.classes()["p_water"][len(cool) :], wanted)


def test_a_table_may_be_indexed_by_name_or_mended_in_python(simulated):
    planets = sw.read_planets(simulated.folder / "luque_palle_27.csv")
    mended = planets.assign(reason="no mass error").set_index("name")
    spec = sw.model("h1").with_priors(sigma_R=np.array([0.01, 0.2]))
    ours, wanted = (sw.likelihood(x, spec, **simulated.settings) for x in (mended, planets))
    assert ours.data[0].checksum == wanted.data[0].checksum


def test_the_readers_own_table_is_taken_back(exports):
    planets = sw.read_planets(exports / "nasa_pscomppars.csv")
    assert set(from_frame(planets)["name"]) >= set(planets["name"][planets["reason"] == ""])


def test_planets_too_hot_for_water_give_no_evidence_on_it(simulated):
    planets = sw.read_planets(simulated.folder / "luque_palle_27.csv")
    hot = planets[planets["radius_re"] < 1.3].assign(teq_k=2000)
    models = "h1", "h2", "h2_gas"
    fits = {name: sw.fit(hot, name, **QUICK, **simulated.settings) for name in models}
    found = quoted(fits, ["h1"]).set_index("quantity")
    assert found["value"].isna().to_dict() == {
        "core_fraction": False,
        "ln_bayes_factor": True,
        "ln_bayes_factor_water": True,
    }
    assert fits["h2"].classes()["flags"].str.endswith("only rock could be tried").all()


def test_the_last_weight_is_flagged_at_its_bound(simulated):
    summary = sw.fit("dace_fgk", "h2", **QUICK, **simulated.settings).summary()
    assert list(summary["at_bound"][["w_R", "w_W"]]) == ["upper", "lower"]


def test_a_fit_of_simulated_data_says_so_everywhere(survey_fit):
    fit = replace(survey_fit, simulated=True)
    assert "SIMULATED" in repr(fit) and "SIMULATED" in repr(fit.occurrence())
    assert set(fit.summary()["data"]) == {"simulated"} == {fit.to_arviz().attrs["data"]}
    assert sw.plot.periods(fit, Figure().subplots()).texts[0].get_text() == "SIMULATED DATA"


def test_a_density_fit_draws_its_distribution(density_fit):
    model, observed = sw.plot.densities(density_fit, Figure().subplots()).lines
    assert (
        np.abs(np.interp(observed.get_xdata(), *model.get_data()) - observed.get_ydata()).max()
        < 0.3
    )


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda fit, _: fit.occurrence(period_d=(10, 400)), "inside what the survey measured"),
        (lambda fit, _: fit.occurrence(kind="gas"), "'gas' is unknown"),
        (lambda fit, _: fit.spec.with_priors(mu_wm=(1, 2)), "Did you mean 'mu_w"),
        (lambda fit, _: fit.spec.with_priors(chi1=(0, 2)), "chi1.*within 0 to 1"),
        (lambda fit, _: sw.plot.densities(fit), "takes a DensityFit"),
        (lambda fit, world: sw.fit(fit.data, "h2", **world.settings), "fits masses and radii"),
        (lambda _, world: sw.fit(world.samples["luque"][:2], "h1", **world.settings), "too few"),
        (lambda _, world: sw.fit(world.samples["luque"], "I", **world.settings), "fits periods"),
        (lambda _, world: sw.fit("luque", "h1", sead=2), "Did you mean 'seed'"),
        (lambda fit, _: sw.fit(fit.data, "I", cuts={"max_radius_re": 2}), "no effect"),
        (lambda fit, _: fit.spec.replace(priors={"mu_mww": (2, 3)}), "Did you mean"),
        (lambda *_: sw.load_fit(REPO / "README.md"), "not a fit of smallworlds"),
    ],
)
def test_mistakes_are_named(survey_fit, simulated, call, message):
    with pytest.raises(sw.UserError, match=message):
        call(survey_fit, simulated)


@pytest.mark.parametrize("name", ["simulated_posterior_v1", "simulated_chain_v1"])
def test_a_lone_posterior_of_format_1_opens_whole(name, tmp_path):
    import arviz

    stored = REPO / f"tests/data/{name}.nc"
    ours, theirs = sw.load_fit(stored), arviz.from_netcdf(stored)
    np.testing.assert_equal({k: v.to_numpy() for k, v in theirs.posterior.items()}, ours.draws)
    assert list(ours.summary().index) == list(ours.draws) and "SIMULATED" in repr(ours)
    if ours.nested:
        ln_z = np.logaddexp.reduce(ours.nested.ln_likelihood + ours.nested.ln_prior_mass)
        assert ln_z == pytest.approx(ours.diagnostics["ln_z"])
    else:
        np.testing.assert_equal(
            *(x.log_likelihood["counts"].values for x in (theirs, ours.to_arviz()))
        )
    ours.save(tmp_path / "again.nc")
    assert repr(sw.load_fit(tmp_path / "again.nc")) == repr(ours)
    with pytest.raises(sw.UserError, match="format 1, which holds no data"):
        ours.draw(10)

    with h5py.File(shutil.copy(stored, tmp_path / "later.nc"), "r+") as file:
        file.attrs["format_version"] = 99
    with pytest.raises(sw.UserError, match="format 99"):
        sw.load_fit(tmp_path / "later.nc")


@pytest.mark.slow
def test_fits_that_the_first_release_writes_get_their_inputs_from_their_folder(tmp_path):
    archive = subprocess.run(["git", "archive", RELEASED_FORMAT_1], cwd=REPO, capture_output=True)
    if archive.returncode:
        pytest.skip("needs this repository's git history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path, filter="data")
    names = "waterfall/fits/I_corrected", "stellar_type/fits/luque-h2_mass"
    paths = [f"results/demo/{name}.nc" for name in names]
    snakemake(tmp_path, *paths, "--cores", 2, "--configfile", "config/demo.yaml")
    chain, nested = (sw.load_fit(tmp_path / path) for path in paths)
    found = chain.likelihood().log_likelihood(chain.points(len(chain.pointwise))[:5])
    np.testing.assert_allclose(found, chain.pointwise[:5].sum(axis=1), atol=0.05)
    assert chain.occurrence().value == pytest.approx(np.median(chain.flat("f_star")), rel=0.01)
    planets = pd.read_csv(tmp_path / "results/demo/data/samples/luque.csv")
    assert nested.places.pivot_mass_me == pytest.approx(planets["mass_me"].median(), rel=0.01)
    assert len(nested.draw(100)) == 100 and "does not model the cuts" in repr(nested)
    with pytest.raises(sw.UserError, match="did not model its sample's cuts"):
        nested.refit(nested.spec)
