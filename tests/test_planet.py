"""Answers for single planets: against drawn planets, planets that we know, and users' files."""

import io
import re
import shlex
from contextlib import redirect_stdout
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import constants, stats

import smallworlds as sw
from conftest import REPO
from smallworlds import planet_command
from smallworlds.data.catalogs.targets import read_targets
from smallworlds.inference.planet.answers import modes_me
from smallworlds.inference.planet.posterior import LN_MASS_EDGES
from smallworlds.pipeline.config import load_config
from smallworlds.pipeline.own_planets import plan_own_planets
from smallworlds.quadrature import midpoints, weighted_quantiles


@pytest.fixture(scope="module")
def reference(world):
    return sw.reference_population(**world.settings)


@pytest.fixture(scope="module")
def drawn(reference):
    """True planets at 620 K around Suns, from every draw of the population."""
    population, rng = reference.predictor.population, np.random.default_rng(0)
    places = np.full(6400, 620.0), np.zeros(6400, bool)
    parts = [pd.DataFrame(population.draw_at(x, *places, rng)._asdict()) for x in reference.points]
    return pd.concat(parts).dropna(subset="radius_re")


def weights(drawn, mass=None, radius=None):
    weight = (
        stats.norm.pdf(np.log(drawn["radius_re"] / radius[0]), 0, radius[1] / radius[0])
        if radius
        else 1
    )
    if mass:
        miss = drawn["mass_me"] - mass[0]
        weight = weight * np.exp(-0.5 * (miss / np.where(miss > 0, mass[1], mass[-1])) ** 2)
    return np.asarray(weight)


@pytest.mark.parametrize("mass", [(4.1, 0.5), (4.1, 1.5, 0.3), (0, 3 / 1.96)])
def test_classes_and_fractions_are_those_of_drawn_planets(reference, drawn, mass):
    given = {"mass": mass} if mass[0] else {"mass_below": 3}
    answer = reference.planet(radius=(1.72, 0.06), teq=620, **given)
    weight = weights(drawn, mass, (1.72, 0.06))
    chances = [answer[f"p_{kind}"] for kind in ("rock", "water", "gas", "none")]
    assert chances == pytest.approx(np.bincount(drawn["kind"], weight) / weight.sum(), abs=0.02)
    gas = (drawn["kind"] == 2).to_numpy()
    expected = weighted_quantiles(drawn["fraction"][gas], weight[gas], [0.1587, 0.5, 0.8413])
    assert list(answer[["gas_low", "gas", "gas_high"]]) == pytest.approx(expected, rel=0.08)


def test_a_radius_gives_the_masses_of_drawn_planets_and_a_mass_their_radii(reference, drawn):
    answer = reference.planet(radius=(2.1, 0.1), teq=620, period=10, star_mass=0.8)
    expected = weighted_quantiles(
        drawn["mass_me"], weights(drawn, radius=(2.1, 0.1)), [0.025, 0.5, 0.8413]
    )
    assert list(
        answer[["mass_pred_me_low95", "mass_pred_me", "mass_pred_me_high"]]
    ) == pytest.approx(expected, rel=0.05)
    k_ms = (2 * np.pi * constants.G / 864000 / (0.8 * 1.9884e30) ** 2) ** (1 / 3) * 5.9722e24
    assert answer["k_ms"] == pytest.approx(k_ms * answer["mass_pred_me"], rel=1e-3)
    answer = reference.planet(mass=(5, 0.5), teq=620)
    expected = weighted_quantiles(
        drawn["radius_re"], weights(drawn, (5, 0.5)), [0.1587, 0.5, 0.8413]
    )
    assert list(
        answer[["radius_pred_re_low", "radius_pred_re", "radius_pred_re_high"]]
    ) == pytest.approx(expected, rel=0.02)


def test_flat_priors_do_not_follow_the_population(reference):
    points = reference.points.copy()
    points[:, reference.spec.parameter_names().index("ln_water")] += 3
    usual, wet = (
        x.planet(mass=(4.1, 0.5), radius=(1.72, 0.06), teq=620)
        for x in (reference, replace(reference, points=points))
    )
    assert wet["p_water"] > 2 * usual["p_water"]
    assert wet["p_water_flat"] == pytest.approx(usual["p_water_flat"])


def test_without_a_temperature_the_answer_lies_between_and_says_so(reference):
    cold, unknown, hot = (reference.planet(radius=(1.8, 0.05), teq=x) for x in (350, None, 1600))
    assert cold["p_rock"] < unknown["p_rock"] < hot["p_rock"] and "no T_eq" in unknown["flags"]


def test_modes_are_the_peaks_that_a_dip_parts():
    x = midpoints(LN_MASS_EDGES)
    first, second, shoulder = (stats.norm.pdf(x, np.log(m), 0.2) for m in (7, 2.5, 5))
    assert modes_me(first + second / 2) == pytest.approx([7, 2.5], rel=0.02)
    assert len(modes_me(first + shoulder / 2)) == 1


def test_planets_that_we_know(real):
    table = (
        sw.reference_population().planets(real.folder / "tepcat_allplanets.csv").set_index("name")
    )
    assert table["p_rock"][["TRAPPIST-1e", "Kepler-010b", "Kepler-078", "GJ_0367"]].min() > 0.9
    assert table["p_rock"][["GJ_1214", "K2-018b", "L98-59d"]].max() < 0.01
    assert table["core"]["GJ_0367"] > 0.4 > 0.15 > table["core"]["TOI-561b"]
    assert table["p_none"]["HD_209458"] > 0.99 and "outside 0.5 to 4" in table["flags"]["HD_209458"]


def test_an_iron_planet_is_called_an_outlier_and_one_denser_than_iron_is_not(real):
    """The first is GJ 367 b as DACE lists it."""
    iron, denser = (
        sw.reference_population().planet(mass=(mass, 0.05), radius=(0.695, 0.022), teq=1367)
        for mass in (0.632, 2)
    )
    assert iron["p_rock_flat"] > 0.8 and "outlier" in iron["flags"] and "none" not in iron["flags"]
    assert "likely none" in denser["flags"] and "outlier" not in denser["flags"]


def test_a_list_gives_each_row_its_own_answer(reference, tmp_path):
    rows = [
        "both;4,1 +1,5 -0,3;1,72 ± 0,06;PC",
        "limit;<3;1,72 ± 0,06;PC",
        "radius;;1,72 ± 0,06;PC",
    ]
    rows += [
        "mass;5 ± 0,5;;PC",
        "giant;;11 ± 1;PC",
        "false;;1,5 ± 0,1;FP",
        "=1+1;>3;1,72 ± 0,06;PC",
    ]
    (tmp_path / "p.csv").write_text("\n".join(["name;mass;radius;disposition", *rows]), "utf-8")
    table = reference.planets(tmp_path / "p.csv")
    radius = {"radius": (1.72, 0.06)}
    alone = [
        radius | {"mass": (4.1, 1.5, -0.3)},
        radius | {"mass_below": 3},
        radius,
        {"mass": (5, 0.5)},
    ]
    expected = [reference.planet(**given)["p_rock"] for given in alone]
    assert list(table["p_rock"]) == pytest.approx(
        [*expected, np.nan, np.nan, expected[2]], nan_ok=True
    )
    assert "false positive" in table["flags"][5] and "is a limit" in table["flags"][6]


def test_what_a_catalogue_calculated_is_not_used(real, exports):
    reference, path = sw.reference_population(), exports / "nasa_pscomppars.csv"
    targets = read_targets(path).set_index("name")
    assert targets.loc["Proxima Cen b", ["mass_me", "radius_re"]].isna().all()
    assert np.isnan(targets["mass_me"]["Kepler-42 b"]) and targets["radius_re"]["Kepler-42 b"] > 0
    tidy = sw.read_planets(path).query("name in ['Proxima Cen b', 'Kepler-42 b']")
    assert list(reference.planets(tidy)["mass_pred_me"].notna()) == [True, False]


def test_a_mass_that_is_not_read_is_named_and_a_users_table_is_kept(reference, tmp_path):
    table = pd.DataFrame({"name": ["a"], "radius": 1.7, "radius_err": 0.1, "Mass_best": 4})
    assert "Mass_best is not read" in reference.planets(table)["flags"][0]
    table.to_csv(tmp_path / "planets.csv")
    with pytest.raises(SystemExit, match="not a table of ours"):
        planet_command.main(["--radius", "2", "--out", str(tmp_path)])


def test_a_toi_list_ignores_its_own_predicted_masses(reference, tmp_path):
    exofop = (
        "TOI,Predicted Mass (M_Earth),Period (days),Planet Radius (R_Earth),Stellar Mass (M_Sun)"
    )
    (tmp_path / "exofop.csv").write_text(f"{exofop}\n90001.01,30,365.25,1.5,1\n")
    archive = "toi,tid,pl_orbper,pl_rade,pl_radeerr1,pl_radeerr2,pl_eqt,st_teff,st_rad,st_logg"
    (tmp_path / "archive.csv").write_text(
        f"{archive}\n90001.01,1,365.25,1.5,0.1,-0.1,255,5772,1,4.438\n"
    )
    for name in "exofop", "archive":
        row = reference.planets(tmp_path / f"{name}.csv").iloc[0]
        assert 2 < row["mass_pred_me"] < 6 and row["k_ms"] == pytest.approx(
            0.08946 * row["mass_pred_me"]
        )
    assert row["teq_k"] == pytest.approx(278.3)


@pytest.mark.parametrize(
    "given, message",
    [
        ({"radius": (6, 0.1)}, "outside 0.5 to 4"),
        ({"mass": (50, 1)}, "outside 0.1 to 20"),
        ({"mass": 4, "radius": (1, 0.1)}, "needs its error"),
        ({"mass": (4, -1)}, "zero or less"),
        ({"radius": (np.nan, 1)}, "takes a value"),
        ({"mass_below": 3}, "no radius"),
    ],
)
def test_what_has_no_answer_is_refused(reference, given, message):
    with pytest.raises(sw.UserError, match=message):
        reference.planet(**given)


def test_the_commands_of_the_manual(real, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (REPO / "docs/planet.md").read_text(encoding="utf-8")
    (tmp_path / "toi.csv").write_text("name,radius,radius_err\n../$x b,1.5,0.1\n../$x c,2.5,0.1\n")
    printed = io.StringIO()
    with redirect_stdout(printed):
        for command in re.findall("^smallworlds planet (.*)", page, re.M):
            planet_command.main(shlex.split(command, comments=True))
    exec(re.search("```python\n(.*?)```", page, re.S)[1], {"smallworlds": sw})
    assert (tmp_path / "example.pdf").exists()
    assert re.search("```text\n(.*?)```", page, re.S)[1] in printed.getvalue()
    assert {path.name for path in tmp_path.glob("answers/*")} == {"planets.csv", "x.png", "x.pdf"}
    with pytest.raises(SystemExit, match="is the input"):
        planet_command.main(["answers/planets.csv", "--out", "answers"])


@pytest.mark.parametrize(
    "split, message",
    [
        ("radius:1.2", "planets' radius"),
        ("rho:5", "density"),
        ("fe:0", "'feh'"),
        ("feh:9", "are 12 and 0"),
    ],
)
def test_a_split_that_would_mislead_is_refused(tmp_path, split, message):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"name": [f"S{i} b" for i in range(12)], "feh": rng.random(12)})
    table = table.assign(mass=rng.uniform(1, 3, 12), mass_err=0.1, radius_err=0.02)
    table["radius"] = table["mass"] ** 0.27 * rng.normal(1, 0.03, 12)
    table.assign(rho=table.eval("5.5 * mass / radius**3")).to_csv(tmp_path / "p.csv", index=False)
    with pytest.raises(sw.UserError, match=message):
        plan_own_planets(load_config({"planets": "p.csv", "split": split}), tmp_path / "p.csv", ())
