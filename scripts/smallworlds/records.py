"""Dataclasses of arrays that are stored between rules, and inside a fit."""

import hashlib
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any, ClassVar, Self, get_type_hints

import numpy as np

from smallworlds.physics import Array


def part(arrays: Mapping[str, Array], name: str) -> dict[str, Array]:
    """The arrays that are stored under `name.`"""
    prefix = f"{name}."
    return {key.removeprefix(prefix): arrays[key] for key in arrays if key.startswith(prefix)}


class Record:
    """Gives a dataclass of arrays, numbers and other records a flat form and an .npz file."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def arrays(self, prefix: str = "") -> dict[str, Array]:
        found: dict[str, Array] = {}
        for field in fields(self):
            value = getattr(self, field.name)
            if isinstance(value, Record):
                found |= value.arrays(f"{prefix}{field.name}.")
            else:
                found[prefix + field.name] = np.asarray(value)
        return found

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        kinds, values = get_type_hints(cls), {}
        for name in (field.name for field in fields(cls)):
            if name in arrays:
                values[name] = arrays[name][()]
            elif nested := part(arrays, name):
                values[name] = kinds[name].from_arrays(nested)
        return cls(**values)

    @property
    def checksum(self) -> str:
        """The SHA-256 of the content, whatever file holds it."""
        content = repr([(key, values.tolist()) for key, values in self.arrays().items()])
        return hashlib.sha256(content.encode()).hexdigest()

    def save(self, path: Path, simulated: bool = False) -> None:
        np.savez(path, allow_pickle=False, simulated=simulated, **self.arrays())

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            return cls.from_arrays(stored)
