"""The reference population that ships with the package, or a user's joint fit in its place."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from smallworlds.errors import UserError
from smallworlds.inference.planet.reference import Reference
from smallworlds.interiors.build import build_look_up
from smallworlds.pipeline.bundle import BUNDLE, REFERENCE
from smallworlds.pipeline.config import load_config
from smallworlds.pipeline.locations import reference_grids


def shipped_reference(file: Callable[[str], Path]) -> Reference:
    """`file` finds an input by its name. The grids are those of the fit, whatever the config."""
    interiors: dict[str, Any] = {}
    for name, (spec, files) in reference_grids(load_config({})).items():
        interiors[name] = build_look_up(list(map(file, files)), spec, interiors.get("rock"))[0]
    return Reference.from_json(json.loads((BUNDLE / REFERENCE).read_bytes()), interiors)


def own_reference(fit: object) -> Reference:
    """From a joint fit, or its file."""
    # Imported here: the shipped reference needs no netCDF.
    from smallworlds.inference.joint_fit import JointFit
    from smallworlds.inference.loading import load_fit
    from smallworlds.inference.planet.thinning import reference_of

    fit = load_fit(fit) if isinstance(fit, Path) else fit
    if not isinstance(fit, JointFit):
        raise UserError("A reference must be a fit of the joint model, such as joint/fits/full.nc.")
    return reference_of(fit)


def reference_from(reference: Path, grids: list[Path]) -> Reference:
    """For a rule, whose inputs are a fit, or else the shipped reference and its grids."""
    files = {path.name: path for path in grids}
    return shipped_reference(files.__getitem__) if grids else own_reference(reference)
