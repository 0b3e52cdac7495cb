import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.special import logsumexp

from conftest import CONFIG
from smallworlds.errors import UserError
from smallworlds.inference.calibration import Reweighting, grid_nodes, nested_nodes, rocky_nodes
from smallworlds.inference.density_fit import build_problem, fit
from smallworlds.likelihoods.cvm import FastCvm, LiteralCvm
from smallworlds.likelihoods.mass_radius import Hierarchical
from smallworlds.likelihoods.mixture import Mixture
from smallworlds.likelihoods.sample import Sample, with_densities
from smallworlds.likelihoods.simulate_sample import simulate_rocky
from smallworlds.papers.stellar_type.hierarchical_fits import narrowed_evidence
from smallworlds.papers.stellar_type.host_types import permutation_p
from smallworlds.pipeline.models import density_model
from smallworlds.quadrature import ONE_SIGMA, normalised_exp, weighted_quantiles
from smallworlds.seeds import stream


def mixture_of(world, name, **changes):
    return Mixture(density_model(CONFIG, name) | changes, world.interiors)


def fitted(world, name, **sampler):
    model, settings = density_model(CONFIG, name), CONFIG["dynesty"] | sampler
    return fit(world.samples["luque"], world.interiors, name, model, settings, 1)


@pytest.mark.parametrize("name", ["rock", "rw_power", "rwg_power", "rwg_lognormal"])
def test_fast_likelihood_is_the_mean_of_the_literal_one_across_the_prior(world, name):
    mixture, sample = mixture_of(world, name), Sample.from_table(world.samples["luque"])
    cube = np.random.default_rng(0).random((8, len(mixture.priors)))
    for column, parameter in enumerate(mixture.priors):  # the narrowest that the prior allows
        if parameter.startswith(("sigma", "log_alpha")):
            cube[:3, column] = parameter.startswith("log_alpha")
    points = mixture.prior_transform(cube)
    literal = np.array([LiteralCvm(mixture, sample, s).log_likelihood(points) for s in range(30)])
    z = (literal.mean(0) - FastCvm(mixture, sample).log_likelihood(points)) / stats.sem(literal)
    assert np.abs(z).max() < 4 and np.sqrt(np.mean(z**2)) < 2


def test_literal_statistic_is_scipys(simulated):
    mixture, sample = mixture_of(simulated, "rock"), Sample.from_table(simulated.samples["luque"])
    point = np.array([-0.6, 0.1])
    mock = mixture.draw(point, sample, 10_000, stream(3, point.tobytes()))
    wanted = -stats.cramervonmises_2samp(sample.ratio, mock).statistic / 0.02
    assert LiteralCvm(mixture, sample, 3).log_likelihood(point[None])[0] == pytest.approx(wanted)


@pytest.mark.parametrize("name", ["rock", "rwg_power", "rwg_lognormal", "h3", "h2_mass"])
def test_doubling_the_quadrature_hardly_moves_the_posterior(world, name):
    points, sample = (
        fitted(world, name, live_points=150).thinned(100),
        Sample.from_table(world.samples["luque"]),
    )
    coarse, fine = (build_problem(mixture_of(world, name, refinement=k), sample) for k in (1, 2))
    assert 0 < np.ptp(fine.log_likelihood(points) - coarse.log_likelihood(points)) < 0.05


@pytest.mark.parametrize(
    "name, counts", [("rock", (300, 60)), ("rw_power", (40, 40, 40)), ("h1", (300, 60))]
)
def test_dynesty_agrees_with_direct_quadrature(world, name, counts):
    posterior, mixture = fitted(world, name), mixture_of(world, name)
    nodes = grid_nodes(mixture, *counts)
    problem = build_problem(mixture, Sample.from_table(world.samples["luque"]))
    ln_weights = problem.log_likelihood(nodes.points) + nodes.ln_prior_mass
    found = posterior.meta["diagnostics"]
    assert abs(found["ln_z"] - logsumexp(ln_weights)) < 3.5 * found["ln_z_err"]
    for parameter, values in zip(mixture.priors, nodes.points.T, strict=True):
        wanted = weighted_quantiles(values, normalised_exp(ln_weights), ONE_SIGMA)
        ours = np.quantile(posterior.flat(parameter), ONE_SIGMA)
        np.testing.assert_allclose(ours, wanted, atol=0.06 * np.ptp(wanted))


def test_evidence_under_a_narrowed_prior_is_that_of_a_fit_with_it(simulated):
    model = density_model(CONFIG, "h1")
    model["compositions"] = {"rock": model["compositions"]["rock"] | {"sigma_dex": [0.005, 0.1525]}}
    mixture = Mixture(model, simulated.interiors)
    nodes, problem = (
        grid_nodes(mixture, 300, 60),
        Hierarchical(mixture, Sample.from_table(simulated.samples["luque"])),
    )
    wanted = logsumexp(problem.log_likelihood(nodes.points) + nodes.ln_prior_mass)
    assert narrowed_evidence(fitted(simulated, "h1"), "sigma", 0.5) == pytest.approx(
        wanted, abs=0.15
    )


@pytest.mark.parametrize("slopes", [None, (0.3, -0.2)])
def test_hierarchical_likelihood_matches_sampling_every_mass(world, slopes):
    sample = Sample.from_table(world.samples["luque"].iloc[10:16])
    mixture = mixture_of(world, "h2_mass" if slopes else "h2")
    means, sigmas, share = (-0.6, -0.9), (0.15, 0.4), 0.7
    point = [x for j in (0, 1) for x in (means[j], sigmas[j], *([slopes[j]] if slopes else []))]
    rng, wanted, chances = np.random.default_rng(0), 0, []
    for i in range(6):
        mass, terms = np.abs(rng.normal(sample.mass_me[i], sample.mass_err_me[i], 100_000)), []
        for j, (law, interior) in enumerate(zip(mixture.laws, mixture.interiors, strict=True)):
            mean = means[j] + (slopes[j] if slopes else 0) * (
                np.log10(mass) - np.median(np.log10(sample.mass_me))
            )
            limits = ((edge - mean) / sigmas[j] for edge in law.edges[[0, -1]])
            fraction = 10 ** stats.truncnorm.rvs(
                *limits, mean, sigmas[j], size=len(mass), random_state=rng
            )
            radius = interior.radius_re(mass, fraction, sample.teq_k[i])
            terms.append(
                stats.norm.pdf(sample.radius_re[i], radius, sample.radius_err_re[i]).mean()
            )
        total = share * terms[0] + (1 - share) * terms[1]
        wanted += np.log(total)
        chances.append(share * terms[0] / total)
    ours, points = Hierarchical(mixture, sample), np.array([[*point, share]])
    assert ours.log_likelihood(points)[0] == pytest.approx(wanted, abs=0.04)
    np.testing.assert_allclose(ours.class_probabilities(points)[:, 0], chances, atol=0.01)


@given(log_alpha=st.floats(-2, 1))
def test_power_law_weights_are_the_integrals_of_its_density(simulated, log_alpha):
    law = mixture_of(simulated, "rw_power").laws[1]
    x = np.geomspace(10 ** law.edges[:-1], 10 ** law.edges[1:], 50)
    integrals = np.trapezoid(x ** -(10**log_alpha), x, axis=0)
    np.testing.assert_allclose(
        law.weights(np.array([[log_alpha]]))[0], integrals / integrals.sum(), atol=1e-5
    )


def test_weights_have_a_flat_dirichlet_prior(simulated):
    mixture = mixture_of(simulated, "rwg_power")
    shares = mixture.shares(mixture.prior_transform(np.random.default_rng(0).random((5000, 5))))
    for share in shares.T:
        assert stats.kstest(share, stats.beta(1, 2).cdf).pvalue > 0.01


def test_reweighting_equals_refitting_the_resampled_planets(simulated):
    planets = simulated.samples["dace_fgk"].assign(mass_me=2.0, mass_err_me=0.1, rho_ratio_err=0.1)
    planets, mixture = planets.sort_values("rho_ratio"), mixture_of(simulated, "rock")
    counts, nodes = np.random.default_rng(0).poisson(1, len(planets)), rocky_nodes(mixture)
    refit = FastCvm(mixture, Sample.from_table(planets.loc[planets.index.repeat(counts)]))
    ours = Reweighting(mixture, Sample.from_table(planets), nodes).posteriors(1.0 * counts[None])[0]
    assert np.abs(ours - normalised_exp(refit.log_likelihood(nodes.points))).sum() < 0.01


def test_calibration_from_a_nested_run_equals_that_from_a_grid(simulated):
    mixture, sample = mixture_of(simulated, "rock"), Sample.from_table(simulated.samples["luque"])
    found = []
    for nodes in rocky_nodes(mixture), nested_nodes(fitted(simulated, "rock"), 8000):
        weights = Reweighting(mixture, sample, nodes).calibrated(500, np.random.default_rng(0))
        found.append(weighted_quantiles(nodes.points[:, 0], weights, ONE_SIGMA))
    np.testing.assert_allclose(*found, atol=0.05 * np.ptp(found[0]))


def test_copies_of_a_planet_in_its_own_system_add_no_calibrated_precision(simulated):
    planets, mixture = simulated.samples["dace_fgk"], mixture_of(simulated, "rock")
    copies = pd.concat([planets] * 4)
    nodes, widths = rocky_nodes(mixture), []
    for table in planets, copies, copies.assign(system=range(len(copies))):
        weights = Reweighting(mixture, Sample.from_table(table), nodes).calibrated(
            500, np.random.default_rng(0)
        )
        widths.append(np.ptp(weighted_quantiles(nodes.points[:, 0], weights, ONE_SIGMA)))
    assert widths[1] > 0.85 * widths[0] and widths[2] < 0.65 * widths[0]


def test_permutation_test_is_uniform_without_a_difference_and_finds_a_large_one(simulated):
    rock, mixture, rng = (
        simulated.interiors["rock"],
        mixture_of(simulated, "rock"),
        np.random.default_rng(0),
    )

    def p_value(core):
        groups = (
            with_densities(
                simulate_rocky(
                    simulated.samples["dace_m"],
                    rock,
                    {"mu_R": mu, "sigma_R": 0.1},
                    [0.01, 0.9],
                    rng,
                ),
                rock,
            )
            for mu in (core, 0.25)
        )
        return permutation_p(*groups, mixture, 199, rng)

    assert stats.kstest([p_value(0.25) for _ in range(30)], "uniform").pvalue > 0.01
    assert p_value(0.6) == 1 / 200


def test_volatiles_are_not_fitted_without_temperatures(simulated):
    planets, model = (
        simulated.samples["luque"].assign(teq_k=np.nan),
        density_model(CONFIG, "rw_power"),
    )
    with pytest.raises(UserError, match="need temperatures"):
        fit(planets, simulated.interiors, "x", model, CONFIG["dynesty"], 1)
