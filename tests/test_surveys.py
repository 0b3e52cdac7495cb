import h5py
import numpy as np
import pandas as pd
import pytest
from scipy import stats

from conftest import CONFIG
from smallworlds.data.catalogs.genesis import read_genesis
from smallworlds.data.surveys.tabulated import build_tabulated
from smallworlds.errors import UserError


def test_real_samples_have_the_sizes_of_the_papers(real):
    assert [len(real.planets), *map(len, real.samples.values())] == [714, 27, 20, 32, 25, 29]


def test_cks_completeness_gives_back_each_planets_detection_probability(world):
    seen, selection = world.survey.detections, world.survey.selection
    geometry = selection.completeness(seen.period_d, np.array(29.0))
    ours = selection.completeness(seen.period_d, seen.radius_re) / geometry
    assert np.std(ours - world.planets["detection_probability"]) < 0.01


def test_cks_weights_give_the_published_radius_histogram(real):
    published = pd.read_csv(real.folder / "cks_radius_histogram.csv").query("1.2 < bin_center < 4")
    ln_centre = np.log(published["bin_center"].to_numpy())
    edges = np.exp(
        np.r_[ln_centre, 2 * ln_centre[-1] - ln_centre[-2]] - np.diff(ln_centre).mean() / 2
    )
    ours = np.histogram(real.planets["radius_re"], edges, weights=real.planets["weight"])[0] / 24981
    assert (np.abs(ours - published["occ"]) < published["occ_err"].astype(float)).all()


@pytest.fixture(scope="module")
def dr25(world):
    files = (
        world.folder / "dr25_planets.csv",
        CONFIG.survey("dr25"),
        world.folder / "dr25_stars.csv",
    )
    return build_tabulated(*files)[0]


@pytest.mark.parametrize("period, radius", [(5, 1.0), (30, 1.5), (90, 3.0)])
def test_completeness_from_a_star_table_is_the_mean_over_its_stars(world, dr25, period, radius):
    stars = pd.read_csv(world.folder / "dr25_stars.csv")
    geometry = stars["radius"] / 215.03 / np.cbrt(stars["mass"] * (period / 365.25) ** 2)
    hours = 24 * period * geometry / 4
    depth = 1e6 * (radius / 109.076 / stars["radius"]) ** 2
    signal = depth / stars["rrmscdpp04p5"] * np.sqrt(1280 / period * hours / 4.5)
    wanted = np.mean(geometry * stats.gamma.cdf(signal, 17.56, 1, 0.49))
    assert dr25.selection.completeness(np.array(period), np.array(radius)) == pytest.approx(
        wanted, rel=0.01
    )


def test_a_completeness_map_stands_in_for_the_stars(world, dr25, tmp_path):
    period, radius = (
        x.ravel() for x in np.meshgrid(np.geomspace(3, 100, 25), np.geomspace(0.5, 8, 80))
    )
    table = pd.DataFrame(
        {
            "period_d": period,
            "radius_re": radius,
            "completeness": dr25.selection.completeness(period, radius),
        }
    )

    def survey(rows):
        rows.to_csv(tmp_path / "map.csv", index=False)
        settings = CONFIG.survey("own").replace(stars_searched=1000)
        return build_tabulated(
            world.folder / "dr25_planets.csv", settings, completeness=tmp_path / "map.csv"
        )[0]

    planets = dr25.detections.period_d, dr25.detections.radius_re
    np.testing.assert_allclose(
        survey(table).selection.completeness(*planets),
        dr25.selection.completeness(*planets),
        rtol=0.05,
    )
    for rows, message in [
        (table[1:], "every pair"),
        (table[period < 50], "less than the window"),
        (table.assign(completeness=100 * table["completeness"]), "fraction from 0 to 1"),
        (table.assign(completeness=0), "completeness is zero"),
    ]:
        with pytest.raises(UserError, match=message):
            survey(rows)


def write_genesis(path):
    """Icy 3 absorbs dry 2, then dry 1 absorbs 3. Body 4 migrates inward alone."""
    with h5py.File(path, "w") as file:
        run = file.create_group("Gen-M-s22/run1")
        snapshots = {"t": [9, 9, 0, 0, 0, 0], "id": [1, 4, 1, 2, 3, 4], "mass": [8, 1, 2, 2, 4, 1]}
        collisions = {"collision_time": [5, 2], "particle_i": [1, 3], "particle_j": [3, 2]}
        for name, values in (snapshots | {"sma": [0.1, 0.25, 1, 2, 3, 4]}).items():
            run[f"snapshots/{name}"] = values
        for name, values in collisions.items():
            run[f"collisions/{name}"] = values
        run["planets/b/id"], run["planets/c/id"] = 1, 4


def test_genesis_water_is_averaged_by_mass_in_order_of_time(tmp_path):
    write_genesis(tmp_path / "g.hdf5")
    planets = read_genesis(tmp_path / "g.hdf5", ["Gen-M-s22"], 2.7)
    np.testing.assert_allclose(planets, [[8, 11.55, 0.25], [1, 45.66, 0.5]], rtol=1e-3)
    assert list(read_genesis(tmp_path / "g.hdf5", ["Gen-M-s22"], 3.5)["wmf"]) == [0, 0.5]
    with pytest.raises(UserError, match="not laid out"):
        read_genesis(tmp_path / "g.hdf5", ["Gen-M-s50"], 2.7)
