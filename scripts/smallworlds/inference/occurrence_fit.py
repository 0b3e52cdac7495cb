"""What every fit to a survey gives: planets per star."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from smallworlds.data.surveys.survey import Survey
from smallworlds.errors import UserError
from smallworlds.inference.fit import Fit
from smallworlds.inference.intervals import Estimate
from smallworlds.inference.specs import Emcee
from smallworlds.population.places import Orbits
from smallworlds.spec import Spec, require_known

# Numba is imported where it is used, so that opening a fit does not wait for it.
if TYPE_CHECKING:
    from smallworlds.population.occurrence import Occurrence


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class OccurrenceFit[Model: Spec](Fit[Model, Orbits, Survey]):
    occurrence_draws: ClassVar[int] = 400

    sampler: Emcee

    @abstractmethod
    def _why_unmeasured(self, kind: str | None) -> str:
        """Why the rate of this kind of planet must not be quoted. Empty if it may be."""

    @cached_property
    def rates(self) -> Occurrence:
        """Planets per star in radius, period and mass, for evenly spread draws."""
        from smallworlds.population.occurrence import Occurrence

        window_re = self.data.selection.radius_window_re
        population: Any = self.population
        return Occurrence(population, self.points(self.occurrence_draws), window_re)

    def occurrence(
        self,
        period_d: tuple[float, float] | None = None,
        radius_re: tuple[float, float] | None = None,
        kind: str | None = None,
    ) -> Estimate:
        """Planets per star in a box of period (days) and true radius (Earth radii).

            η = f* ∫∫ p(P, R) dP dR / Pr(a planet is among those that f* counts)

        The box must lie inside the survey's window, which is also its default. `kind` keeps one
        component: "rock", "water", "gas", or "none" for the unexplained planets.
        """
        selection, box = self.data.selection, []
        for name, given, window in (
            ("period_d", period_d, selection.period_window_d),
            ("radius_re", radius_re, selection.radius_window_re),
        ):
            low, high = window if given is None else given
            if not window[0] <= low < high <= window[1]:
                raise UserError(
                    f"{name} = {given} must ascend, inside what the survey measured: "
                    f"{window[0]:g} to {window[1]:g}."
                )
            box.append((low, high))
        names = self.population.names
        require_known([kind] if kind else [], names, "kind")
        planets = self.rates.in_box(*box)
        draws = planets[:, names.index(kind)] if kind else planets.sum(axis=1)
        why = self.rejection or self._why_unmeasured(kind)
        if not why and draws.mean() < 1e-6 * planets.sum(axis=1).mean():
            why = f"The {kind} models do not reach that box"
        note = why and f"{why}. Its draws hold the numbers."
        return Estimate(draws, "planets per star", self.simulated, note)
