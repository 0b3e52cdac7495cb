"""Which interior grid a composition uses, and what the published grids hold."""

from typing import Literal, NamedTuple, Self

from pydantic import model_validator

from smallworlds.data.specs import Naming
from smallworlds.spec import Positive, Spec, require, require_known


class Holdings(NamedTuple):
    """What lets a config be checked before a grid is fetched. A test compares it with the files."""

    fractions: tuple[float, float]
    needs: tuple[str, ...] = ()
    ages_gyr: tuple[float, ...] = ()
    metallicities: tuple[float, ...] = ()
    by_host: bool = False


_GAS = ("age_gyr", "metallicity")
_TRACK_AGES = (0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20)
GRIDS = {
    "exoplex": Holdings((0.0058, 0.945)),
    "aguichine2024": Holdings(
        (0.001, 0.9), ("age_gyr", "condensed_up_to_k"), _TRACK_AGES, by_host=True
    ),
    "aguichine2021": Holdings((0.1, 0.9), ("condensed_up_to_k",)),
    "lopez_fortney2014": Holdings((0.0001, 0.2), _GAS, (0.1, 1, 10), (1, 50)),
    "tang2025": Holdings((0.001, 0.2), _GAS, (0.01, 0.1, 1, 10), (1, 50)),
}
STEAM_GRID = "aguichine2021"  # the waterfall paper's


class InteriorSpec(Spec):
    grid: str
    """A key of grid_files, or 'table' for the long table in `file`."""
    file: str | None = None
    naming: Naming | None = None
    """Set from the top-level columns."""
    age_gyr: Positive | None = None
    """An age that the grid tabulates."""
    host: Literal["M", "G"] | None = None
    """The host type of the steam tracks. Null takes each planet's own."""
    metallicity: Positive | None = None
    """Of the envelope, in solar units."""
    condensed_up_to_k: Positive | None = None
    """Water is condensed up to this temperature."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        require_known([self.grid], ["table", *GRIDS], "grid")
        if self.grid == "table":
            require(self.file, "a table needs a file")
            return self
        held = GRIDS[self.grid]
        for key in held.needs:
            require(getattr(self, key), f"{self.grid} needs {key}")
        for key, values in {"age_gyr": held.ages_gyr, "metallicity": held.metallicities}.items():
            known = not values or getattr(self, key) in values
            require(known, f"{self.grid} has only {key} = {', '.join(map(str, values))}")
        return self
