"""The user's settings laid over the defaults, and checked before any job starts."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from smallworlds.errors import UserError
from smallworlds.pipeline.bundle import BUNDLE
from smallworlds.pipeline.consistency import check
from smallworlds.pipeline.settings import Config
from smallworlds.spec import merged

NO_EFFECT_ON_RESULTS = ("mirror", "download", "checkpoint_seconds", "results")

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
_WORDS = {"null": None, "None": None, "true": True, "True": True, "false": False, "False": False}


def read_yaml(path: Path) -> dict[str, Any]:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return yaml.load(path.read_text(encoding="utf-8"), loader)


@cache
def _defaults() -> dict[str, Any]:
    return read_yaml(BUNDLE / "config/config.yaml")


def _typed(value: Any, key: str = "") -> Any:
    """Snakemake hands over nested --config values as text, and YAML does the same with 1e-4."""
    if isinstance(value, Mapping):
        return {name: _typed(item, name) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_typed(item, key) for item in value]
    if key == "catalogs" or isinstance(value, Path):
        return str(value)  # YAML reads a date as one
    if isinstance(value, str) and key not in ("label", "without", "git_blob"):
        if _NUMBER.fullmatch(value):
            return int(float(value)) if float(value).is_integer() else float(value)
        return _WORDS.get(value, value)
    return value


def _migrated(value: Any, key: str = "") -> Any:
    """A config of release 0.1.0 keeps its meaning.

    It names a true core fraction mu_R, which in results is per cent. And the range that it gives a
    composition holds in the mixtures too.
    """
    if not isinstance(value, dict) or key == "columns":
        return value
    if "fraction" in value:
        value = {"mixture_fraction": None} | value
    renamed = {"mu_R": "core_fraction"} if key in ("density_truth", "M", "FGK") else {}
    return {renamed.get(name, name): _migrated(item, name) for name, item in value.items()}


def load_config(given: Mapping[str, Any]) -> Config:
    """This is the only place where settings are plain dictionaries."""
    given = _migrated(_typed(given))
    written = merged(_defaults(), given)
    written["mirror"] = written["mirror"] or os.environ.get("SMALLWORLDS_MIRROR") or None
    config = Config.of(written, "Config")
    try:
        check(config, written, _defaults())
    except UserError as error:
        raise UserError(f"Config {error}") from None
    return config


def _differences(value: Any, default: Any, key: str) -> Iterator[str]:
    if isinstance(value, Mapping) and isinstance(default, Mapping):
        for name, item in value.items():
            yield from _differences(item, default.get(name), f"{key}.{name}" if key else name)
    elif value != default:
        yield " ".join(f"{key} = {json.dumps(value, ensure_ascii=False, default=str)}".splitlines())


def changed_settings(given: Mapping[str, Any]) -> list[str]:
    """Each that differs from its default and can change a result, as `cuts.max_radius_re = 1.8`."""
    written = merged(_defaults(), _migrated(_typed(given)))
    relevant = {key: value for key, value in written.items() if key not in NO_EFFECT_ON_RESULTS}
    return list(_differences(_typed(relevant), _typed(_defaults()), ""))
