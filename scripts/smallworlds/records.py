"""Dataclasses of arrays that are stored between rules."""

from dataclasses import fields
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np


class Record:
    """Gives a dataclass of arrays and numbers an .npz form."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def save(self, path: Path, simulated: bool = False) -> None:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        np.savez(path, simulated=simulated, **values)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            return cls(**{field.name: stored[field.name][()] for field in fields(cls)})
