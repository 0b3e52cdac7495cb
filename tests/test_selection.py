"""The fits that users are told to quote: their cuts, their classes, and when they give no value."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import smallworlds as sw
from conftest import CONFIG
from smallworlds.data.catalogs.cuts import select
from smallworlds.data.specs import Split
from smallworlds.inference import verdict
from smallworlds.inference.importance import sample_importance
from smallworlds.inference.nested import sample_nested
from smallworlds.interiors.densities import with_densities
from smallworlds.papers.checks import radius_cut
from smallworlds.papers.checks.density_recovery import selected_planets
from smallworlds.papers.checks.quick_fits import quick_fits
from smallworlds.papers.stellar_type import hierarchical_fits, sides
from smallworlds.papers.stellar_type.quoted import core_fraction
from smallworlds.population.places import KnownPlanets
from smallworlds.population.truths import MixtureTruth

MODELS = [sw.model("h1"), sw.model("h3")]
NO_CUTS = dict.fromkeys(["max_radius_err_frac", "max_radius_re"])


def fit(world, planets, model, **settings):
    return sw.fit(planets, model, dynesty={"live_points": 200}, **world.settings, **settings)


def quickly(world, planets, models=MODELS, max_radius_re=1.6):
    likelihood = world.density_likelihood("h1", planets, max_radius_re=max_radius_re)
    rng = np.random.default_rng(0)
    return quick_fits(likelihood.data[0], models, world.interiors, CONFIG.dynesty, rng)


@pytest.mark.parametrize("slopes", [None, (0.3, -0.2)])
def test_the_likelihood_is_the_density_of_the_drawn_radii_that_pass_the_cut(world, slopes):
    planets = world.samples["luque"].query("radius_re < 1.6 and mass_err_me < 0.15 * mass_me")[::4]
    ours = world.density_likelihood("h2_mass" if slopes else "h2", planets, max_radius_re=1.6)
    (sample,), population = ours.data, ours.population
    means, sigmas = (-0.6, -0.9), (0.15, 0.4)
    point = [x for j in (0, 1) for x in (means[j], sigmas[j], *([slopes[j]] if slopes else []))]
    point, rng, wanted, chances = (
        np.array([*point, 0.6, 0.1, 1.5]),
        np.random.default_rng(0),
        [],
        [],
    )
    for i in range(len(sample)):
        one = slice(i, i + 1)
        places = KnownPlanets(sample.mass_me[one], sample.mass_err_me[one], sample.teq_k[one])
        drawn = replace(population, places=places).draw(point, 150_000, rng)
        sigma = sample.radius_err_re[i] / sample.radius_re[i]
        prior = stats.lognorm.pdf(drawn.mass_me, 1, scale=np.median(sample.mass_me))
        prior *= 1 + 1.5 / 2 * np.tanh(2 * np.log(drawn.mass_me / sample.mass_me[i]))
        ln_radius = np.log(drawn.radius_re)
        density = prior * stats.norm.pdf(np.log(sample.radius_re[i]), ln_radius, sigma)
        wanted.append(
            np.log(density.sum() / (prior @ stats.norm.cdf(np.log(1.6), ln_radius, sigma)))
        )
        chances.append(np.bincount(drawn.kind, density, 3) / density.sum())
    np.testing.assert_allclose(ours.pointwise(point[None])[0], wanted, atol=0.03)
    np.testing.assert_allclose(ours.class_probabilities(point[None]), chances, atol=0.015)


@pytest.mark.parametrize("water_share", [0, 0.25])
def test_the_true_core_fraction_comes_back_through_the_reader_and_the_cuts(
    real, water_share, tmp_path
):
    truth = MixtureTruth(core_fraction=0.25, sigma_R=0.2, water_share=water_share)
    like, rng = real.samples["dace_fgk"], np.random.default_rng(0)
    planets = selected_planets(like, 400, truth, MODELS[1], real.interiors, CONFIG.cuts, rng)
    planets.to_csv(tmp_path / "planets.csv", index=False)
    planets = sw.read_planets(tmp_path / "planets.csv")
    found = core_fraction(fit(real, planets, name) for name in ("h1", "h3"))
    assert abs(found["value"] - 25) < 2 * found["err_hi"] < 6
    assert (
        fit(real, planets, "rock").summary(withheld=True)["value"]["mu_R"] > 30
    )  # the cuts' doing


@pytest.mark.parametrize("median_mass_me", [1.5, 5])
def test_the_parents_masses_do_not_bias_the_core_fraction_of_a_large_sample(real, median_mass_me):
    truth = MixtureTruth(core_fraction=0.25, sigma_R=0.2, median_mass_me=median_mass_me)
    like, rng = real.samples["dace_fgk"], np.random.default_rng(0)
    planets = selected_planets(like, 3000, truth, MODELS[1], real.interiors, CONFIG.cuts, rng)
    found = core_fraction(quickly(real, planets, MODELS[:1]))
    assert abs(found["value"] - 25) < 2 * found["err_hi"] < 2.5


def with_planets(planets, **added):
    rows = [
        {"name": name, "system": name, "mass_me": m, "radius_re": r, "teq_k": teq}
        | {"mass_err_me": 0.1 * m, "radius_err_re": 0.03 * r, "rho_ratio": 1, "rho_ratio_err": 1}
        for name, (m, r, teq) in added.items()
    ]
    return pd.concat([planets, pd.DataFrame(rows)], ignore_index=True)


def test_planets_that_no_composition_explains_are_classed_so_and_move_little(real):
    clean = real.samples["dace_fgk"]
    spoilt = with_planets(clean, slipped=(29, 1.4, 800), balloon=(3, 12, 800))
    before, after = (quickly(real, x, MODELS[1:], None)[0] for x in (clean, spoilt))
    # They raise f_none, which then takes a little weight from the most extreme real planets.
    for name in "mu_R", "sigma_R", "w_R":
        assert (
            abs(np.median(after.flat(name)) - np.median(before.flat(name)))
            < 0.5 * before.flat(name).std()
        )
    p_none = after.classes()["p_none"]
    assert p_none[-2:].min() > 0.999 and p_none[:-2].max() < 0.5


def test_classes_of_planets_that_we_know(real):
    planets = with_planets(real.samples["luque"], scorched=(2, 1.42, 2400))
    classes = quickly(real, planets, MODELS[1:], None)[0].classes().set_index("name")
    assert classes["p_rock"]["TRAPPIST-1 e"] > 0.9 and classes["p_rock"]["K2-146 c"] < 0.01
    assert (
        classes["p_water"]["scorched"] == 0 and "outside the water" in classes["flags"]["scorched"]
    )
    np.testing.assert_allclose(classes.filter(regex="^p_").sum(axis=1), 1)


@pytest.mark.parametrize("model", ["rock", "h1"])
def test_planets_that_are_all_too_dense_give_no_value_and_a_reason(real, model):
    planets = real.samples["dace_fgk"][:8]
    planets = planets.assign(mass_me=10 * planets["mass_me"])
    found = fit(real, planets, model)
    assert found.summary()["value"].isna().all() and "rejected" in repr(found)
    with pytest.warns(UserWarning, match="rejected"):
        found.draw(5)


def test_rock_alone_is_rejected_with_sub_neptunes_and_is_not_quoted_or_compared(real):
    kept = select(real.inputs.catalog("dace"), CONFIG.cuts.replace(max_radius_re=4)).kept
    planets = with_densities(kept[::3], real.interiors["rock"])
    rock, mixture = quickly(real, planets, max_radius_re=4)
    assert "none of its compositions explains" in rock.rejection and not mixture.rejection
    assert "rock + water + gas" in core_fraction([rock, mixture])["note"]
    results = compared(real, planets, [rock], [mixture])
    assert list(results["value"][:3].isna()) == [True, False, True]
    assert "No comparison" in results["note"]["core_fraction.split"]


def compared(real, planets, first, second):
    split = Split(column="teq_k", value=700, samples=("below", "above"), id="split", difference="")
    classes = sw.reference_population().planets(planets).assign(system=planets["system"].to_numpy())
    catalog = planets.assign(reason=None)
    return sides.compare(first, second, catalog, classes, split, 300, 0).set_index("id")


def test_copies_of_a_planet_in_its_system_do_not_shrink_the_error_of_a_split(real):
    planets, errors = pd.concat([real.samples["dace_m"], real.samples["dace_fgk"]]), []
    copies = pd.concat(planets.assign(name=planets["name"] + f" {k}") for k in range(6))
    for table in planets, copies:
        cool = table["teq_k"] < 700
        fits = (quickly(real, table[rows], MODELS[:1])[0] for rows in (cool, ~cool))
        # The predictive check would notice the copies, and reject the fits.
        found = compared(real, table, *([replace(x, diagnostics={"ln_z": 0})] for x in fits))
        errors.append(found["err_lo"][["core_fraction.above", "core_fraction.split"]])
    assert (
        errors[1].iloc[0] < 0.65 * errors[0].iloc[0] and errors[1].iloc[1] > 0.7 * errors[0].iloc[1]
    )


def test_a_mixture_whose_weights_are_its_prior_gives_no_evidence(real):
    vague = real.samples["dace_fgk"][:5].eval("radius_err_re = 2 * radius_re")
    rare = {"log_uniform": [1e-4, 0.01]}  # or such planets would pass for unexplained ones
    fits = {
        f"all-{x}": fit(real, vague, sw.model(x, unexplained=rare), cuts=NO_CUTS)
        for x in ("h1", "h2")
    }
    table, quotes = hierarchical_fits.summarise(fits, ["h1"])
    evidence = table[table["quantity"] == "ln_z"].set_index("model")
    assert np.isfinite(evidence["value"]["h1"]) and np.isnan(evidence["value"]["h2"])
    assert evidence["note"]["h2"] in quotes.set_index("quantity")["note"]["ln_bayes_factor"]


def test_a_fit_knows_that_the_papers_own_tests_reject_it(real):
    found = sw.fit("luque_no_trappist", "rock", dynesty={"live_points": 200}, **real.settings)
    assert "predictive samples" in found.rejection and found.summary()["value"].isna().all()


def test_a_weight_beside_an_unmeasured_one_is_only_a_limit(real):
    (found,) = quickly(real, real.samples["dace_m"][:8], MODELS[1:])
    weights = found.summary().loc[["w_R", "w_G"]]
    assert weights["note"]["w_G"] == verdict.IS_THE_PRIOR and weights["value"].isna().all()


def test_the_scan_of_radius_cuts_compares_no_rejected_fit(real):
    cuts = {"FGK": CONFIG.cuts.replace(min_teff_k=3900), "M": CONFIG.cuts.replace(max_teff_k=3900)}
    models = sw.model("rock"), MODELS[:1]
    scan = radius_cut.scan(
        real.inputs.catalog("dace"),
        real.interiors,
        *models,
        CONFIG.dynesty,
        cuts,
        [1.6, 3],
        *[50] * 3,
    )
    assert list(scan["rejected_cvm_fits"]) == ["", "FGK and M"]
    assert list(scan["significance_calibrated"].isna()) == [False, True]


def test_one_system_is_said_to_describe_only_itself(simulated):
    fits = quickly(simulated, simulated.samples["dace_m"].assign(system="one"), MODELS[:1])
    assert "that system only" in core_fraction(fits)["note"]


@pytest.mark.parametrize(
    "draws, note, limit",
    [
        (stats.norm(5, 1), "", ""),
        (stats.norm(1.5, 0.5), "", ""),
        (stats.uniform(0, 10), "the posterior is the prior", ""),
        (stats.uniform(0, 6), "lower limit", "< 5.7"),
        (stats.uniform(0.7, 8.6), "the posterior is the prior", ""),
        (stats.uniform(9, 1), "upper limit", "> 9.1"),
    ],
)
def test_a_posterior_that_its_prior_made_is_named(draws, note, limit):
    values = draws.ppf(np.linspace(0.001, 0.999, 2000))
    found = verdict.against_prior(sw.Uniform(0, 10), values, values)[1:]
    assert note in found[0] and bool(note) == bool(found[0]) and found[1] == limit


@pytest.mark.parametrize("name, copies", [("h1", 1), ("h3", 1), ("h2", 6)])
def test_importance_sampling_gives_the_posterior_and_the_evidence_of_dynesty(
    simulated, name, copies
):
    planets = pd.concat([simulated.samples["dace_fgk"]] * copies)
    likelihood = simulated.density_likelihood(name, planets, max_radius_re=1.6)
    settings = CONFIG.dynesty.replace(live_points=500)
    ours = sw.DensityFit.of(likelihood, name, settings, 0)
    nested = sample_nested(
        likelihood.log_likelihood, ours.parameters, settings, np.random.default_rng(0)
    )
    assert "iterations" not in ours.diagnostics
    assert ours.diagnostics["ln_z"] == pytest.approx(
        nested.diagnostics["ln_z"], abs=3 * nested.diagnostics["ln_z_err"]
    )
    assert ours.diagnostics["effective_samples"] > nested.diagnostics["effective_samples"]
    assert stats.ks_2samp(ours.points(), nested.points()).statistic.max() < 0.06


def test_dynesty_takes_over_where_importance_sampling_fails(simulated, monkeypatch):
    wanted = fit(simulated, "dace_fgk", "h1").diagnostics["ln_z"]
    monkeypatch.setattr("smallworlds.inference.importance.MAX_ROUNDS", 1)
    found = fit(simulated, "dace_fgk", "h1").diagnostics
    assert found["iterations"] and abs(found["ln_z"] - wanted) < 3 * found["ln_z_err"]


def test_narrow_groups_are_found_behind_one_broad_group(real):
    """A third each of rock, water and gas. Broad water can stand in for the last two."""
    rng, count = np.random.default_rng(2), 99
    mass = rng.uniform(1, 3.5, count)
    radius = mass**0.275 * np.resize([1, 1.2, 1.6], count) * rng.normal(1, 0.003, count)
    planets = pd.DataFrame({"name": [f"P{i} b" for i in range(count)]}).assign(
        mass_me=mass,
        mass_err_me=0.006 * mass,
        radius_re=radius,
        radius_err_re=0.003 * radius,
        teq_k=rng.uniform(400, 700, count),
    )
    found = fit(real, planets, "h3", cuts={"max_radius_re": 4})
    assert np.median(found.flat("w_G")) == pytest.approx(1 / 3, abs=0.05)
    without_climbing = sample_importance(found.likelihood().log_likelihood, found.parameters, rng)
    assert without_climbing.diagnostics["ln_z"] < found.diagnostics["ln_z"] - 1
