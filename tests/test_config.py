import re
import tomllib

import pytest

from conftest import REPO, snakemake
from smallworlds.errors import UserError
from smallworlds.pipeline.config import load_config, read_yaml
from smallworlds.pipeline.plan import make_plan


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
        (model_i(priors={"mu_wmf": [0.6, 0.9]}), "past wmf_max"),
        (model_i(wmf="gamma"), "'gamma' is not one of"),
        ({"waterfall": {"defaults": {"priors": {"chi3": [0, 1]}}}}, "'chi3' is unknown"),
        ({"emcee": {"min_effective_samples": 10}}, "min_effective_samples"),
        ({"stellar_type": {"models": {"x": {"compositions": ["ice"], "law": "power"}}}}, "ice"),
        ({"interiors": {"gas": {"grid": "tang"}}}, "Did you mean 'tang2025'"),
        ({"planets": "absent.csv"}, "absent.csv: no such file"),
        ({"catalogs": "2020-01-01"}, "current/2020-01-01.*no such file"),
        ({"survey_planets": "x.csv"}, "needs one of"),
        (
            read_yaml(REPO / "config/demo.yaml") | {"planets": "x.csv"},
            "cannot be given real planets",
        ),
    ],
)
def test_a_bad_config_is_named(given, message):
    with pytest.raises(UserError, match=message):
        make_plan(load_config(given))


def test_nested_command_line_values_get_their_types():
    config = load_config({"cuts": {"max_radius_re": "1.8", "max_mass_err_frac": "null"}})
    assert config["cuts"] == {
        "max_radius_re": 1.8,
        "max_mass_err_frac": None,
        "max_radius_err_frac": 0.08,
    }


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
