"""The user's settings laid over the defaults, and checked before any job starts."""

import difflib
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import jsonschema
import yaml

from smallworlds.errors import UserError
from smallworlds.pipeline.bundle import BUNDLE
from smallworlds.pipeline.models import Config, density_model, entries, merged, period_radius_model

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
_WORDS = {"null": None, "None": None, "true": True, "True": True, "false": False, "False": False}


def read_yaml(path: Path) -> Config:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return yaml.load(path.read_text(encoding="utf-8"), loader)


def _typed(value: Any, key: str = "") -> Any:
    """Snakemake hands over nested --config values as text, and YAML does the same with 1e-4."""
    if isinstance(value, dict):
        return {name: _typed(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_typed(item, key) for item in value]
    if key == "catalogs":
        return str(value)  # YAML reads a date as one
    if isinstance(value, str) and key not in ("label", "without"):
        if _NUMBER.fullmatch(value):
            return int(float(value)) if float(value).is_integer() else float(value)
        return _WORDS.get(value, value)
    return value


def _ascending(validator: Any, wanted: bool, limits: Any, schema: Any) -> Iterator[Any]:
    numbers = isinstance(limits, list) and all(isinstance(x, int | float) for x in limits)
    if numbers and len(limits) == 2 and not limits[0] < limits[1]:
        yield jsonschema.ValidationError(f"{limits}: the lower limit must be below the upper")


def _require_known(where: str, names: Iterable[str], known: Iterable[str]) -> None:
    known = list(known)
    for name in names:
        if name not in known:
            close = difflib.get_close_matches(str(name), known, 1)
            hint = f"Did you mean {close[0]!r}?" if close else f"Known: {', '.join(known)}."
            raise UserError(f"Config {where}: {name!r} is unknown. {hint}")


def _check_schema(config: Config) -> None:
    schema = read_yaml(BUNDLE / "workflow/schemas/config.schema.yaml")
    checker = jsonschema.validators.extend(
        jsonschema.Draft202012Validator, {"ascending": _ascending}
    )
    if error := jsonschema.exceptions.best_match(checker(schema).iter_errors(config)):
        where = ".".join(map(str, error.absolute_path)) or "top level"
        if error.validator == "additionalProperties":
            _require_known(where, error.instance, error.schema["properties"])
        raise UserError(f"Config {where}: {error.message}")


def _check_period_radius(config: Config, default_priors: Config) -> None:
    section = config["waterfall"]
    groups = ("models", "check_models", "own_models")
    models = [(g, n, entry) for g in groups for n, entry in entries(section[g]).items()]
    used = set(default_priors)
    for group, name, entry in models:
        where = f"waterfall.{group}.{name}"
        try:
            model = period_radius_model(config, entry)
        except UserError as error:
            raise UserError(f"Config {where}.{error}") from error
        priors, window = model["priors"], config["surveys"][model["survey"]]["radius_re"]
        _require_known(f"{where}.priors", entry.get("priors", {}), priors)
        used |= set(priors)
        grid = model["grid_radius_re"]
        impossible = {
            "the corrected recipe has no literal engine": (
                model["recipe"] == "corrected" and entry.get("engine") == "literal"
            ),
            "grid_radius_re must hold the survey's radii": grid[0] > window[0]
            or grid[1] < window[1],
            "the prior on mu_wmf goes past wmf_max": priors.get("mu_wmf", [0])[-1]
            > model["wmf_max"],
            "the priors leave no a_wmf below b_wmf": (
                priors.get("a_wmf", [0])[0] >= priors.get("b_wmf", [1])[-1]
            ),
        }
        for problem in filter(impossible.get, impossible):
            raise UserError(f"Config {where}: {problem}.")
    _require_known("waterfall.defaults.priors", section["defaults"]["priors"], used)


def _check_density(config: Config) -> None:
    section, checks = config["stellar_type"], config["checks"]
    samples, models = entries(section["samples"]), entries(section["models"])
    for name in [*models, *entries(section["hierarchical_models"])]:
        model = density_model(config, name)
        _require_known("interiors", model["compositions"], config["interiors"])
        if model["slope"] and (model["likelihood"], model["law"]) != ("hierarchical", "lognormal"):
            raise UserError(f"Config model {name}: only hierarchical log-normals take a slope.")
    for name, sample in samples.items():
        where = f"stellar_type.samples.{name}"
        _require_known(f"{where}.catalog", [sample["catalog"]], ["luque", *config["catalog_files"]])
        _require_known(f"{where}.models", sample.get("models", []), models)
    for name, interior in config["interiors"].items():
        _require_known(
            f"interiors.{name}.grid", [interior["grid"]], ["table", *config["grid_files"]]
        )
        if interior["grid"] == "table" and "file" not in interior:
            raise UserError(f"Config interiors.{name}: a table needs a file.")
    _require_known(
        "checks.alternative_grids", checks["alternative_grids"].values(), config["grid_files"]
    )
    _require_known("stellar_type.hierarchical_samples", section["hierarchical_samples"], samples)


def load_config(given: Config) -> Config:
    defaults = read_yaml(BUNDLE / "config/config.yaml")
    config = merged(defaults, _typed(given))
    config["mirror"] = config["mirror"] or os.environ.get("SMALLWORLDS_MIRROR") or None
    _check_schema(config)
    _check_period_radius(config, defaults["waterfall"]["defaults"]["priors"])
    _check_density(config)
    needed = {
        "waterfall.models.I": config["waterfall"]["models"]["I"],
        "waterfall.models.I_corrected": config["waterfall"]["models"]["I_corrected"],
        "waterfall.own_models.I": config["waterfall"]["own_models"]["I"],
        "stellar_type.models.rock": config["stellar_type"]["models"]["rock"],
    }
    for key, entry in needed.items():
        if entry is None:
            raise UserError(f"Config {key}: the figures need it, so it cannot be switched off.")
    return config
