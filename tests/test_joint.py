"""The joint population's quadratures, against planets that are drawn one by one."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import smallworlds as sw
from conftest import CONFIG
from smallworlds.data.catalogs.cuts import select
from smallworlds.data.catalogs.planets import from_frame
from smallworlds.data.specs import Cuts
from smallworlds.data.systems import shared_systems
from smallworlds.inference.limits import not_rocky_shares
from smallworlds.likelihoods.joint import weighed_sample
from smallworlds.likelihoods.mass_at_radius import MassAtRadius
from smallworlds.likelihoods.simulate_masses import simulate_masses
from smallworlds.likelihoods.simulate_survey import share_in_window, simulate_survey
from smallworlds.population.occurrence import Occurrence


@pytest.fixture(scope="module")
def joint(world):
    return sw.likelihood(["cks", "dace"], "full", **world.settings)


def true_point(population, **changes):
    values = CONFIG.joint.truths["mixed"] | changes
    return np.array([values[name] for name in population.parameters.names])


def test_a_mass_has_the_density_of_drawn_planets_that_pass_the_cut(joint):
    population, sample, rng = joint.population, joint.masses.sample, np.random.default_rng(0)
    point = true_point(population, m_core=0.1, m_ln_volatile=-0.5)
    found = np.exp(joint.masses.pointwise(point[None])[0])
    for i in np.argsort(sample.radius_re)[len(sample) // 10 :: len(sample) // 5]:
        places = (np.full(400_000, x[i]) for x in (sample.teq_k, sample.m_dwarf))
        drawn = population.draw_at(point, *places, rng)
        mass, error = drawn.mass_me, sample.mass_err_me[i]
        miss = np.log(drawn.radius_re / sample.radius_re[i])
        weight = np.nan_to_num(
            stats.norm.pdf(miss, 0, sample.radius_err_re[i] / sample.radius_re[i])
        )
        density = weight @ stats.norm.pdf(sample.mass_me[i], mass, error) * sample.mass_me[i]
        assert found[i] == pytest.approx(
            density / (weight @ stats.norm.sf(4 * error, mass, error)), rel=0.08
        )


def test_a_survey_detects_the_planets_that_the_likelihood_expects(joint):
    population, survey, rng = joint.population, joint.data[0], np.random.default_rng(0)
    point = true_point(population)
    per_star = 0.85 / share_in_window(population, survey.selection, point, rng)
    found = simulate_survey(population, survey, point, 30 * per_star, rng).detections
    edges = joint.radii.period_edges[::5], joint.radii.radius_edges[::5]
    counts = np.histogram2d(np.log(found.period_d), np.log(found.radius_re), edges)[0]
    expected = 30 * joint.radii.expected_counts(point[None]).reshape(5, 5, 5, 5).sum(axis=(1, 3))
    assert (np.abs(counts - expected) < 4 * np.sqrt(expected) + 0.04 * expected).all()


@pytest.mark.parametrize("model", ["full", "VI_corrected"])
def test_occurrence_rates_are_those_of_drawn_planets(world, joint, model):
    population = joint.population if model == "full" else world.population(model)
    point = (
        true_point(population)
        if model == "full"
        else population.parameters.from_unit(np.full(len(population.parameters), 0.45))
    )
    selection, names = world.survey.selection, population.parameters.names
    rates = Occurrence(population, point[None], selection.radius_window_re)
    planets = population.draw(point, 300_000, np.random.default_rng(0))
    counted = selection.in_window(planets.period_d, planets.radius_re)
    each = point[names.index("f_star")] / counted.sum()
    for period_d, radius_re in ((1, 10), (1, 1.8)), ((10, 100), (1.8, 4)), ((3, 50), (3, 6)):
        inside = pd.Series(planets.period_d).between(*period_d) & pd.Series(
            planets.radius_re
        ).between(*radius_re)
        drawn = each * np.bincount(planets.kind[inside], minlength=4)
        assert rates.in_box(period_d, radius_re)[0] == pytest.approx(drawn, rel=0.04, abs=0.0015)
    if model == "full":
        edges = np.log([0.5, 1.7, 4, 9, 25])
        drawn = [
            np.histogram(np.log(planets.mass_me[planets.kind == j]), edges)[0] for j in range(3)
        ]
        assert rates.by_mass(edges)[0] == pytest.approx(
            each * np.array(drawn), rel=0.04, abs=0.0015
        )
        kinds = planets.kind[counted & (planets.radius_re < 4) & (planets.kind > 0)]
        assert not_rocky_shares(rates)["gas"][0] == pytest.approx(100 * np.mean(kinds == 2), abs=1)


def test_masses_picked_by_radius_and_cut_pass_their_check_only_at_the_truth(joint):
    population, rng = joint.population, np.random.default_rng(0)
    point = true_point(population)
    catalog = from_frame(simulate_masses(population, joint.masses.sample, point, 600, rng))
    masses = MassAtRadius(
        population, weighed_sample(catalog, population.spec, population.interiors["rock"])
    )
    wrong = true_point(population, mu_core=0.5)
    assert (
        masses.checks(point[None], rng)["p_mass"] > 0.01 > masses.checks(wrong[None], rng)["p_mass"]
    )


def test_the_systems_terms_add_up_to_the_likelihood(joint):
    size = len(joint.population.parameters)
    points = joint.population.parameters.from_unit(np.random.default_rng(0).random((5, size)))
    assert joint.pointwise(points).sum(axis=1) == pytest.approx(
        joint.log_likelihood(points), rel=1e-5
    )


def test_a_star_in_both_data_sets_is_one_system(real):
    likelihood = sw.likelihood(["cks", "dace"], "full", **real.settings)
    sample, names = likelihood.masses.sample, real.planets["name"].to_numpy()
    surveyed, weighed = likelihood.stars
    kepler_10 = weighed[list(sample.name).index("Kepler-10 b")]
    assert set(names[surveyed == kepler_10]) == {"K00072.01", "K00072.02"}
    shared = sample.name[np.isin(weighed, surveyed)]
    of_kepler = sum(name.startswith(("Kepler", "KOI")) for name in shared)
    shifted = (replace(sample, period_d=sample.period_d * (1 + k / 1000)) for k in range(1, 21))
    by_chance = [np.isin(*shared_systems(real.survey.detections, x)[::-1]).sum() for x in shifted]
    assert len(shared) - of_kepler <= max(by_chance) < of_kepler
    apart = shared_systems(real.survey.detections, replace(sample, period_d=np.empty(0)))
    assert not np.isin(*apart).any()


def test_cuts_on_any_column_and_on_a_guessed_mass():
    table = pd.DataFrame({"name": ["a b", "c b", "d b", "e b"], "mass_me": 1.0, "radius_re": 1.0})
    table = table.assign(mass_err=[0.1, 0.1, 0.1, 0.5], radius_err=0.1, feh=[-0.2, 0.1, None, 0])
    cuts = Cuts(between={"feh": (None, 0.1)}, max_mass_err_over_guess=0.4)
    assert list(select(from_frame(table, ["feh"]), cuts).rejected["reason"]) == [
        "feh not below 0.1",
        "no feh",
        "mass error above 40% of the guessed mass",
    ]
