"""What selects a sample of planets, and what describes a transit survey."""

from typing import Annotated

from pydantic import Field

from smallworlds.errors import UserError
from smallworlds.spec import Count, Fraction, FrozenDict, Keyed, Positive, Range, Spec


class Cuts(Spec):
    """Null lifts a cut."""

    max_mass_err_frac: Fraction | None = None
    """The mean error over the mass: 0.25 is 25%."""
    max_radius_err_frac: Fraction | None = None
    """The mean error over the radius."""
    max_radius_re: Positive | None = None
    """Radii must be below it."""
    min_teff_k: Positive | None = None
    """The coolest host."""
    max_teff_k: Positive | None = None
    """Hosts must be below it."""
    without: tuple[str, ...] = ()
    """Systems to leave out."""
    max_mass_err_over_guess: Positive | None = None
    """The mass's error over a mass guessed from the radius, which no measured mass can bias."""
    between: Keyed[tuple[float | None, float | None]] = FrozenDict()
    """For a column of the catalogue: its least value, and the value that it must be below."""


class Split(Spec):
    """Two samples: the planets below a value of one column, and those from it on."""

    column: str
    value: float
    samples: tuple[str, str]
    id: str
    difference: str
    """The second minus the first: its id in results.csv, and its words."""


class Naming(Spec):
    """What the user says of one file's columns."""

    columns: Keyed[int | str] = FrozenDict()
    """For a header of ours, the file's own or its number from 1."""
    setting: str = "planets"
    """The file's key in the config's columns."""


class SurveySpec(Spec):
    period_d: Range[Positive]
    """The periods that were searched and kept."""
    radius_re: Range[Annotated[float, Field(ge=0.3, le=16)]]
    """The radii that are kept."""
    b_cut: Fraction
    """The largest impact parameter in the planet list."""
    stars_searched: Count | None = None
    """Needed where there is no table of the stars."""
    radius_err_frac: Fraction = 0.05
    """Stands in for a missing radius error."""
    observed_d: Positive = 1280
    """Days of data on each star."""

    @property
    def searched(self) -> int:
        if self.stars_searched is None:
            raise UserError("A survey without a star table needs stars_searched.")
        return self.stars_searched
