"""A fit's result, stored as ArviZ netCDF without paying for ArviZ's import."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import h5netcdf
import numpy as np

from smallworlds.errors import UserError
from smallworlds.physics import Array

FORMAT_VERSION = 1


@dataclass
class Posterior:
    """Equally weighted draws as (chain, draw) arrays, with what is needed to repeat the fit.

    `meta` holds the settings, priors, diagnostics and provenance. `groups` holds the other
    netCDF groups: `log_likelihood` (chain, draw, cell) and `nested_samples` (point).
    """

    draws: dict[str, Array]
    meta: dict[str, Any]
    groups: dict[str, dict[str, Array]] = field(default_factory=dict)

    def flat(self, name: str) -> Array:
        return self.draws[name].ravel()

    def thinned(self, count: int) -> Array:
        """Evenly spread draws of the sampled parameters, as (count, parameters)."""
        points = np.column_stack([self.flat(name) for name in self.meta["priors"]])
        return points[np.linspace(0, len(points) - 1, count).astype(int)]

    def median(self) -> Array:
        return np.array([np.median(self.draws[name]) for name in self.meta["priors"]])

    def save(self, path: Path, simulated: bool = False) -> None:
        with h5netcdf.File(path, "w") as file:
            file.attrs["format_version"] = FORMAT_VERSION
            file.attrs["data"] = "simulated" if simulated else "real"
            for key, value in self.meta.items():
                file.attrs[key] = json.dumps(value)
            for name, variables in {"posterior": self.draws, **self.groups}.items():
                group = file.create_group(name)
                shape = next(iter(variables.values())).shape
                axes = ("point",) if len(shape) == 1 else ("chain", "draw", "cell")[: len(shape)]
                group.dimensions = dict(zip(axes, shape, strict=True))
                for axis, size in zip(axes, shape, strict=True):
                    group.create_variable(axis, (axis,), data=np.arange(size))
                for variable, values in variables.items():
                    group.create_variable(variable, axes, data=values)

    @classmethod
    def load(cls, path: Path) -> Self:
        with h5netcdf.File(path, "r") as file:
            attributes = dict(file.attrs)
            version = attributes.pop("format_version", None)
            if version != FORMAT_VERSION:
                raise UserError(
                    f"{path} has posterior format {version}, and this release reads format "
                    f"{FORMAT_VERSION}. Upgrade smallworlds, or delete the file to refit."
                )
            del attributes["data"]
            groups = {
                name: {k: v[...] for k, v in group.variables.items() if k not in group.dimensions}
                for name, group in file.groups.items()
            }
        meta = {key: json.loads(value) for key, value in attributes.items()}
        return cls(groups.pop("posterior"), meta, groups)
