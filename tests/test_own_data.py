"""The commands of docs/own-data.md, run as written."""

import os
import re
import shutil
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import smallworlds
from conftest import REPO, run, snakemake
from smallworlds.frames import read_frame
from test_outputs import NAMES, compile_latex

pytestmark = pytest.mark.slow

QUICK = "dynesty={live_points: 200}"


def test_recipe_for_own_planets(mirror, real, recipe, tmp_path):
    # Rocky planets of two known core fractions, and one that is half water.
    rng, count = np.random.default_rng(0), 40
    mass, cool = rng.uniform(0.8, 3, count), np.arange(count) % 2 == 0
    radius = real.interiors["rock"].radius_re(mass, np.where(cool, 0.2, 0.5), np.zeros(1))
    mass[0], radius[0] = 1.0, 1.55
    table = pd.DataFrame(
        {"Name": NAMES + [f"Star {i} b" for i in range(count - len(NAMES))]}
    ).assign(
        mass=mass * rng.normal(1, 0.04, count),
        mass_err=0.04 * mass,
        radius=radius * rng.normal(1, 0.01, count),
        radius_err=0.01 * radius,
        teq_k=600,
        teff_k=np.where(cool, 3300, 5600),
        feh=np.where(np.arange(count) % 4 < 2, -0.2, 0.2),  # it has no bearing on the planets
    )
    table.loc[count] = ["Too big", 9, 1, 2.5, 0.1, 600, 5000, 0]
    table.to_csv(
        tmp_path / "my_planets.csv", sep=";", decimal=",", index=False, encoding="utf-8-sig"
    )
    output = snakemake(
        tmp_path, *recipe("planets=my_planets.csv split="), QUICK, SMALLWORLDS_MIRROR=str(mirror)
    )

    root = tmp_path / "results/own/my_planets"
    assert "1 removed: radius not below 1.6" in output
    assert list(read_frame(root / "sample.csv")["name"]) == list(table["Name"][:count])
    assert read_frame(root / "rejected.csv").to_numpy().tolist() == [
        ["Too big", 42, "radius not below 1.6 Earth radii"]
    ]
    core = read_frame(root / "results.csv").set_index("id")["value"]
    assert list(core[["core_fraction.m", "core_fraction.fgk"]]) == pytest.approx([20, 50], abs=5)
    assert read_frame(root / "tables/tableS1_host_types.csv")["significance_selection"][0] > 5
    classes = read_frame(root / "tables/tableS3_classes.csv")
    assert classes["p_rock"][0] < 0.01 and classes["p_rock"][1::2].min() > 0.8
    assert classes[["name", "fitted"]].iloc[-1].tolist() == ["Too big", False]
    alone = smallworlds.reference_population().planet(mass=(9, 1), radius=(2.5, 0.1), teq=600)
    assert classes["p_gas"].iloc[-1] == pytest.approx(alone["p_gas"])
    found = read_frame(root / "results.csv").set_index("id")
    assert abs(core["core_fraction.split"]) < 2 * np.ptp(
        found.loc["core_fraction.split", ["low", "high"]]
    )
    assert found["low"]["core_fraction.difference"] > 20
    words = f"Core fraction, M hosts: {core['core_fraction.m']:.1f}%"
    assert words in output and words in (root / "summary.md").read_text(encoding="utf-8")
    for name in "table4_sample", "tableS3_classes", "tableS7_split":
        compile_latex(root / f"tables/{name}.tex")
    assert [path.name for path in (tmp_path / "results").iterdir()] == ["own"]


def test_the_tutorial(mirror, tmp_path):
    page = (REPO / "docs/tutorial.md").read_text(encoding="utf-8")
    (tmp_path / "sample.csv").write_text(re.search("```csv\n(.*?)```", page, re.S)[1])
    commands = "".join(re.findall("```sh\n(.*?)```", page, re.S))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    output = run(["sh", "-ec", commands], tmp_path, SMALLWORLDS_MIRROR=str(mirror), PATH=path)
    assert "m/s" in output and "6 rocky, 1 H/He-rich" in output
    assert (tmp_path / "new/New_b.pdf").exists()
    core = read_frame(tmp_path / "results/own/sample/results.csv").iloc[0]
    assert core["low"] < 32 < core["high"]  # the planets were put on the Earth-like curve


def test_a_file_without_temperatures_is_told_what_was_left_out(mirror, recipe, tmp_path):
    shutil.copy(mirror / "luque_palle_27.csv", tmp_path / "wide sample.csv")
    output = snakemake(tmp_path, *recipe("max_radius_re"), QUICK, SMALLWORLDS_MIRROR=str(mirror))
    root = tmp_path / "results/own/wide sample"
    assert len(read_frame(root / "sample.csv")) == 27
    assert sorted(path.stem for path in (root / "fits").iterdir()) == ["all-h1", "all-rock"]
    for text in output, (root / "notes.txt").read_text():
        assert "Left out: the comparison of M" in text and "Left out: the fits with water" in text


def test_one_planet_is_classed_though_it_cannot_be_fitted(mirror, recipe, tmp_path):
    (tmp_path / "one.csv").write_text("name,mass,mass_err,radius,radius_err\na b,1,0.1,1,0.03\n")
    output = snakemake(tmp_path, *recipe("planets=one.csv"), SMALLWORLDS_MIRROR=str(mirror))
    root = tmp_path / "results/own/one"
    assert "1 rocky" in output and not (root / "fits").exists()
    assert read_frame(root / "results.csv")["value"].isna().all()


@pytest.mark.parametrize(
    "rows, message", [("a,,,1,0.05\n", "too few planets"), ("a,1,-1,1,1\n", "row 2")]
)
def test_a_bad_file_is_refused_before_any_job(tmp_path, rows, message):
    (tmp_path / "p.csv").write_text("name,mass,mass_err,radius,radius_err\n" + rows)
    output = snakemake(tmp_path, "--cores", 2, "--config", "planets=p.csv", ok=False)
    assert "p.csv" in output and message in output and "Traceback" not in output
    assert not (tmp_path / "results").exists()


def test_recipe_for_an_own_survey(mirror, recipe, tmp_path):
    shutil.copy(mirror / "dr25_planets.csv", tmp_path / "candidates.csv")
    shutil.copy(mirror / "dr25_stars.csv", tmp_path / "stars.csv")
    snakemake(tmp_path, *recipe("survey_stars=stars.csv"), SMALLWORLDS_MIRROR=str(mirror))
    root = tmp_path / "results/own/candidates"
    fit = smallworlds.load_fit(root / "fits/I.nc")
    # Adding up inverse completeness is an estimate that needs no model.
    weighted = read_frame(root / "sample.csv")["weight"].sum() / 88912
    assert np.median(fit.flat("f_star")) == pytest.approx(weighted, rel=0.2)
    table = (
        read_frame(root / "tables/table1_parameters.csv")
        .query("model == 'I'")
        .set_index("quantity")
    )
    assert np.isnan(table["value"]["f_star"]) == bool(fit.rejection)
    assert (fit.rejection or "passes its checks") in (root / "notes.txt").read_text()
    assert (root / "figures/fig5_radii.pdf").exists()
    assert len(list((root / "fits").iterdir())) == 5  # Model II stalls unless warm-up restarts


def test_recipe_for_a_survey_and_planets_together(mirror, real, recipe, tmp_path):
    shutil.copy(mirror / "dr25_planets.csv", tmp_path / "koi.csv")
    shutil.copy(mirror / "dr25_stars.csv", tmp_path / "searched.csv")
    shutil.copy(mirror / "tepcat_allplanets.csv", tmp_path / "masses.csv")
    rivals = "joint={models: {gas_only: null}}"
    snakemake(tmp_path, *recipe("planets=masses.csv"), rivals, SMALLWORLDS_MIRROR=str(mirror))
    root = tmp_path / "results/own/koi+masses/joint"
    fit = smallworlds.load_fit(root / "fits/full.nc")
    assert sorted(fit.sample.name) == sorted(read_frame(root / "sample.csv")["name"])
    assert fit.data.selection.stars_searched == 88912
    found = read_frame(root / "tables/table4_headlines.csv").set_index("id")["value"]
    assert np.isnan(found["hydrogen_share_min"]) == bool(fit.rejection)
    compile_latex(root / "tables/table3_occurrence.tex")


def test_recipe_for_an_own_interior_model(mirror, real, recipe, tmp_path):
    # The default rock with every core fraction relabelled: a fit must follow the labels.
    mass, core = (
        x.ravel() for x in np.meshgrid(np.geomspace(0.1, 15, 12), np.linspace(0.01, 0.9, 30))
    )
    radius = real.interiors["rock"].radius_re(mass, np.maximum(core - 0.1, 0.006), np.zeros(1))
    table = pd.DataFrame({"mass_me": mass, "fraction": core, "radius_re": radius})
    table.to_csv(tmp_path / "my_rock.csv", index=False)
    stored = "results/interior/my_rock/stellar_type/fits/dace_fgk-rock.nc"
    snakemake(tmp_path, *recipe("rock_table="), QUICK, "--", stored, SMALLWORLDS_MIRROR=str(mirror))
    default = smallworlds.fit("dace_fgk", "rock", dynesty={"live_points": 200}, **real.settings)
    cores = [
        fit.summary(withheld=True)["value"]["mu_R"]
        for fit in (default, smallworlds.load_fit(tmp_path / stored))
    ]
    assert cores[1] == pytest.approx(cores[0] + 10, abs=1.5)
