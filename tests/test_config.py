import re
import tomllib

import jsonschema
import numpy as np
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from conftest import REPO, snakemake
from smallworlds.data.sample import Sample
from smallworlds.errors import UserError
from smallworlds.likelihoods.of_sample import samples_likelihood
from smallworlds.likelihoods.of_survey import survey_likelihood
from smallworlds.pipeline.config import load_config, read_yaml
from smallworlds.pipeline.planning import make_plan
from smallworlds.pipeline.products.targets import targets
from smallworlds.pipeline.schema import SCHEMA, schema
from smallworlds.population.period_radius import orbits_of, survey_population
from smallworlds.spec import merged


def at(path, value):
    for key in reversed(path.split(".")):
        value = {key: value}
    return value


HIERARCHICAL = load_config({}).stellar_type.hierarchical_models


def model_i(**entry):
    return {"waterfall": {"models": {"I": entry}}}


@pytest.mark.parametrize(
    "given, message",
    [
        ({"planet": "x.csv"}, "'planet' is unknown. Did you mean 'planets'"),
        (model_i(bandwith=2), "models.I: 'bandwith' is unknown"),
        (model_i(priors={"mu_rm": [1, 2]}), "'mu_rm' is unknown"),
        (model_i(priors={"mu_mr": [6, 1]}), "mu_mr.*lower limit"),
        (model_i(priors={"sigma_mr": [0, 1]}), "sigma_mr"),
        (model_i(priors={"chi1": [0, 2]}), "chi1"),
        (model_i(priors={"s": [1, 2]}), "priors.s"),
        (model_i(priors={"mu_wmf": [0.6, 0.9]}), "mu_wmf.*within 0 to 0.5"),
        (model_i(wmf="gamma"), "'gamma' is not one of"),
        ({"waterfall": {"defaults": {"priors": {"chi3": [0, 1]}}}}, "'chi3' is unknown"),
        ({"emcee": {"min_effective_samples": 10}}, "min_effective_samples"),
        ({"stellar_type": {"models": {"x": {"compositions": ["ice"], "law": "power"}}}}, "ice"),
        ({"interiors": {"gas": {"grid": "tang"}}}, "Did you mean 'tang2025'"),
        (model_i(priors={"mu_mr": {"log_uniform": [0, 6]}}), "must start above zero"),
        (model_i(priors={"chi1": {"normal": [2, 1]}}), "chi1.*within 0 to 1"),
        (model_i(priors={"chi1": {"gauss": [0, 1]}}), "is no prior"),
        ({"waterfall": 3}, "Config waterfall: "),
        (at("cuts.max_mass_err_frac", 25), "max_mass_err_frac.*less than or equal to 1"),
        (at("stellar_type.samples.luque.models", ["rw_power"]), "Table 2 needs rock"),
        (at("stellar_type.compositions.rock.fraction", [0.01, 0.3]), "power law starts at 0.321"),
        (at("stellar_type.compositions.gas.fraction", [0.3, 0.5]), "gas grid spans"),
        (at("checks.alternative_grids.water", "exoplex"), "not a grid for water"),
        (at("interiors.gas.age_gyr", 5), "only age_gyr = 0.1, 1, 10"),
        (
            at("stellar_type.hierarchical_models", dict.fromkeys(HIERARCHICAL)),
            "hierarchical_models: .* at least one",
        ),
        (
            {"planets": "x.csv", **at("stellar_type.samples.mine.catalog", "dace")},
            "samples.mine: planets=FILE fits that file alone",
        ),
        ({"planets": "absent.csv"}, "absent.csv: no such file"),
        ({"catalogs": "2020-01-01"}, "current/2020-01-01.*no such file"),
        ({"planets": "x.csv", "catalogs": "current"}, "without those catalogues"),
        ({"survey_planets": "x.csv"}, "needs one of"),
        (
            read_yaml(REPO / "config/demo.yaml") | {"planets": "x.csv"},
            "cannot be given real planets",
        ),
    ],
)
def test_a_bad_config_is_named(given, message):
    with pytest.raises(UserError, match=message):
        make_plan(given)


def test_nested_command_line_values_get_their_types():
    config = load_config({"cuts": {"max_radius_re": "1.8", "max_mass_err_frac": "null"}})
    assert config.cuts.max_radius_re == 1.8 and config.cuts.max_mass_err_frac is None
    assert config.cuts.max_radius_err_frac == 0.08


def test_an_interior_tables_fraction_may_have_any_header():
    columns = {"rock_table": {"fraction": "Xc"}}
    assert load_config({"rock_table": "x.csv", "columns": columns}).plain()["columns"] == columns


def test_specs_cannot_be_changed():
    model = load_config({}).waterfall.models["I"]
    with pytest.raises(ValueError, match="frozen"):
        model.wmf_max = 1
    with pytest.raises(TypeError, match="cannot be changed"):
        model.priors["mu_mr"] = None
    assert len({model, model.replace(), model.replace(wmf="uniform")}) == 2


def test_a_config_of_the_first_release_still_gives_its_truths():
    truth = {"mu_R": 0.4, "sigma_R": 0.1}
    simulation = read_yaml(REPO / "config/demo.yaml")["simulation"]
    simulation["density"] = {"M": truth, "FGK": truth}
    config = load_config({"simulation": simulation, "checks": {"density_truth": truth}})
    assert config.simulation.density.M.core_fraction == 0.4
    assert config.checks.density_truth.core_fraction == 0.4


def test_the_schema_is_in_step_with_the_specs_and_accepts_our_configs():
    assert SCHEMA.read_text(encoding="utf-8") == schema()
    for name in "config", "demo":
        jsonschema.validate(read_yaml(REPO / f"config/{name}.yaml"), read_yaml(SCHEMA))


def test_a_model_is_checked_only_against_the_survey_that_it_is_fitted_to():
    wide = at("surveys.own.radius_re", [0.4, 12]) | {"survey_planets": "a", "survey_stars": "b"}
    assert load_config(wide).waterfall.own_models["I"].survey == "own"


def products(given):
    return {p.rule: p for target in targets(make_plan(given)).values() for p in target.products}


def test_tables_take_their_models_by_spec_and_not_by_name():
    models = {"mine": {"recipe": "corrected"}, "fake_corrected": {}, "smooth": {"bandwidth": 3}}
    found = products(at("waterfall.models", models))
    main, others, bandwidths = (
        found[f"waterfall_table{number}"].step["settings"]["models"] for number in ("1", "1b", "3")
    )
    assert main == ["I", "II", "III", "IV", "V", "fake_corrected"]
    assert others == ["I", "I_corrected", "mine"] and bandwidths[-1] == "smooth"


def test_only_model_i_under_the_corrected_recipe_is_scored_as_its_correction():
    roles = make_plan(at("waterfall.models.II.recipe", "corrected")).roles
    assert list(map(roles.scorecard_id, roles.corrected)) == ["II.corrected", "I.corrected"]
    roles = make_plan(at("waterfall.models.I_corrected.survey", "dr25")).roles
    assert roles.scorecard_id("I_corrected") != "I.corrected"


def test_a_samples_hosts_never_loosen_a_cut():
    config = load_config({"cuts": {"min_teff_k": 5500}})
    assert config.cuts_of(config.stellar_type.samples["dace_fgk"]).min_teff_k == 5500


def test_every_sample_of_own_planets_keeps_the_cuts(simulated):
    plan = make_plan({"planets": str(simulated.folder / "dace_planets.vot")})
    cuts = {name: plan.config.cuts_of(sample) for name, sample in plan.samples.items()}
    assert [found.max_radius_re for found in cuts.values()] == [1.6] * 3
    assert cuts["m"].max_teff_k == cuts["fgk"].min_teff_k == 3900


def test_a_mistyped_system_is_refused_before_any_job(mirror):
    given = at("stellar_type.samples.luque.without", ["Trapist-1"]) | {"mirror": str(mirror)}
    with pytest.raises(UserError, match="samples.luque.*Trapist-1.*Did you mean 'trappist1'"):
        make_plan(given)
    with pytest.raises(UserError, match="joint.models.full.*Trapist-1"):
        make_plan(at("joint.defaults.cuts.without", ["Trapist-1"]) | {"mirror": str(mirror)})


def test_a_slow_model_is_left_out_of_own_planets_with_a_note_unless_asked_for(simulated):
    given = {"planets": str(simulated.folder / "dace_planets.vot")}
    plan = make_plan(given)
    assert "h2_mass" not in plan.hierarchical_models and "Left out: h2_mass" in plan.notes[1]
    asked = make_plan(given | at("stellar_type.hierarchical_models.h2_mass", {}))
    assert "h2_mass" in asked.hierarchical_models and "h2_mass" not in str(asked.notes)


CHOICES = {
    "waterfall.models.I.hydrogen": [True],
    "waterfall.models.I.recipe": ["corrected"],
    "waterfall.models.I.survey": ["dr25", "own"],
    "waterfall.models.I.wmf": ["uniform", "bernstein"],
    "waterfall.models.I.priors.mu_mw": [{"log_uniform": [1, 30]}, {"normal": [5, 3]}, [-1, 4]],
    "waterfall.models.I_corrected": [None, {"survey": "dr25"}, {"hosts": "survey"}],
    "waterfall.models.mine": [{"recipe": "corrected", "wmf_max": 0.7}, {"wmf_max": 0.1}],
    "waterfall.defaults.bandwidth": [2, 0.5],
    "waterfall.check_models": [dict.fromkeys(load_config({}).waterfall.check_models), {"I": {}}],
    "stellar_type.samples.tepcat": [{"catalog": "tepcat"}],
    "stellar_type.samples.cks": [{"catalog": "dace", "hosts": "FGK", "models": ["rock"]}],
    "stellar_type.samples.luque": [None, {"models": ["rw_power"]}],
    "stellar_type.samples.dace_fgk": [None],
    "stellar_type.models.rock": [None, {"law": "power"}, {"priors": {"sigma_R": [0.01, 0.05]}}],
    "stellar_type.models.dry": [{"compositions": ["rock"]}, {"compositions": ["gas"]}],
    "stellar_type.models.rwg_power": [None],
    "stellar_type.models.h1": [{"compositions": ["water"]}],
    "stellar_type.hierarchical_models.h1": [None, {"law": "power"}, {"slope": [0, 1]}],
    "stellar_type.compositions.rock.fraction": [[0.01, 0.3], [0.2, 0.5], [0.96, 1]],
    "stellar_type.compositions.water.sigma_dex": [{"normal": [0.3, 0.3]}],
    "interiors.water.grid": ["tang2025"],
}
CHANGES = st.lists(
    st.sampled_from([at(k, v) for k, some in CHOICES.items() for v in some]), max_size=4
)


def validated(changes):
    """The changes that the config accepts, each laid over those before it."""
    given = {}
    for change in changes:
        try:
            make_plan(merged(given, change))
            given = merged(given, change)
        except UserError:
            pass
    return given


@settings(max_examples=8)
@given(changes=st.permutations([at(k, v) for k, some in CHOICES.items() for v in some]))
@pytest.mark.slow
def test_any_config_that_validates_builds_its_dag(tmp_path_factory, changes):
    folder = tmp_path_factory.mktemp("dag")
    (folder / "c.yaml").write_text(yaml.safe_dump(validated(changes[::3]), sort_keys=False))
    assert "Job stats" in snakemake(folder, "all", "checks", "--dry-run", "--configfile", "c.yaml")


@settings(max_examples=40)
@given(changes=CHANGES)
@pytest.mark.slow
def test_any_config_that_validates_builds_its_models(simulated, changes):
    plan, usual = make_plan(validated(changes)), make_plan({})
    sample, likelihoods = Sample.from_table(simulated.samples["luque"]), []
    for spec in set(plan.models.values()) - set(usual.models.values()):
        interiors, survey = simulated.inputs.interiors_of(spec), simulated.survey
        population = survey_population(spec, interiors, orbits_of(survey, spec))
        likelihoods.append(survey_likelihood(population, survey))
    for spec in plan.config.stellar_type.all_models.values():
        if spec not in usual.config.stellar_type.all_models.values():
            likelihoods.append(samples_likelihood(spec, simulated.interiors, [sample]))
    for likelihood in likelihoods:
        parameters = likelihood.population.parameters
        cube = np.sort(np.random.default_rng(0).random((4, len(parameters))))
        assert np.isfinite(likelihood.log_likelihood(parameters.from_unit(cube))).all()


@pytest.mark.slow
def test_each_rule_file_reads_alone(tmp_path):
    for path in (REPO / "workflow/rules").glob("*.smk"):
        (tmp_path / "Snakefile").write_text(f"include: {str(path)!r}\n")
        assert snakemake(tmp_path, "--list-rules").strip()


def test_a_bad_config_stops_the_workflow_before_any_job(tmp_path):
    output = snakemake(tmp_path, "--cores", 1, "--config", "sead=2", ok=False)
    assert "Did you mean 'seed'?" in output and "Traceback" not in output
    assert not (tmp_path / "results").exists()


def test_the_conda_environment_is_in_step_with_the_package():
    wanted = tomllib.loads((REPO / "pyproject.toml").read_text())["project"]["dependencies"]
    conda = [
        name.replace("-base", "")
        for name in read_yaml(REPO / "envs/smallworlds.yaml")["dependencies"]
    ]
    assert conda[1:] == [name for name in wanted if not name.startswith("snakemake")]


LAYERS = ["data", "interiors", "population", "likelihoods", "inference", "papers", "pipeline"]


def test_each_layer_imports_only_those_before_it():
    for path in (REPO / "scripts/smallworlds").glob("*/**/*.py"):
        text = path.read_text(encoding="utf-8")
        own = path.relative_to(REPO / "scripts/smallworlds").parts[0]
        assert not re.search(r"(from|import) snakemake|from \.", text), path
        if own in LAYERS:
            later = "|".join([*LAYERS[LAYERS.index(own) + 1 :], "api", "plot", "benchmarks"])
            assert not re.search(rf"(from|import) smallworlds\.({later})\b", text), path
