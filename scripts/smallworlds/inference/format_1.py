"""Brings a posterior of format 1 up to today's format.

Format 1 named its inputs by checksum, and did not hold them. They are taken from the results
folder around the file if they are still there, unchanged.
"""

from pathlib import Path
from typing import Any

import numpy as np

from smallworlds.data.sample import Sample
from smallworlds.data.surveys.survey import Detections, Survey, SurveySelection
from smallworlds.files import sha256
from smallworlds.frames import read_frame
from smallworlds.inference.storage import FORMAT_VERSION, Stored
from smallworlds.physics import Array
from smallworlds.population.mixture import places_of
from smallworlds.population.period_radius import orbits_of
from smallworlds.population.specs import SurveyModel


def _inputs(path: Path, checksums: dict[str, str]) -> dict[str, Path]:
    """Each input by its stem; nothing unless all are found."""
    folders = [parent / "data" for parent in path.absolute().parents[:4]]
    found = {
        file.stem if file.suffix == ".npz" else "": file
        for folder in folders
        if (folder / "interiors").is_dir()
        for file in folder.rglob("*")
        if file.name in checksums and sha256(file) == checksums[file.name]
    }
    return found if len(found) == len(checksums) else {}


def _interior(name: str, file: Path) -> dict[str, Array]:
    name, kind = ("water", "steam") if name == "steam" else (name, "grid")
    with np.load(file) as stored:
        return {f"interiors.{name}.{k}": v for k, v in {**stored, "kind": np.array(kind)}.items()}


def _survey(file: Path) -> Survey:
    with np.load(file) as stored:
        selection = SurveySelection.from_arrays(stored)
        period_d, radius_re = stored["period_d"], stored["radius_re"]
        weight, listed = 1 / selection.completeness(period_d, radius_re), file.with_suffix(".csv")
        if listed.is_file() and len(table := read_frame(listed)) == len(weight):
            weight = table["weight"].to_numpy()  # CKS publishes its own
        return Survey(Detections(period_d, radius_re, stored["radius_err_frac"], weight), selection)


def migrated(stored: Stored, path: Path) -> Stored:
    values, groups = dict(stored.attributes), dict(stored.groups)
    model, files = dict(values["model"]), _inputs(path, values["inputs"])
    data: Survey | Sample | None = None
    places: Any = None
    if "recipe" in model:
        model["confined"] = False
        spec = SurveyModel.of(model)
        values["units"] = {member.name: member.unit for member in spec.parameters}
        if files:
            data = _survey(files.pop(spec.survey))
            places = orbits_of(data, spec)
    else:
        model |= {"ranges": model["compositions"], "compositions": list(model["compositions"])}
        units = {"w": "", "slope": "dex per dex"}
        values["units"] = {k: units.get(k.partition("_")[0], "dex") for k in values["priors"]}
        if files:
            data = Sample.from_table(
                read_frame(files.pop("")), max_radius_re=np.nan
            )  # not recorded
            places = places_of(data)
    if data:
        groups["observed_data"] = data.arrays("data0.")
        groups["constant_data"] = places.arrays("places.")
        for name, file in files.items():
            groups["constant_data"] |= _interior(name, file)
    values |= {"name": path.stem, "model": model}
    return Stored(values, groups, stored.simulated, FORMAT_VERSION)
