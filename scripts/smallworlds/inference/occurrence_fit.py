"""What every fit to a survey shares: it samples with emcee, and gives planets per star."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np

from smallworlds.data.surveys.survey import Survey
from smallworlds.errors import UserError
from smallworlds.inference.checkpoint import Checkpoint
from smallworlds.inference.fit import CHECK_DRAWS, Fit
from smallworlds.inference.intervals import Estimate
from smallworlds.inference.posterior import Posterior
from smallworlds.inference.specs import Emcee
from smallworlds.likelihoods.likelihood import Likelihood
from smallworlds.physics import Array
from smallworlds.population.places import Orbits
from smallworlds.seeds import stream
from smallworlds.spec import Spec, require_known

# Numba is imported where it is used, so that opening a fit does not wait for it.
if TYPE_CHECKING:
    from smallworlds.population.occurrence import Occurrence


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class OccurrenceFit[Model: Spec](Fit[Model, Orbits, Survey]):
    occurrence_draws: ClassVar[int] = 400
    pointwise_draws: ClassVar[int] = 2000

    sampler: Emcee

    @classmethod
    def of(
        cls,
        likelihood: Likelihood,
        name: str,
        sampler: Emcee,
        seed: int,
        checkpoint: Checkpoint | None = None,
    ) -> Self:
        from smallworlds.inference.ensemble import sample_ensemble  # opening a fit needs no emcee

        population, rng = likelihood.population, stream(seed, name)
        observations: Any = likelihood.data
        problem = likelihood.log_likelihood, population.parameters
        found = sample_ensemble(
            *problem, sampler, rng, checkpoint, partial(cls._derived, population)
        )
        batches = np.array_split(found.points(cls.pointwise_draws), cls.pointwise_draws // 40)
        pointwise = np.concatenate([*map(likelihood.pointwise, batches)], dtype=np.float32)
        checks = likelihood.checks(found.points(CHECK_DRAWS), stream(seed, name, "checks"))
        remarks = cls._remarks(population, found, pointwise, stream(seed, name, "remarks"))
        return cls(
            parameters=found.parameters,
            draws=found.draws,
            diagnostics={**found.diagnostics, **checks, **remarks},
            pointwise=pointwise,
            name=name,
            spec=population.spec,
            sampler=sampler,
            seed=seed,
            observations=observations,
            interiors=population.interiors,
            places=population.places,
            simulated=likelihood.simulated,
        )

    @staticmethod
    def _derived(population: Any, points: Array) -> dict[str, Array]:
        """Quantities that are quoted beside the parameters, and so must converge like them."""
        return {}

    @staticmethod
    @abstractmethod
    def _remarks(
        population: Any, found: Posterior, pointwise: Array, rng: np.random.Generator
    ) -> dict[str, float]:
        """Further diagnostics."""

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
