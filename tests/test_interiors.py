import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conftest import CONFIG
from smallworlds.errors import UserError
from smallworlds.interiors.build import build, build_look_up
from smallworlds.interiors.interpolator import Models, build_interior
from smallworlds.interiors.leave_one_out import multilinear_errors_percent, nearest_errors_percent
from smallworlds.interiors.spec import GRIDS, InteriorSpec

REFERENCE = (np.array([0.0, 1.0]), np.array([0.74, 0.93]))
TABLE = InteriorSpec(grid="table", file="t.csv")


@pytest.mark.parametrize("name", ["water", "gas"])
@given(mass=st.floats(1, 10), teq=st.floats(150, 1500))
def test_density_falls_as_volatiles_are_added_and_meets_rock_as_they_vanish(world, name, mass, teq):
    interior = world.interiors[name]
    fraction = np.r_[0, np.geomspace(1e-9, interior.fraction_range[1], 60)]
    ratio = interior.ratio(np.array(mass), fraction, np.array(teq))
    assert ratio[0] == 1 and ratio[1] == pytest.approx(1, abs=1e-3)
    assert (np.diff(ratio[fraction > 0.002]) < 0).all() and ratio[-1] < 0.6


@given(mass=st.floats(0.1, 30))
def test_rock_is_earth_like_at_earths_core_fraction_and_denser_with_more(world, mass):
    ratio = world.interiors["rock"].ratio(np.array(mass), np.array([0.1, 0.32, 0.7]), np.zeros(1))
    assert ratio[0] < ratio[1] < ratio[2] and ratio[1] == pytest.approx(1, abs=1e-4)


def test_earth_has_earths_radius(real):
    assert real.interiors["rock"].radius_re(
        np.ones(1), np.array(0.32), np.zeros(1)
    ) == pytest.approx(1, abs=0.015)


def test_steam_radii_lie_between_the_grids_two_core_fractions(real):
    rows = np.loadtxt(real.folder / "aguichine2021_grid.dat")
    rows = rows[(rows[:, 0] == 0.3) & (rows[:, 8] == 0) & (rows[:, 4] > 2.5) & (rows[:, 4] < 12)]
    ours = real.steam.radius_re(rows[:, 4] + rows[:, 5], rows[:, 1], rows[:, 2])
    # A little more iron than 0.3 makes a planet a little smaller.
    assert np.quantile(ours / (rows[:, 6] + rows[:, 7]), [0.02, 0.98]) == pytest.approx(
        0.997, abs=0.005
    )
    assert real.steam.radius_re(np.array(5.0), np.zeros(1), np.array(700.0)) == pytest.approx(
        5 ** (1 / 3.7), 1e-4
    )
    assert list(
        real.steam.extrapolated(np.array([0.3, 5, 50]), np.array(0.4), np.array(600.0))
    ) == [1, 0, 1]


@pytest.mark.parametrize("name, grid", CONFIG.checks.alternative_grids.items())
def test_alternative_grids_give_similar_radii(world, name, grid):
    # Different models, so this only catches a wrong column or unit.
    files = [world.folder / file for file in CONFIG.grid_files[grid]]
    other, _ = build(files, CONFIG.interior(name, grid), world.interiors["rock"])
    planet = np.array([5.0, 8.0]), np.array(0.3 if name == "water" else 0.01), np.array(600.0)
    np.testing.assert_allclose(
        other.radius_re(*planet), world.interiors[name].radius_re(*planet), rtol=0.2
    )


@pytest.mark.parametrize("grid", GRIDS)
def test_each_grid_holds_what_configs_are_checked_against(real, grid):
    name = {"exoplex": "rock", "aguichine2024": "water", "aguichine2021": "water"}.get(grid, "gas")
    held, files = GRIDS[grid], [real.folder / file for file in CONFIG.grid_files[grid]]
    rock = None if name == "rock" else real.interiors["rock"]
    choices = [
        {"age_gyr": age, "metallicity": z} for age in held.ages_gyr for z in held.metallicities
    ]
    for choice in choices or [{}]:
        interior, _ = build_look_up(files, CONFIG.interior(name, grid).replace(**choice), rock)
        assert interior.fraction_range == pytest.approx(held.fractions, rel=0.01)


@pytest.fixture
def models():
    nodes = itertools.product([1, 2, 3.5, 6, 9], [0.01, 0.03, 0.1, 0.2, 0.5], [400, 700])
    mass, fraction, teq = np.array(list(nodes), dtype=float).T
    return Models(mass, fraction, teq, mass**0.27 + fraction**0.5 * teq / 500)


def test_leave_one_out_errors_are_those_of_really_rebuilding_the_grid(models):
    whole = build_interior(models, True, REFERENCE)
    truth = whole.relative_density(models.mass_me, models.radius_re)
    nearest, multilinear = (
        nearest_errors_percent(models, whole),
        multilinear_errors_percent(models, whole),
    )
    assert np.isfinite(multilinear).sum() == 3 * 3 * 2
    for i in range(len(truth)):
        point = models.mass_me[i], models.fraction[i], models.teq_k[i]
        without = build_interior(models[np.arange(len(truth)) != i], True, REFERENCE)
        assert nearest[i] == pytest.approx(100 * (without.ratio(*point, "nearest") / truth[i] - 1))
        if np.isfinite(multilinear[i]):
            planes = (models.mass_me != point[0]) & (models.fraction != point[1])
            without = build_interior(models[planes], True, REFERENCE)
            assert multilinear[i] == pytest.approx(100 * (without.ratio(*point) / truth[i] - 1))


def test_an_own_table_gives_back_its_radii(models, simulated, tmp_path):
    pd.DataFrame(vars(models)).to_csv(tmp_path / "t.csv", sep=";", decimal=",", index=False)
    interior, _ = build([tmp_path / "t.csv"], TABLE, simulated.interiors["rock"])
    np.testing.assert_allclose(
        interior.radius_re(models.mass_me, models.fraction, models.teq_k), models.radius_re
    )


@pytest.mark.parametrize(
    "spoil, message",
    [
        (lambda t: t.assign(fraction=100 * t["fraction"]), "row 4.*fraction from 0 to 1"),
        (lambda t: t.drop(columns="teq_k"), "missing column teq_k"),
        (lambda t: pd.concat([t, t[:1]]), "row 52: an earlier row"),
        (lambda t: t[t["mass_me"] == 1], "at least two masses"),
    ],
)
def test_a_bad_own_table_is_refused(models, simulated, tmp_path, spoil, message):
    spoil(pd.DataFrame(vars(models))).to_csv(tmp_path / "t.csv", index=False)
    with pytest.raises(UserError, match=message):
        build([tmp_path / "t.csv"], TABLE, simulated.interiors["rock"])
