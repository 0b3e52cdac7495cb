"""A fit's file: ArviZ's netCDF layout, written and read without paying for ArviZ's import.

HDF5's locks fail on many clusters' disks, and a file that is only ever replaced whole needs none.
"""

import io
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import h5netcdf
import h5py
import numpy as np

from smallworlds.errors import UserError
from smallworlds.physics import Array

FORMAT_VERSION = 2
_AXES = {"posterior": ("chain", "draw"), "log_likelihood": ("chain", "draw", "cell")}
_AXES |= {"nested_samples": ("point",)}


class Stored(NamedTuple):
    """`attributes` are JSON values."""

    attributes: dict[str, Any]
    groups: dict[str, dict[str, Array]]
    simulated: bool
    version: int = FORMAT_VERSION


def _write_group(group: Any, variables: Mapping[str, Array], shared: tuple[str, ...]) -> None:
    for name, values in variables.items():
        axes = shared or tuple(f"{name}_dim_{i}" for i in range(values.ndim))
        for axis, size in zip(axes, values.shape, strict=True):
            if axis not in group.dimensions:
                group.dimensions[axis] = size
                if shared:
                    group.create_variable(axis, (axis,), data=np.arange(size))
        if values.dtype.kind == "U":
            group.create_variable(name, axes, h5py.string_dtype())[...] = values.astype(object)
        else:  # netCDF has no truth values
            numbers = values.astype(np.int8) if values.dtype == bool else values
            group.create_variable(name, axes, data=numbers)


def write(stored: Stored, path: Path) -> None:
    with h5netcdf.File(path, "w", locking=False) as file:
        file.attrs["format_version"] = stored.version
        file.attrs["data"] = "simulated" if stored.simulated else "real"
        for key, value in stored.attributes.items():
            file.attrs[key] = json.dumps(value)
        for name, variables in stored.groups.items():
            if variables:
                _write_group(file.create_group(name), variables, _AXES.get(name, ()))


def _values(variable: Any) -> Array:
    values = np.asarray(variable[...])
    if values.dtype.kind in "OS":
        return np.strings.decode(values.astype(bytes), "utf-8")
    return values.astype(bool) if values.dtype == np.int8 else values


def read(path: Path) -> Stored:
    if not path.is_file():
        raise UserError(f"{path}: no such file.")
    try:
        # From memory: HDF5 refuses a file that ArviZ holds open under other lock settings.
        # As plain HDF5: resolving netCDF's dimensions would take ten times as long.
        with h5py.File(io.BytesIO(path.read_bytes()), "r") as file:
            attributes = {key: x for key, x in file.attrs.items() if not key.startswith("_")}
            version, data = attributes.pop("format_version").item(), attributes.pop("data")
            if version > FORMAT_VERSION:
                raise UserError(
                    f"{path} has posterior format {version}, and this release reads up to format "
                    f"{FORMAT_VERSION}. Upgrade smallworlds."
                )
            groups = {
                name: {key: _values(x) for key, x in part.items() if not x.is_scale}
                for name, part in file.items()
            }
    except (OSError, KeyError) as error:
        raise UserError(f"{path} is damaged, or is not a fit of smallworlds: {error}") from error
    values = {key: json.loads(value) for key, value in attributes.items()}
    return Stored(values, groups, data == "simulated", version)
