import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.interpolate import RegularGridInterpolator

from conftest import CONFIG
from smallworlds import physics
from smallworlds.errors import UserError
from smallworlds.interiors.build import build, build_look_up
from smallworlds.interiors.interior import PowerLawRock
from smallworlds.interiors.interpolator import Models, build_interior
from smallworlds.interiors.leave_one_out import multilinear_errors_percent, nearest_errors_percent
from smallworlds.interiors.spec import GRIDS, InteriorSpec
from smallworlds.interiors.steam import read_aguichine2021
from smallworlds.interiors.water import carried, steam_2021, to_heaviest
from smallworlds.interpolation import look_up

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
    files = [world.folder / file for file in CONFIG.files_of(CONFIG.interior(name, grid))]
    other, _ = build(files, CONFIG.interior(name, grid), world.interiors["rock"])
    planet = np.array([5.0, 8.0]), np.array(0.3 if name == "water" else 0.01), np.array(600.0)
    np.testing.assert_allclose(
        other.radius_re(*planet), world.interiors[name].radius_re(*planet), rtol=0.2
    )


@pytest.mark.parametrize("grid", GRIDS)
def test_each_grid_holds_what_configs_are_checked_against(real, grid):
    name = {"exoplex": "rock", "aguichine2024": "water", "aguichine2021": "water"}.get(grid, "gas")
    held, files = GRIDS[grid], map(real.inputs.file, CONFIG.files_of(CONFIG.interior(name, grid)))
    files = list(files)
    rock = None if name == "rock" else real.interiors["rock"]
    choices = [
        {"age_gyr": age, "metallicity": z}
        for age in held.ages_gyr[::3]
        for z in held.metallicities or [None]
    ]
    for choice in choices or [{}]:
        interior, _ = build_look_up(files, CONFIG.interior(name, grid).replace(**choice), rock)
        assert interior.fraction_range == pytest.approx(held.fractions, rel=0.01)


def tracks(real, host):
    names = ["host", "fraction", "teq", "mass", "age", "radius"]
    file = real.folder / "aguichine2024_evolution.dat"
    table = pd.read_csv(file, sep=r"\s+", comment="#", names=names, usecols=range(6))
    return table.query("host == @host and age == 5 and fraction < 1")


@pytest.mark.parametrize("host", "MG")
def test_the_continuation_in_temperature_predicts_tracks_that_it_has_not_seen(real, host):
    known, steam = tracks(real, host), steam_2021(real.folder / "aguichine2021_grid.dat")
    found = carried(known.query("teq == 500"), steam, real.interiors["rock"]).query("teq == 700")
    error = np.abs(found["radius"].to_numpy() / known.query("teq == 700")["radius"] - 1).dropna()
    assert len(error) > 100 and error.median() < 0.015 and error.max() < 0.06


@pytest.mark.parametrize("host", "MG")
def test_each_host_takes_its_own_tracks_and_they_join_their_continuation(real, host):
    water, known = real.interiors["water"].for_host(host == "M"), tracks(real, host)
    mass, fraction, teq, radius = known[["mass", "fraction", "teq", "radius"]].to_numpy().T
    np.testing.assert_allclose(water.radius_re(mass, fraction, teq), radius, rtol=1e-6)
    teq = np.arange(400, 1301, 100.0)
    steps = np.diff(np.log(water.radius_re(np.array(4.0), np.array(0.3), teq)))
    assert (steps > 0).all() and steps.max() < 0.025 and steps[3:].sum() > 0.04
    assert list(water.continued(np.array(4.0), np.array(0.3), teq[[0, 2, 6]])) == [
        True,
        False,
        True,
    ]
    assert list(water.valid(np.array(4.0), np.array(0.3), np.array([100, 1300, 1400]))) == [1, 1, 0]


def test_the_steam_grids_continuation_in_mass_predicts_models_that_it_has_not_seen(real):
    *_, masses, radius = read_aguichine2021(real.folder / "aguichine2021_grid.dat")
    radius = radius[3][np.isfinite(radius[3, ..., -5:]).all(axis=-1)]
    shortened = np.where(masses < 13, np.log(radius), np.nan)
    found = np.exp(to_heaviest(shortened, np.log(masses)))
    assert len(radius) > 50 and np.abs(found / radius - 1)[:, -2:].max() < 0.02


def test_rock_is_near_an_independent_model_wherever_it_counts_as_valid(real):
    mass, radius = np.loadtxt(real.folder / "zeng2019_earthlike.txt").T
    for rock, tolerance in (real.interiors["rock"], 0.03), (PowerLawRock(), 0.06):
        planets = mass, np.array(0.325), np.zeros(1)
        valid = rock.valid(*planets)
        assert mass[valid].min() < 0.15 and mass[valid].max() > 19 and not valid.all()
        np.testing.assert_allclose(rock.radius_re(*planets)[valid], radius[valid], rtol=tolerance)


def test_condensed_water_starts_from_our_rock(real):
    ratio = real.interiors["water"].ratio(np.array([0.5, 2, 8]), np.array(0.001), np.array(250.0))
    assert ((ratio > 0.996) & (ratio < 1)).all()


def test_models_that_tang_flags_are_outside_the_grid(real):
    rows = np.loadtxt(real.folder / "tang2025.dat")
    _, _, teq, mass, percent, *_, flagged = rows[(rows[:, 0] == 1) & (rows[:, 1] == 10)].T
    valid = real.inputs.interior("gas", "tang2025").valid(
        mass, percent / 100, (teq / 50).round() * 50
    )
    assert (valid == (flagged == 0)).all() and (~valid).sum() == 123


def test_the_unit_of_radius_is_that_of_earths_density():
    from astropy.constants import M_earth, R_earth, R_jup

    density = (M_earth / (4 / 3 * np.pi * R_earth**3)).cgs.value
    ours = physics.EARTH_DENSITY_GCC, physics.JUPITER_RADIUS_RE
    assert ours == pytest.approx((density, (R_jup / R_earth).value), rel=1e-4)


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
    pd.DataFrame(vars(models)).drop(columns="continued").to_csv(
        tmp_path / "t.csv", sep=";", decimal=",", index=False
    )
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
    spoil(pd.DataFrame(vars(models)).drop(columns="continued")).to_csv(
        tmp_path / "t.csv", index=False
    )
    with pytest.raises(UserError, match=message):
        build([tmp_path / "t.csv"], TABLE, simulated.interiors["rock"])


@pytest.mark.parametrize("method", ["linear", "nearest"])
def test_look_up_is_scipys_interpolator_held_inside_its_axes(method):
    rng = np.random.default_rng(0)
    axes = np.linspace(0.2, 0.9, 5), np.sort(rng.random(2)), np.sort(rng.random(7))
    values = rng.random((5, 2, 7, 3))
    points = rng.random((20, 1)), rng.random(9), np.array(0.4)
    held = [
        np.clip(x, a[0], a[-1]) for x, a in zip(np.broadcast_arrays(*points), axes, strict=True)
    ]
    expected = RegularGridInterpolator(axes, values, method)(np.stack(held, axis=-1))
    np.testing.assert_allclose(look_up(axes, values, points, method), expected)
    even, between = np.arange(1, 10) / 10, np.arange(15, 90, 5) / 100  # nodes, and ties
    expected = RegularGridInterpolator((even,), even**2, method)(between)
    np.testing.assert_allclose(look_up((even,), even**2, (between,), method), expected)
