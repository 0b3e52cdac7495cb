from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats

from conftest import CONFIG
from smallworlds.data.surveys.survey import Detections
from smallworlds.inference.survey_fit import SurveyFit
from smallworlds.inference.verdict import rejection
from smallworlds.likelihoods.kde_poisson import DrawnKdePoisson, LiteralKdePoisson
from smallworlds.likelihoods.planet_rates import planet_rates
from smallworlds.likelihoods.poisson import Poisson
from smallworlds.likelihoods.simulate_survey import share_in_window, simulate_survey
from smallworlds.pipeline.config import load_config
from smallworlds.population.laws import WMF_LAWS, bernstein_cdf
from smallworlds.population.occurrence import Occurrence
from smallworlds.population.period_radius import overall_shares
from smallworlds.population.priors import Uniform
from smallworlds.population.sparse_table import SparseTable
from smallworlds.quadrature import cell_weights

TYPICAL = np.array([2.4, 0.7, 6.0, 1.3, 0.35, 0.08, 0.9, 3.0, 0.9, 0.3])
CORRECTED = np.r_[TYPICAL, 7, 2.3, -0.1, 12, 0.2, 3.5, 0.4]
POINTS = {"published": TYPICAL, "corrected": CORRECTED}
NARROW = np.array([3.0, 0.1, 6.0, 0.1, 0.312, 0.005, 1.0, 1.2, 0.9, 0.1])
ALL_ROCK = np.array([3.0, 0.15, 6.0, 0.1, 0.3, 0.005, 1.0, 2.0, 0.999, 0.999])


def prior_point(population, seed):
    cube = np.random.default_rng(seed).random((1, len(population.parameters)))
    point = population.parameters.from_unit(cube)[0]
    if population.spec.wmf == "uniform":
        point[4:6].sort()
    return point


def literal_counts(world, point, repeats, **changes):
    literal, counts = world.survey_likelihood(engine="literal", **changes), []
    for literal.seed in range(repeats):  # noqa: B020
        counts.append(literal.expected_counts(point[None])[0])
    return np.array(counts)


@pytest.mark.parametrize(
    "entry, point",
    [
        ({}, NARROW),
        ({}, ALL_ROCK),
        ({}, 1),
        ({}, 2),
        ({"wmf": "uniform"}, 3),
        ({"wmf": "bernstein"}, 4),
        ({"hosts": "survey", "wmf_max": 1}, 5),
        ({"bandwidth": 0.25}, TYPICAL),
        ({"bandwidth": 4}, TYPICAL),
        ({"hydrogen": True, "free": ["p0_d", "k1"]}, 6),
    ],
)
@pytest.mark.slow
def test_fast_counts_are_the_mean_of_the_literal_ones(world, entry, point):
    # Counts are linear in the draws, so their mean is exact where that of ln L is not.
    recipe, repeats = world.survey_likelihood(draws=2500, **entry), 12
    point = prior_point(recipe.population, point) if isinstance(point, int) else point

    def blocks(counts):
        return counts.reshape(-1, 10, 10, 10, 10).sum(axis=(2, 4))

    literal = blocks(literal_counts(world, point, repeats, draws=2500, **entry))
    fast = blocks(recipe.expected_counts(point[None]))[0]
    busy = fast > 0.003 * fast.sum()
    z = (literal.mean(0) - fast)[busy] / (literal.std(0, ddof=1)[busy] / np.sqrt(repeats))
    assert np.sqrt(np.mean(z**2)) < 1.8  # 1.1 is expected of Student's t
    totals = literal.sum(axis=(1, 2))
    assert abs(totals.mean() - fast.sum()) < 4 * stats.sem(totals)


@pytest.fixture(scope="module")
def posteriors(world):
    return {
        recipe: SurveyFit.of(world.survey_likelihood(recipe=recipe), recipe, CONFIG.emcee, 1)
        for recipe in ("published", "corrected")
    }


@pytest.mark.slow
def test_literal_log_likelihood_is_the_fast_one_less_its_noise_bias(world, posteriors):
    point, fast, repeats = posteriors["published"].median()[None], world.survey_likelihood(), 16
    counts = literal_counts(world, point[0], repeats)
    values = stats.poisson.logpmf(fast.counts, counts + 1e-30).sum(axis=(1, 2))
    assert world.survey_likelihood(engine="literal").log_likelihood(point)[0] == pytest.approx(
        values[0]
    )
    # The mean of a logarithm lies below the logarithm of the mean; this estimates by how much.
    seen = fast.counts > 0
    bias = fast.counts[seen] @ (np.log(counts.mean(0)[seen]) - np.log(counts[:, seen]).mean(0))
    gap = values.mean() + bias * repeats / (repeats - 1) - fast.log_likelihood(point)[0]
    assert abs(gap) < 3.5 * stats.sem(values)


@pytest.mark.parametrize("recipe", ["published", "corrected"])
def test_doubling_the_quadrature_hardly_moves_the_posterior(world, posteriors, recipe):
    points = posteriors[recipe].points(64)
    coarse, fine = (world.survey_likelihood(recipe=recipe, refinement=k) for k in (1, 2))
    assert 0 < np.ptp(fine.log_likelihood(points) - coarse.log_likelihood(points)) < 0.05


@pytest.mark.parametrize("recipe", ["published", "corrected"])
def test_cells_add_up_to_the_likelihood(world, recipe):
    model = world.survey_likelihood(recipe=recipe)
    points = np.array([POINTS[recipe], prior_point(model.population, 8)])
    np.testing.assert_allclose(
        model.pointwise(points).sum(1), model.log_likelihood(points), atol=0.02
    )


def test_corrected_likelihood_matches_a_monte_carlo_integral(world):
    # Five planets, so that each rate can be integrated by drawing planets near its period.
    seen = Detections(
        period_d=np.array([1.5, 6.0, 15.0, 40.0, 80.0]),
        radius_re=np.array([1.3, 1.6, 2.3, 2.6, 2.4]),
        radius_err_frac=np.array([0.04, 0.05, 0.06, 0.08, 0.1]),
        weight=np.ones(5),
    )
    planets, survey = world.population(recipe="corrected"), world.survey.selection
    rng = np.random.default_rng(0)
    drawn = planets.draw(CORRECTED, 3_000_000, rng)
    inside = survey.in_window(drawn.period_d, drawn.radius_re)
    weight = survey.completeness(drawn.period_d, drawn.radius_re)
    weight *= survey.stars_searched * TYPICAL[6] / inside.sum()
    rates = []
    for period, radius, error in zip(
        seen.period_d, seen.radius_re, seen.radius_err_frac, strict=True
    ):
        near = np.abs(np.log(drawn.period_d / period)) < 0.08
        rates.append(
            weight[near] @ stats.norm.pdf(np.log(drawn.radius_re[near] / radius), 0, error) / 0.16
        )
    noise = rng.choice(seen.radius_err_frac, len(weight)) * rng.normal(size=len(weight))
    expected = weight @ survey.in_window(drawn.period_d, drawn.radius_re * np.exp(noise))

    recipe = Poisson(planets, seen, survey)
    total = recipe.expected_counts(CORRECTED[None]).sum()
    assert total == pytest.approx(expected, rel=0.004)
    assert recipe.log_likelihood(CORRECTED[None])[0] + total == pytest.approx(
        np.log(rates).sum(), abs=0.06
    )


def test_simulated_surveys_have_the_counts_that_the_corrected_recipe_expects(simulated):
    planets, rng = simulated.population(recipe="corrected"), np.random.default_rng(1)
    per_star = TYPICAL[6] / share_in_window(planets, simulated.survey.selection, CORRECTED, rng)
    sizes = [
        len(simulate_survey(planets, simulated.survey, CORRECTED, per_star, rng)) for _ in range(40)
    ]
    expected = (
        simulated.survey_likelihood(recipe="corrected").expected_counts(CORRECTED[None]).sum()
    )
    assert abs(np.mean(sizes) - expected) < 3.5 * np.sqrt(expected / 40)


@pytest.mark.parametrize("recipe", ["published", "corrected"])
def test_occurrence_in_a_box_is_the_share_of_drawn_planets_in_it(world, recipe):
    population, selection = world.population(recipe=recipe), world.survey.selection
    drawn = population.draw(POINTS[recipe], 1_000_000, np.random.default_rng(0))
    counted = selection.in_window(drawn.period_d, drawn.radius_re) | (recipe == "published")
    found = Occurrence(population, POINTS[recipe][None], selection.radius_window_re)
    for periods, radii in ((0.4, 100), (0.9, 6)), ((3.3, 17), (1.23, 1.9)), ((20, 90), (2, 4)):
        box = replace(selection, period_window_d=periods, radius_window_re=radii)
        members = np.bincount(
            drawn.kind[box.in_window(drawn.period_d, drawn.radius_re)],
            minlength=len(population.names),
        )
        wanted = TYPICAL[6] * members / counted.sum()
        np.testing.assert_allclose(found.in_box(periods, radii)[0], wanted, rtol=0.01, atol=5e-4)


@pytest.mark.parametrize("hydrogen", [False, True])
@given(seed=st.integers(0, 1000))
def test_the_corrected_recipe_takes_no_radius_from_beyond_its_models(world, hydrogen, seed):
    population = world.population(recipe="corrected", hydrogen=hydrogen, hosts="survey")
    drawn = population.draw(prior_point(population, seed), 2000, np.random.default_rng(seed))
    for kind, interior in enumerate(population.interiors.values()):
        rows = drawn.kind == kind
        assert interior.valid(drawn.mass_me[rows], drawn.fraction[rows], drawn.teq_k[rows]).all()
    water = drawn.kind == 1
    assert (drawn.radius_re[water] < 4).all() and (drawn.teq_k[water] <= 1325).all()


def test_a_model_is_rejected_only_by_a_survey_that_it_does_not_describe(simulated):
    population, rng = simulated.population(recipe="corrected"), np.random.default_rng(0)
    per_star = TYPICAL[6] / share_in_window(population, simulated.survey.selection, CORRECTED, rng)
    survey = simulate_survey(population, simulated.survey, CORRECTED, per_star, rng)
    likelihood, wrong = Poisson(population, survey.detections, survey.selection), CORRECTED.copy()
    wrong[0] = 5  # heavier rock fills the valley
    right, other = (likelihood.checks(np.tile(x, (100, 1)), rng) for x in (CORRECTED, wrong))
    assert not rejection(right) and "does not predict the radii" in rejection(other)


def test_rocky_share_is_the_integral_of_its_definition(simulated):
    def law(ln_p):
        return 1 / ((np.exp(ln_p) / 5.75) ** -2.31 + (np.exp(ln_p) / 5.75) ** 0.08)

    def rocky(ln_p):
        t = 0.5 - 0.5 * np.tanh(np.log10(np.exp(ln_p) / 11.33) / np.log10(3.0))
        return law(ln_p) * (0.9 * t + 0.3 * (1 - t))

    limits = np.log([0.4, 100])
    wanted = integrate.quad(rocky, *limits)[0] / integrate.quad(law, *limits)[0]
    assert overall_shares(simulated.population(), TYPICAL[None])[0, 0] == pytest.approx(
        wanted, abs=1e-4
    )


@given(st.lists(st.floats(0.01, 1), min_size=5, max_size=5))
def test_bernstein_weights_follow_the_polynomial(coefficients):
    edges = np.linspace(0, 0.5, 201)
    weights = cell_weights(bernstein_cdf(edges, *np.reshape(coefficients, (5, 1, 1))))[0]
    density = stats.binom.pmf(np.arange(5), 4, (edges[1:] + edges[:-1])[:, None]) @ coefficients
    np.testing.assert_allclose(weights, density / density.sum(), rtol=0.01)


@pytest.mark.parametrize("recipe", ["published", "corrected"])
def test_a_uniform_law_with_its_limits_reversed_is_impossible(simulated, recipe):
    points = np.array([POINTS[recipe]] * 2)
    points[:, 4:6] = [[0.4, 0.2], [0.2, 0.4]]
    values = simulated.survey_likelihood(wmf="uniform", recipe=recipe).log_likelihood(points)
    assert values[0] == -np.inf and np.isfinite(values[1])


def test_a_new_law_needs_only_its_cdf_and_a_config_entry(simulated, monkeypatch):
    monkeypatch.setitem(WMF_LAWS, "ramp", (lambda x, tilt: x**tilt, ("tilt",)))
    entry = {"wmf": "ramp", "priors": {"tilt": [0.5, 4]}}
    load_config({"waterfall": {"models": {"ramp": entry}}})
    ramp, uniform = (simulated.survey_likelihood(**e) for e in (entry, {"wmf": "uniform"}))
    flat = [np.r_[TYPICAL[:4], law, TYPICAL[6:]][None] for law in ([1], [0, 0.5])]
    assert ramp.log_likelihood(flat[0]) == pytest.approx(uniform.log_likelihood(flat[1]))


@pytest.mark.parametrize("bandwidth", [0.1, 1, 4])
def test_the_reordered_kde_gives_the_literal_likelihood(simulated, bandwidth):
    population, survey = simulated.population(bandwidth=bandwidth, draws=1000), simulated.survey
    points = population.parameters.from_unit(np.random.default_rng(0).random((3, 10)))
    parts = population, survey.detections, survey.selection, 0
    drawn, literal = (
        x(*parts).log_likelihood(points) for x in (DrawnKdePoisson, LiteralKdePoisson)
    )
    assert drawn == pytest.approx(literal, abs=1e-6)


@pytest.mark.parametrize("points", [1, 8, 13, 40, 64, 65, 150])
def test_sparse_table_gives_the_dense_product(points):
    rng = np.random.default_rng(points)
    table = rng.standard_normal((37, 23)) * (rng.random((37, 23)) < 0.2)
    table[[0, 20, -1]] = 0
    weights = rng.random((points, 23)).T
    np.testing.assert_allclose(SparseTable(table) @ weights, table @ weights, atol=2e-6)


@pytest.mark.parametrize("planets", [1, 8, 29])
def test_the_planets_rates_and_their_logarithms_at_any_scale(planets):
    rng = np.random.default_rng(planets)
    scales = np.float32([1, 1e36, 1e-29, 1e-36, 0, -1, np.nan])
    by_radius, law = rng.random((3, planets, 7), "f4") * scales, rng.random((3, 11, 7), "f4")
    nodes, weights = rng.integers(11, size=(planets, 3), dtype="u4"), rng.random((planets, 3), "f4")
    wanted = np.einsum("jip,jikp,ik->pi", by_radius, law[:, nodes], weights, dtype=float)
    rates, total = planet_rates(by_radius, law, nodes, weights)
    np.testing.assert_allclose(rates, wanted, rtol=1e-5)
    np.testing.assert_allclose(total, np.log(wanted.clip(1e-30)).sum(axis=1), atol=1e-4)


def test_a_prior_that_allows_a_sharp_transition_gets_the_law_at_each_planet(world):
    smooth = world.survey_likelihood(recipe="corrected")
    sharp = world.survey_likelihood(recipe="corrected", priors={"s": Uniform(1.001, 5)})
    points = np.array([POINTS["corrected"]] * 20)
    assert sharp.log_likelihood(points) == pytest.approx(smooth.log_likelihood(points), abs=0.01)
    names = sharp.population.parameters.names
    points[:, [names.index(name) for name in ("s", "chi1", "chi2")]] = 1.01, 0.99, 0.01
    points[:, names.index("p_cen_d")] = np.linspace(8, 12, 20)
    assert smooth.terms(points)[0].min() < -60 < sharp.terms(points)[0].min()
