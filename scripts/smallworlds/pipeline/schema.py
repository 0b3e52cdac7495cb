"""The config's JSON schema, for editors and for reading: python -m smallworlds.pipeline.schema"""

import warnings
from typing import Any

import yaml

from smallworlds.pipeline.bundle import BUNDLE
from smallworlds.pipeline.settings import Config

SCHEMA = BUNDLE / "workflow/schemas/config.schema.yaml"
_HEADER = "# Written from the specs by `python -m smallworlds.pipeline.schema`.\n"


def _as_changes(node: Any) -> Any:
    """A user's config holds only what changes, so nothing is required."""
    if isinstance(node, list):
        return list(map(_as_changes, node))
    if not isinstance(node, dict):
        return node
    return {k: _as_changes(v) for k, v in node.items() if k not in ("required", "title", "default")}


def schema() -> str:
    with warnings.catch_warnings(action="ignore"):  # about defaults, which are left out anyway
        found = _as_changes(Config.model_json_schema())
    for section, entry in {
        "Waterfall": "SurveyModel",
        "StellarType": "DensityModel",
        "Joint": "JointModel",
    }.items():
        found["$defs"][section]["properties"]["defaults"]["$ref"] = f"#/$defs/{entry}"
    for entry in "SurveyModel", "DensityModel", "JointModel", "SampleSpec", "MixtureTruth":
        found["$defs"][entry]["type"] = ["object", "null"]  # null switches an entry off
    for truth in found["$defs"]["Joint"]["properties"]["truths"]["patternProperties"].values():
        truth["type"] = ["object", "null"]
    definitions = found.pop("$defs")
    found = {"$schema": "https://json-schema.org/draft/2020-12/schema", **found}
    options: dict[str, Any] = {"default_flow_style": None, "allow_unicode": True, "width": 100}
    return _HEADER + yaml.safe_dump(found | {"$defs": definitions}, sort_keys=False, **options)


if __name__ == "__main__":
    SCHEMA.write_text(schema(), encoding="utf-8")
