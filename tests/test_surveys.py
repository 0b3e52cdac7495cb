import h5py
import numpy as np
import pandas as pd
import pytest
from scipy import integrate, stats

from conftest import CONFIG, REPO
from smallworlds.data.catalogs.genesis import read_genesis, transition_period_d
from smallworlds.data.surveys.cks import build_cks
from smallworlds.data.surveys.star_table import completeness_from_stars
from smallworlds.data.surveys.tabulated import build_tabulated
from smallworlds.errors import UserError
from smallworlds.likelihoods.simulate_survey import simulate_survey
from smallworlds.pipeline.config import load_config, read_yaml
from smallworlds.pipeline.demo import surveys as demo

OWN = CONFIG.survey("own")
FORTY_PLANETS = {"period_d": np.geomspace(3.1, 19, 40), "radius_re": 2.0}


def solar_transit_chance(period, radius=None):
    return 1 / 215.03 / np.cbrt((period / 365.25) ** 2)


def from_map(folder, planets, completeness, stars, **window):
    settings = OWN.replace(stars_searched=stars, **window)
    axes = np.geomspace(*settings.period_d, 12), np.geomspace(*settings.radius_re, 12)
    period, radius = (x.ravel() for x in np.meshgrid(*axes))
    table = {"period_d": period, "radius_re": radius, "completeness": completeness(period, radius)}
    pd.DataFrame(table).to_csv(folder / "map.csv", index=False)
    pd.DataFrame(planets).to_csv(folder / "planets.csv", index=False)
    return build_tabulated(folder / "planets.csv", settings, completeness=folder / "map.csv")[0]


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


def intensity(impact):
    """The quadratic law, over its mean on the disc by numerical integration."""

    def law(r):
        return np.polyval([-0.27, -0.39, 1], 1 - np.sqrt(1 - r**2))

    return law(impact) / integrate.quad(lambda r: 2 * r * law(r), 0, 1)[0]


@pytest.mark.parametrize(
    "period, radius, shape, scale, plateau",
    [
        (5, 1.0, 27.8185, 0.32432, 0.945075),
        (30, 1.5, 27.8185, 0.32432, 0.945075),
        (50, 1.2, 32.6448, 0.268898, 0.889724),
        (90, 3.0, 31.6342, 0.279425, 0.886144),
    ],
)
def test_completeness_from_a_star_table_is_the_mean_over_its_stars(
    world, dr25, period, radius, shape, scale, plateau
):
    stars = pd.read_csv(world.folder / "dr25_stars.csv")
    impact = np.arange(len(stars)) * 0.6180339887 % 1  # evenly spread, one for each star
    geometry = stars["radius"] / 215.03 / np.cbrt(stars["mass"] * (period / 365.25) ** 2)
    hours = 24 * period * geometry / np.pi * np.sqrt(1 - impact**2)
    depth = 1e6 * (radius / 109.076 / stars["radius"]) ** 2 * intensity(impact)
    signal = depth / stars["rrmscdpp04p5"] * np.sqrt(1280 / period * hours / 4.5)
    wanted = np.mean(geometry * plateau * stats.gamma.cdf(signal, shape, 0, scale))
    assert dr25.selection.completeness(np.array(period), np.array(radius)) == pytest.approx(
        wanted, rel=0.015
    )


@pytest.mark.parametrize(
    "transits, plateau", [(2, 0.699), (3.5, 0.7337), (8, 0.875), (36.5, 0.9174), (400, 0.945)]
)
def test_an_obvious_planet_is_kept_as_often_as_dr25_kept_it(transits, plateau):
    one, period = np.ones(1), 1280 / transits
    found = completeness_from_stars(one, one, one, OWN)(np.array(period), np.array(10.0))
    assert found / solar_transit_chance(period) == pytest.approx(plateau, rel=1e-3)


def test_dr25_radii_agree_with_the_limb_darkened_fits_of_cks(real, caplog):
    listed = real.folder / "dr25_planets.csv"
    wide = OWN.replace(radius_re=(0.3, 16))
    ours = build_tabulated(listed, wide, real.folder / "dr25_stars.csv").planets[
        ["name", "radius_re"]
    ]
    assert "dr25_planets.csv" in caplog.text and "limb darkening" in caplog.text
    cks = pd.read_csv(real.folder / "cks_planets.csv", skipinitialspace=True)
    both = ours.merge(cks, left_on="name", right_on="id_koicand").merge(
        pd.read_csv(listed), left_on="name", right_on="kepoi_name"
    )
    # Radius ratios, so that the two catalogues' stellar radii do not enter.
    offset = np.log(both["radius_re"] / 109.076 / both["koi_srad"] / both["koi_ror"]).dropna()
    assert len(offset) > 900
    assert abs(stats.trim_mean(offset, 0.05)) < 0.01 and abs(offset.median()) < 0.015


@pytest.mark.parametrize("fitted", [False, True])
def test_only_radii_from_a_uniform_disc_are_rescaled(tmp_path, caplog, fitted):
    true = np.linspace(1.5, 4, 400)
    impact = np.linspace(0, 1, 2000)
    found = np.cumsum((intensity(impact) * (1 - impact**2) ** 0.25) ** 0.7)
    impact = np.interp((np.arange(400) + 0.5) / 400, found / found[-1], impact)
    depth = (true / 109.076 / 0.8) ** 2 * intensity(impact)
    radius = (true if fitted else 0.8 * 109.076 * np.sqrt(depth)).round(2)
    planets = {"koi_period": 10, "koi_prad": radius, "koi_srad": 0.8, "koi_depth": 1e6 * depth}
    ours = from_map(tmp_path, planets, solar_transit_chance, 50_000).detections.radius_re
    assert stats.gmean(ours / true) == pytest.approx(1, abs=1e-3)
    assert ("limb darkening" in caplog.text) != fitted


def test_the_archives_radii_are_left_alone(real, exports):
    listed = exports / "koi_cumulative.csv"
    ours = build_tabulated(listed, OWN, real.folder / "dr25_stars.csv")[2]
    theirs = pd.read_csv(listed, comment="#").set_index("kepoi_name")["koi_prad"]
    np.testing.assert_array_equal(ours["radius_re"], theirs[ours["name"]])


def test_the_demos_surveys_read_back_as_they_were_drawn(simulated, tmp_path, monkeypatch):
    drawn = []

    def keep(*arguments):
        drawn.append(simulate_survey(*arguments))
        return drawn[-1]

    monkeypatch.setattr(demo, "simulate_survey", keep)
    population = simulated.population()
    truth = load_config(read_yaml(REPO / "config/demo.yaml")).simulation.period_radius.plain()
    point = np.array([truth[name] for name in population.parameters.names])
    specs = {name: CONFIG.survey(name) for name in ("cks", "dr25")}
    demo.write_surveys(tmp_path, population, point, specs, np.random.default_rng(0))
    cks = (tmp_path / f"cks_{part}.csv" for part in ("planets", "stars", "weights"))
    read = (
        build_cks(*cks, specs["cks"])[0],
        build_tabulated(tmp_path / "dr25_planets.csv", specs["dr25"], tmp_path / "dr25_stars.csv")[
            0
        ],
    )
    for ours, theirs in zip(read, drawn, strict=True):
        planets = theirs.detections.period_d, theirs.detections.radius_re
        np.testing.assert_allclose(ours.detections.radius_re, planets[1])
        np.testing.assert_allclose(
            ours.selection.completeness(*planets),
            theirs.selection.completeness(*planets),
            rtol=0.01,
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
        settings = CONFIG.survey("own").replace(stars_searched=dr25.selection.stars_searched)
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


@pytest.mark.parametrize("window", [(3, 100), (0.5, 20)])
@pytest.mark.parametrize("plateau", [1, 0.5])
def test_a_map_without_the_transit_probability_is_refused(tmp_path, window, plateau):
    def efficiency(period, radius):
        return plateau * stats.norm.cdf(10 * radius**2 / np.cbrt(period), 7)

    with pytest.raises(UserError, match=r"map.csv: completeness = .*transit probability"):
        from_map(tmp_path, FORTY_PLANETS, efficiency, 5000, period_d=window)


@pytest.mark.parametrize("size, mass", [(0.15, 0.12), (0.4, 0.4), (1, 1), (3, 1.2), (8, 1.1)])
def test_a_true_map_is_accepted_from_m_dwarfs_to_giants(tmp_path, caplog, size, mass):
    def completeness(period, radius):
        chance = np.minimum(solar_transit_chance(period) * size / np.cbrt(mass), 1)
        return chance * stats.norm.cdf(1e6 * (radius / 109.076 / size) ** 2, 30, 5)

    planets = FORTY_PLANETS | {"radius_re": 5.5}
    assert len(from_map(tmp_path, planets, completeness, 2000, period_d=(0.5, 100))) == 40
    assert ("Unless they are giants" in caplog.text) == (size > 3)


def test_a_star_table_of_hosts_alone_is_refused(real, tmp_path):
    listed = real.folder / "dr25_planets.csv"
    stars = pd.read_csv(real.folder / "dr25_stars.csv")
    stars[stars["kepid"].isin(pd.read_csv(listed)["kepid"])].to_csv(tmp_path / "hosts.csv")
    with pytest.raises(UserError, match=r"planets per star.*hosts.csv must list every star"):
        build_tabulated(listed, OWN, tmp_path / "hosts.csv")


def test_too_few_stars_searched_are_refused(simulated, tmp_path):
    total = np.sum(1 / solar_transit_chance(FORTY_PLANETS["period_d"]))
    assert len(from_map(tmp_path, FORTY_PLANETS, solar_transit_chance, round(total / 4.5))) == 40
    with pytest.raises(UserError, match=r"planets.csv.* mean 6(\.\d+)? planets.*stars_searched"):
        from_map(tmp_path, FORTY_PLANETS, solar_transit_chance, int(total / 6))
    files = (simulated.folder / f"cks_{part}.csv" for part in ("planets", "stars", "weights"))
    with pytest.raises(UserError, match=r"surveys\.cks\.stars_searched"):
        build_cks(*files, CONFIG.survey("cks").replace(stars_searched=1000))


def test_one_planet_where_the_survey_is_nearly_blind_only_warns(tmp_path, caplog):
    def completeness(period, radius):
        return solar_transit_chance(period) * np.where(radius < 1.2, 1e-4, 1)

    planets = FORTY_PLANETS | {"radius_re": np.r_[1.0, np.full(39, 2.0)]}
    assert len(from_map(tmp_path, planets, completeness, 1000)) == 40
    assert "P = 3.1 d and R = 1 Earth radii" in caplog.text


def test_a_short_survey_of_m_dwarfs_is_accepted(tmp_path, caplog):
    rng = np.random.default_rng(0)
    size = rng.uniform(0.15, 0.6, 3000)
    stars = {"radius": size, "mass": size, "cdpp": rng.lognormal(np.log(600), 0.5, 3000)}
    pd.DataFrame(stars).to_csv(tmp_path / "stars.csv", index=False)
    pd.DataFrame(FORTY_PLANETS).to_csv(tmp_path / "planets.csv", index=False)
    settings = OWN.replace(period_d=(0.5, 20), observed_d=27)
    assert len(build_tabulated(tmp_path / "planets.csv", settings, tmp_path / "stars.csv")[0]) == 40
    assert "beyond 9 d show fewer than 3 transits" in caplog.text


def write_genesis(path):
    """Body 1 is made of dry 1 and 2 and icy 3. Icy body 4 migrates inward alone."""
    with h5py.File(path, "w") as file:
        run = file.create_group("Gen-M-s22/run1")
        snapshots = {"t": [9, 9, 0, 0, 0, 0], "id": [1, 4, 1, 2, 3, 4], "mass": [8, 1, 2, 2, 4, 1]}
        for name, values in (snapshots | {"sma": [0.1, 0.25, 1, 2, 3, 4]}).items():
            run[f"snapshots/{name}"] = values
        run["planets/b/id"], run["planets/b/bb"] = 1, [2, 3]
        run["planets/c/id"], run["planets/c/bb"] = 4, [4]


def test_genesis_water_is_that_of_the_building_blocks(tmp_path):
    write_genesis(path := tmp_path / "g.hdf5")
    planets, reason = read_genesis(["Gen-M-s22"], 2.7, path)
    np.testing.assert_allclose(planets, [[8, 11.55, 0.25], [1, 45.66, 0.5]], rtol=1e-3)
    drier = read_genesis(["Gen-M-s22"], 3.5, path)[0]
    assert not reason and list(drier["wmf"]) == [0, 0.5]
    assert transition_period_d(drier) == pytest.approx(np.sqrt(11.55 * 45.66), rel=1e-3)
    planets, reason = read_genesis(["Gen-M-s50"], 2.7, path)
    assert planets.empty and "g.hdf5 could not be read" in reason
