import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.special import logsumexp

import smallworlds
from conftest import CONFIG
from smallworlds.errors import UserError
from smallworlds.inference.calibration import Reweighting, grid_nodes, nested_nodes
from smallworlds.inference.density_fit import DensityFit
from smallworlds.interiors.densities import with_densities
from smallworlds.likelihoods.cvm import draw_ratios
from smallworlds.likelihoods.predictive_tests import rejected_shares
from smallworlds.likelihoods.simulate_sample import simulate_rocky
from smallworlds.papers.stellar_type.hierarchical_fits import narrowed_evidence
from smallworlds.papers.stellar_type.host_types import permutation_p, rocky_reweighting
from smallworlds.population.mixture import laws_of, shares_of
from smallworlds.population.normal_cells import normal_cells
from smallworlds.population.truths import RockyTruth
from smallworlds.quadrature import ONE_SIGMA, normalised_exp, weighted_quantiles
from smallworlds.seeds import stream

ROCK = smallworlds.model("rock")


def fitted(world, name, **sampler):
    return DensityFit.of(world.density_likelihood(name), name, CONFIG.dynesty.replace(**sampler), 1)


@pytest.mark.parametrize("name", ["rock", "rw_power", "rwg_power", "rwg_lognormal"])
def test_fast_likelihood_is_the_mean_of_the_literal_one_across_the_prior(world, name):
    fast, noisy = (world.density_likelihood(name, engine=engine) for engine in ("fast", "literal"))
    parameters = fast.population.parameters
    cube = np.random.default_rng(0).random((8, len(parameters)))
    for column, parameter in enumerate(parameters.names):  # the narrowest that the prior allows
        if parameter.startswith(("sigma", "log_alpha")):
            cube[:3, column] = parameter.startswith("log_alpha")
    points, literal = parameters.from_unit(cube), []
    for noisy.seed in range(30):  # noqa: B020
        literal.append(noisy.log_likelihood(points))
    z = (np.mean(literal, axis=0) - fast.log_likelihood(points)) / stats.sem(literal)
    assert np.abs(z).max() < 4 and np.sqrt(np.mean(z**2)) < 2


@pytest.mark.filterwarnings("ignore:p-value")
@pytest.mark.parametrize("name", ["rock", "rwg_power"])
def test_f_ks_and_f_ad_are_scipys_on_drawn_planets(simulated, name):
    """With few draws, so that both tests reject some samples and pass others."""
    likelihood, rng = simulated.density_likelihood(name, draws=100), np.random.default_rng(0)
    parameters, observed = likelihood.population.parameters, likelihood.sample.ratio
    points = parameters.from_unit(rng.random((300, len(parameters))))
    points = points[np.argsort(likelihood.log_likelihood(points))[-100:]].repeat(3, axis=0)
    mocks = [draw_ratios(likelihood.population, likelihood.sample, x, rng) for x in points]
    p_values = [
        [stats.ks_2samp(observed, mock, method="asymp").pvalue for mock in mocks],
        [stats.anderson_ksamp([observed, mock], variant="continuous").pvalue for mock in mocks],
    ]
    wanted = np.less(p_values, 0.05).mean(axis=1)
    ranks = np.array([np.searchsorted(np.sort(mock), observed) for mock in mocks])
    assert wanted.min() > 0.05 and wanted.max() < 0.95
    assert rejected_shares(ranks + np.arange(len(observed)), 100) == pytest.approx(wanted)
    assert likelihood.rejected_shares(points.repeat(5, 0), rng) == pytest.approx(wanted, abs=0.06)


def test_literal_statistic_is_scipys(simulated):
    literal = simulated.density_likelihood("rock", seed=3, engine="literal")
    point = np.array([-0.6, 0.1])
    mock = draw_ratios(literal.population, literal.sample, point, stream(3, point.tobytes()))
    wanted = -stats.cramervonmises_2samp(literal.sample.ratio, mock).statistic / 0.02
    assert literal.log_likelihood(point[None])[0] == pytest.approx(wanted)


@pytest.mark.parametrize("name", ["rock", "rwg_power", "rwg_lognormal", "h3", "h2_mass"])
def test_doubling_the_quadrature_hardly_moves_the_posterior(world, name):
    points = fitted(world, name, live_points=150).points(100)
    coarse, fine = (world.density_likelihood(name, refinement=k) for k in (1, 2))
    assert 0 < np.ptp(fine.log_likelihood(points) - coarse.log_likelihood(points)) < 0.05


@pytest.mark.parametrize(
    "name, counts", [("rock", (300, 60)), ("rw_power", (50, 50, 70)), ("h1", (150, 30, 10, 4))]
)
def test_the_samplers_agree_with_direct_quadrature(world, name, counts):
    posterior, problem = fitted(world, name), world.density_likelihood(name)
    nodes = grid_nodes(posterior.parameters, *counts)
    ln_weights = problem.log_likelihood(nodes.points) + nodes.ln_prior_mass
    found = posterior.diagnostics
    assert abs(found["ln_z"] - logsumexp(ln_weights)) < 3.5 * found["ln_z_err"]
    for parameter, values in zip(posterior.parameters.names, nodes.points.T, strict=True):
        if parameter in ("f_none", "mass_index"):
            continue  # their few nodes suffice for the others, but not for their own quantiles
        wanted = weighted_quantiles(values, normalised_exp(ln_weights), ONE_SIGMA)
        ours = np.quantile(posterior.flat(parameter), ONE_SIGMA)
        np.testing.assert_allclose(ours, wanted, atol=0.06 * np.ptp(wanted))


@pytest.mark.parametrize(
    "prefix, prior",
    [
        ("sigma", {"sigma_R": (0.005, 0.1525)}),
        # So far from the posterior that it must be sampled anew.
        ("log_mu", {"log_mu_R": {"log_of_uniform": np.log10([0.455, 0.899999]).tolist()}}),
    ],
)
def test_evidence_under_a_narrowed_prior_is_that_of_a_fit_with_it(simulated, prefix, prior):
    problem, fit = simulated.density_likelihood("h1", priors=prior), fitted(simulated, "h1")
    nodes = grid_nodes(problem.population.parameters, 150, 30, 10, 4)
    wanted = logsumexp(problem.log_likelihood(nodes.points) + nodes.ln_prior_mass)
    assert narrowed_evidence(fit, prefix, 0.5, fit.likelihood()) == pytest.approx(wanted, abs=0.15)
    assert np.isnan(narrowed_evidence(fit, prefix, 0.5)) == (prefix == "log_mu")


@given(log_alpha=st.floats(-2, 1))
def test_power_law_weights_are_the_integrals_of_its_density(simulated, log_alpha):
    law = laws_of(simulated.density_likelihood("rw_power").population)[1]
    edges = law.edges(law.cells)
    x = np.geomspace(10 ** edges[:-1], 10 ** edges[1:], 50)
    integrals = np.trapezoid(x ** -(10**log_alpha), x, axis=0)
    np.testing.assert_allclose(
        law.weights(edges, {"log_alpha_W": np.array([[log_alpha]])})[0],
        integrals / integrals.sum(),
        atol=1e-5,
    )


def test_weights_have_a_flat_dirichlet_prior(simulated):
    population = simulated.density_likelihood("rwg_power").population
    points = population.parameters.from_unit(np.random.default_rng(0).random((5000, 5)))
    for share in shares_of(population, population.theta(points))[..., 0]:
        assert stats.kstest(share, stats.beta(1, 2).cdf).pvalue > 0.01


def test_reweighting_equals_refitting_the_resampled_planets(simulated):
    planets = simulated.samples["dace_fgk"].assign(mass_me=2.0, mass_err_me=0.1, rho_ratio_err=0.1)
    planets = planets.sort_values("rho_ratio")
    counts = np.random.default_rng(0).poisson(1, len(planets))
    refit = simulated.density_likelihood("rock", planets.loc[planets.index.repeat(counts)])
    reweighting = rocky_reweighting(planets, ROCK, simulated.interiors["rock"])
    ours, nodes = reweighting.posteriors(1.0 * counts[None])[0], reweighting.nodes
    assert np.abs(ours - normalised_exp(refit.log_likelihood(nodes.points))).sum() < 0.01


def test_calibration_from_a_nested_run_equals_that_from_a_grid(simulated):
    fit, found = fitted(simulated, "rock"), []
    for nodes in grid_nodes(fit.parameters, 200, 12), nested_nodes(fit, 8000):
        reweighting = Reweighting(fit.population, fit.data, nodes)
        weights = reweighting.calibrated(500, np.random.default_rng(0))
        found.append(weighted_quantiles(nodes.points[:, 0], weights, ONE_SIGMA))
    np.testing.assert_allclose(*found, atol=0.05 * np.ptp(found[0]))


def test_copies_of_a_planet_in_its_own_system_add_no_calibrated_precision(simulated):
    planets, widths = simulated.samples["dace_fgk"], []
    copies = pd.concat([planets] * 4)
    for table in planets, copies, copies.assign(system=range(len(copies))):
        reweighting = rocky_reweighting(table, ROCK, simulated.interiors["rock"])
        weights, nodes = reweighting.calibrated(500, np.random.default_rng(0)), reweighting.nodes
        widths.append(np.ptp(weighted_quantiles(nodes.points[:, 0], weights, ONE_SIGMA)))
    assert widths[1] > 0.85 * widths[0] and widths[2] < 0.65 * widths[0]


def test_permutation_test_is_uniform_without_a_difference_and_finds_a_large_one(simulated):
    rock, rng = simulated.interiors["rock"], np.random.default_rng(0)

    def p_value(core):
        groups = (
            with_densities(
                simulate_rocky(
                    simulated.samples["dace_m"],
                    rock,
                    RockyTruth(core_fraction=mu, sigma_R=0.1),
                    [0.01, 0.9],
                    rng,
                ),
                rock,
            )
            for mu in (core, 0.25)
        )
        return permutation_p(*groups, ROCK, rock, 199, rng)

    assert stats.kstest([p_value(0.25) for _ in range(30)], "uniform").pvalue > 0.01
    assert p_value(0.6) == 1 / 200


def test_volatiles_are_not_fitted_without_temperatures(simulated):
    with pytest.raises(UserError, match="need temperatures"):
        simulated.density_likelihood("rw_power", simulated.samples["luque"].assign(teq_k=np.nan))


def test_planets_are_drawn_with_the_slope_about_the_pivot_mass(simulated):
    population = simulated.density_likelihood("h2_mass").population
    point = np.array([-0.6, 0.03, 0.3, -1, 0.1, 0, 1, 0, 0])
    planets = population.draw(point, 20_000, np.random.default_rng(0))
    pivot = np.median(np.log10(simulated.samples["luque"]["mass_me"]))
    line = np.polyfit(np.log10(planets.mass_me) - pivot, np.log10(planets.fraction), 1)
    assert line == pytest.approx([0.3, -0.6], abs=0.005)


def test_the_log_normal_in_gamma_is_that_of_scipy(simulated):
    """γ = 0.32 - water fraction, truncated to the printed range."""
    population = smallworlds.likelihood("luque", "rwg_lognormal", **simulated.settings).population
    law = laws_of(population)[1]
    theta = {"log_gamma_W": np.array([[-0.8]]), "sigma_gamma_W": np.array([[0.2]])}
    edges = law.edges(law.cells)
    low, high = np.log10(0.32 - law.value(edges[[-1, 0]]))
    gamma = stats.truncnorm((low + 0.8) / 0.2, (high + 0.8) / 0.2, -0.8, 0.2)
    wanted = -np.diff(gamma.cdf(np.log10(0.32 - law.value(edges))))
    np.testing.assert_allclose(law.sampled_weights(theta, np.ones(1)).ravel(), wanted, atol=1e-5)
    assert law.value(edges[-1]) == pytest.approx(0.29)


def test_grouping_many_planets_leaves_their_resampled_posteriors(simulated, monkeypatch):
    rock, rng = simulated.interiors["rock"], np.random.default_rng(0)
    design = pd.concat([simulated.samples["dace_m"]] * 200, ignore_index=True)
    truth = RockyTruth(core_fraction=0.3, sigma_R=0.1)
    planets = with_densities(simulate_rocky(design, rock, truth, [0.01, 0.9], rng), rock)
    counts = 1.0 * rng.poisson(1, (5, len(planets)))
    grouped = rocky_reweighting(planets, ROCK, rock).posteriors(counts)
    monkeypatch.setattr("smallworlds.inference.calibration.MAX_GROUPS", len(planets))
    exact = rocky_reweighting(planets, ROCK, rock).posteriors(counts)
    assert 0 < np.abs(grouped - exact).sum(axis=1).max() < 0.03


def test_tabulated_normal_cells_are_scipys():
    rng, edges = np.random.default_rng(0), np.linspace(-2, 0, 193)
    mean, sigma = rng.uniform(-2, 0, (200, 1)), 10 ** rng.uniform(-4, 1, (200, 1))
    wanted = np.diff(stats.norm.cdf(edges, mean, sigma))
    np.testing.assert_allclose(normal_cells(edges, mean, sigma), wanted, atol=6e-8)
    assert np.isnan(normal_cells(edges, np.array([[np.nan], [1]]), np.array([[1], [0]]))).all()
