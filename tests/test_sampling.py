import itertools
import logging
from unittest import mock

import emcee
import numpy as np
import pytest
from scipy import stats

from conftest import CONFIG
from smallworlds.errors import UserError
from smallworlds.files import atomic
from smallworlds.inference import modes
from smallworlds.inference.checkpoint import Checkpoint
from smallworlds.inference.diagnostics import diagnose
from smallworlds.inference.ensemble import sample_ensemble
from smallworlds.inference.excursions import Excursion
from smallworlds.inference.importance import sample_importance
from smallworlds.inference.nested import sample_nested
from smallworlds.inference.proposals import FittedProposal
from smallworlds.inference.surrogate import Surrogate
from smallworlds.inference.trajectories import Trajectories
from smallworlds.population.priors import (
    LogOfUniform,
    LogUniform,
    Normal,
    Parameter,
    Parameters,
    Uniform,
)


def parameters(*priors):
    return Parameters([Parameter(name, "", p) for name, p in zip("xyz", priors, strict=True)])


class Banana:
    """x is a unit normal, y bends around it, and z piles up against its prior's upper end."""

    parameters = parameters(Uniform(-10, 10), Uniform(-10, 10), Uniform(0, 1))

    def log_likelihood(self, points):
        x, y, z = points.T
        return (
            stats.norm.logpdf(x) + stats.norm.logpdf(y, x**2 / 2, 0.3) + stats.beta.logpdf(z, 8, 1)
        )


class Flat(Banana):
    def log_likelihood(self, points):
        return np.zeros(len(points))


class Mesa(Banana):
    def log_likelihood(self, points):
        return -np.maximum(np.abs(points[:, 0]), 3)


def with_emcee(problem, checkpoint=None, **settings):
    settings, rng = CONFIG.emcee.replace(**settings), np.random.default_rng(0)
    return sample_ensemble(problem.log_likelihood, problem.parameters, settings, rng, checkpoint)


def with_dynesty(problem, checkpoint=None, batched=True, **settings):
    settings, rng = CONFIG.dynesty.replace(live_points=400, **settings), np.random.default_rng(0)
    arguments = problem.log_likelihood, problem.parameters, settings, rng
    return sample_nested(*arguments, checkpoint, batched)


def with_stock_dynesty(problem):
    return with_dynesty(problem, batched=False)


@pytest.mark.parametrize("sampler", [with_emcee, with_dynesty, with_stock_dynesty])
def test_samplers_recover_a_known_distribution(sampler):
    found = sampler(Banana())
    x, y, z = map(found.flat, "xyz")
    for values, law in (x, stats.norm()), (y - x**2 / 2, stats.norm(0, 0.3)), (z, stats.beta(8, 1)):
        assert stats.kstest(values, law.cdf).statistic < 0.05
    if "ln_z" in (result := found.diagnostics):
        assert abs(result["ln_z"] + np.log(400)) < 3 * result["ln_z_err"]


@pytest.mark.parametrize("sampler", [with_emcee, with_dynesty])
def test_normal_and_log_uniform_priors_give_their_known_posteriors(sampler):
    problem = Banana()
    problem.parameters = parameters(Normal(2, 1), LogUniform(0.01, 100), Normal(0, 2, low=0))
    problem.log_likelihood = lambda points: stats.norm.logpdf(points[:, 0])
    x, y, z = map(sampler(problem).flat, "xyz")
    laws = stats.norm(1, 0.5**0.5), stats.loguniform(0.01, 100), stats.halfnorm(0, 2)
    for values, law in zip((x, y, z), laws, strict=True):
        assert stats.kstest(values, law.cdf).statistic < 0.05


@pytest.mark.parametrize("lower", [Uniform(0, 1), LogUniform(0.3, 0.6), Normal(0.5, 0.3)])
def test_an_ordered_pair_keeps_the_posterior_of_its_two_priors(lower):
    problem, rng = Banana(), np.random.default_rng(0)
    members = parameters(lower, Uniform(0.1, 1), Uniform(0, 1)).members
    problem.parameters = Parameters(members, ordered="xy")
    problem.log_likelihood = lambda p: np.where(p[:, 0] < p[:, 1], -abs(p[:, 1] - p[:, 2]), -np.inf)
    tried = problem.parameters.from_unit(rng.random((400_000, 3)))
    exact = tried[np.log(rng.random(len(tried))) < problem.log_likelihood(tried)]
    found = with_emcee(problem)
    for name, wanted in zip("xyz", exact.T, strict=True):
        assert stats.ks_2samp(found.flat(name), wanted).statistic < 0.04


@pytest.mark.parametrize("memory, offset", [(0, 0), (0.9, 0), (0.99, 0), (0.5, 2), (-0.5, 0)])
def test_r_hat_and_effective_sizes_are_arvizs_and_tau_is_emcees(memory, offset):
    import arviz

    draws = np.random.default_rng(0).standard_t(3, size=(32, 501))
    for step in range(1, draws.shape[1]):
        draws[:, step] += memory * draws[:, step - 1]
    draws[:4] += offset
    draws[:, 1::4] = draws[:, :-1:4]  # rejected steps, which make ties
    found = diagnose([draws])
    ours = [found[name] for name in ("r_hat", "bulk_ess", "tail_ess")]
    theirs = arviz.rhat(draws), arviz.ess(draws), arviz.ess(draws, method="tail", prob=(0.05, 0.95))
    assert ours == pytest.approx(np.array(theirs), rel=1e-3)
    assert found["autocorrelation_time"] == pytest.approx(
        emcee.autocorr.integrated_time(draws.T, tol=0)[0], rel=1e-9
    )


def test_the_log_of_a_uniform_is_that():
    prior, level = LogOfUniform(-2, -0.5), np.linspace(0, 1, 11)
    np.testing.assert_allclose(10 ** prior.quantile(level), np.linspace(0.01, 10**-0.5, 11))
    np.testing.assert_allclose(prior.cdf(prior.quantile(level)), level, atol=1e-12)


def test_autocorrelation_time_of_a_known_process():
    chain = np.random.default_rng(0).normal(size=(4000, 32, 1))
    for step in range(1, len(chain)):
        chain[step] += 0.9 * chain[step - 1]
    assert diagnose(chain.T)["autocorrelation_time"] == pytest.approx(19, rel=0.1)
    chain[:, :16] += 3  # walkers that never meet
    assert diagnose(chain.T)["r_hat"] > 1.1


@pytest.mark.parametrize("place", [0.0, 0.1, 1e6])
def test_a_walker_that_never_moved_leaves_no_autocorrelation_time(place):
    chains = np.random.default_rng(0).normal(size=(2, 32, 300))
    chains[1, 5] = place
    assert np.isnan(diagnose(chains)["autocorrelation_time"])


def test_priors_that_allow_no_model_are_named_as_the_cause():
    problem = Banana()
    problem.log_likelihood = lambda points: np.full(len(points), -np.inf)
    with pytest.raises(UserError, match="impossible wherever its priors"):
        with_emcee(problem)


def test_an_unconverged_fit_is_an_error():
    with pytest.raises(UserError, match="did not converge"):
        with_emcee(Banana(), max_steps=1000, min_effective_samples=10**6)
    with pytest.raises(UserError, match="did not converge"):
        with_dynesty(Banana(), max_iterations=500)


def test_a_flat_likelihood_stops_emcee():
    with pytest.raises(UserError, match="flat"):
        with_emcee(Flat())


@pytest.mark.parametrize("problem, width, ln_z", [(Flat, 10, 0), (Mesa, 3, np.log(0.4) - 3)])
def test_a_plateau_gives_dynesty_its_prior_there(problem, width, ln_z):
    found = with_dynesty(problem())
    x = found.flat("x")
    assert stats.kstest(x[np.abs(x) < width], stats.uniform(-width, 2 * width).cdf).statistic < 0.08
    assert found.diagnostics["ln_z"] == pytest.approx(ln_z, abs=0.15)


def test_the_surrogate_learns_a_likelihood_and_gives_its_own_gradient():
    rng = np.random.default_rng(0)
    z = rng.uniform(-0.25, 0.25, (20_000, 3))
    values = Banana().log_likelihood(Banana.parameters.from_unit(stats.norm.cdf(z)))
    surrogate = Surrogate(np.array([False, True, False]), rng)
    surrogate.train(z, values, z, 1000, rng)
    learnt, gradient = surrogate(z), surrogate.gradient(z)
    assert np.std(learnt - values) < 0.05 * values.std()
    for axis, step in enumerate(3e-4 * np.eye(3)[:2]):
        slope = (surrogate(z + step) - surrogate(z - step)) / 6e-4
        assert np.std(slope - gradient[:, axis]) < 0.01 * slope.std()


@pytest.mark.parametrize("excursions", [False, True])
def test_modes_that_lie_far_apart_get_their_true_shares(monkeypatch, excursions):
    monkeypatch.setattr("smallworlds.inference.ensemble.WELL_STEERED", float(excursions))
    problem = Banana()
    problem.log_likelihood = lambda points: np.logaddexp(
        np.log(0.8) + stats.norm.logpdf(points[:, :2], [-5, 3], 0.2).sum(axis=1),
        np.log(0.2) + stats.norm.logpdf(points[:, :2], [6, -4], 0.1).sum(axis=1),
    )
    assert np.mean(with_emcee(problem).flat("x") > 0) == pytest.approx(0.2, abs=0.03)


class Misleading:
    def __call__(self, z):
        return 0.7 * z[:, 0]

    def gradient(self, z):
        return np.tile([0.7, 0], (len(z), 1))


@pytest.mark.parametrize("excursions", [False, True])
def test_proposals_keep_the_posterior_even_with_a_wrong_surrogate(excursions):
    random = np.random.RandomState(0)
    z = random.standard_normal((20_000, 2))
    propose = Trajectories(Misleading(), z, random)
    if excursions:
        mixture = FittedProposal(np.exp(z[:1000] / 2), 3)
        propose = Excursion(propose.ln_posterior, [propose, mixture, mixture.jump, mixture.jump])
    start = z.copy()
    for _ in range(5):
        end, hastings = propose(z, random)
        taken = np.log(random.random(len(z))) < 0.5 * (z**2 - end**2).sum(axis=1) + hastings
        z[taken] = end[taken]
    assert np.mean(z != start) > 0.9 and stats.kstest(z[:, 0], "norm").pvalue > 0.01


class Interrupted(Checkpoint):
    def __init__(self, path, after):
        super().__init__(path, "key", 0)
        self.left = after

    def save_if_due(self, state):
        self.left -= 1
        if not self.left:
            super().save_if_due(state)
            raise KeyboardInterrupt


@pytest.mark.parametrize(
    "sampler, stops", [(with_emcee, (1, 4, 9)), (with_dynesty, (1, 777, 1500))]
)
def test_a_resumed_fit_ends_with_the_same_samples(sampler, stops, tmp_path):
    for after in stops:
        with pytest.raises(KeyboardInterrupt):
            sampler(Banana(), Interrupted(tmp_path / "state", after))
    resumed = sampler(Banana(), Checkpoint(tmp_path / "state", "key", 1e9))
    np.testing.assert_equal(resumed.draws, sampler(Banana()).draws)


@pytest.mark.parametrize(
    "key, keep, message", [("a", 90, "truncated"), ("a", 0, "truncated"), ("b", None, "changed")]
)
def test_a_damaged_or_foreign_checkpoint_is_discarded(tmp_path, caplog, key, keep, message):
    path = tmp_path / "state"
    Checkpoint(path, "a", 0).save_if_due(list(range(100)))
    assert Checkpoint(path, "a", 0).restore() == list(range(100))
    path.write_bytes(path.read_bytes()[:keep])
    with caplog.at_level(logging.WARNING):
        assert Checkpoint(path, key, 0).restore() is None
    assert message in caplog.text and not path.exists()


def test_a_full_disk_leaves_the_old_file_and_no_new_one(tmp_path):
    (tmp_path / "out").write_text("old")
    with pytest.raises(OSError, match="No space"), atomic(tmp_path / "out") as scratch:
        scratch.symlink_to("/dev/full")
        scratch.write_text("new")
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("out", "old")]


def test_a_long_chain_is_still_checked_for_convergence():
    found = with_emcee(Banana(), min_effective_samples=30_000).diagnostics
    assert found["effective_samples"] >= 30_000 and found["steps"] > 1200


def test_jumps_between_modes_keep_the_target_however_poor_the_mixture():
    rng, random = np.random.default_rng(0), np.random.RandomState(0)
    centres, widths, shares = np.array([-4, 3]), np.array([0.3, 1.5]), np.array([0.2, 0.8])

    def ln_target(z):
        modes = np.exp(-0.5 * ((z[:, :1] - centres) / widths) ** 2) @ (shares / widths)
        return np.log(modes + 1e-300) - 0.5 * z[:, 1] ** 2

    start = rng.choice(2, 20_000, p=shares)
    z = np.column_stack([rng.normal(centres[start], widths[start]), rng.normal(size=len(start))])
    mixture = FittedProposal(
        rng.normal([[-4.5, 1], [2, 0]], [0.5, 1.5], (500, 2, 2)).reshape(-1, 2), 2
    )
    for _ in range(20):
        proposed, hastings = mixture.jump(z, random)
        moved = np.log(rng.random(len(z))) < ln_target(proposed) - ln_target(z) + hastings
        z[moved] = proposed[moved]
    end = z[:, 0] > -2
    assert (end != start).mean() > 0.1 and end.mean() == pytest.approx(0.8, abs=0.01)
    assert z[end].std(axis=0) == pytest.approx([1.5, 1], rel=0.03)


def test_a_derived_quantity_that_has_not_converged_fails_the_fit():
    settings, problem = CONFIG.emcee.replace(max_steps=700), Banana()
    problem.log_likelihood = lambda points: stats.norm.logpdf(points[:, 0])

    def sample(derived):
        rng = np.random.default_rng(0)
        return sample_ensemble(
            problem.log_likelihood, problem.parameters, settings, rng, None, derived
        )

    found = sample(lambda points: {"twice": 2 * points[:, 0]})
    np.testing.assert_equal(found.draws["twice"], 2 * found.draws["x"])
    calls = itertools.count()
    with pytest.raises(UserError, match="did not converge"):
        sample(lambda points: {"drifting": points[:, 0] + next(calls)})


def test_importance_sampling_gives_a_needle_its_share_beside_a_broad_mode():
    def log_likelihood(points):
        needle = stats.multivariate_t([3, -2], 1e-4 * np.array([[1, 0.5], [0.5, 1]]), df=6)
        broad = stats.multivariate_normal([-4, 3], 0.2)
        return np.logaddexp(
            np.log(0.7) + needle.logpdf(points[:, :2]), np.log(0.3) + broad.logpdf(points[:, :2])
        )

    rng = np.random.default_rng(0)
    starts = rng.normal(size=(1, 60, 3))
    found = sample_importance(log_likelihood, Banana.parameters, rng, 4000, starts)
    assert found.diagnostics["ln_z"] == pytest.approx(-np.log(400), abs=0.05)
    assert np.mean(found.flat("x") > 2.5) == pytest.approx(0.7, abs=0.03)


def test_where_climbers_find_several_modes_more_climbers_find_the_rest():
    centres = np.array([[-2.0, 0], [0, 0], [2, 0]])

    def ln_posterior(z):
        return np.logaddexp.reduce(-50 * ((z[:, None] - centres) ** 2).sum(axis=2), axis=1)

    def found(*parties):
        starts = np.array([np.repeat(centres[party], 8, axis=0) for party in parties]) + 0.1
        with mock.patch.object(modes, "STAGES", [(40, 1)]):
            return sorted(round(z[0]) for z, _ in modes.find_modes(ln_posterior, starts))

    assert found([0, 1], [2, 2]) == [-2, 0, 2]
    assert found([0, 0], [2, 2]) == [-2]
    assert found([0, 1], [0, 1], [2, 2]) == [-2, 0]
