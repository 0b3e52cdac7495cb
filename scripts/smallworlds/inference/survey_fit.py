"""A population fitted to a survey's periods and radii, with emcee."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from operator import add
from typing import Any, Self

import numpy as np

from smallworlds.data.surveys.survey import Survey
from smallworlds.inference.checkpoint import Checkpoint
from smallworlds.inference.fit import CHECK_DRAWS
from smallworlds.inference.occurrence_fit import OccurrenceFit
from smallworlds.inference.specs import Emcee
from smallworlds.interiors.interior import Interior
from smallworlds.interiors.steam import SteamInterior
from smallworlds.likelihoods.likelihood import Likelihood
from smallworlds.physics import Array
from smallworlds.population.period_radius import (
    SurveyPopulation,
    orbits_of,
    overall_shares,
    survey_population,
)
from smallworlds.population.places import Orbits
from smallworlds.population.specs import SurveyModel
from smallworlds.seeds import stream
from smallworlds.spec import require

POINTWISE_DRAWS = 2000


def _extrapolated_share(population: SurveyPopulation, point: Array, seed: int, name: str) -> float:
    """How many of the water worlds take their radii from the steam grid's fit formula."""
    steam = population.interiors["water"]
    if not isinstance(steam, SteamInterior):
        return 0.0
    planets = population.draw(point, 50_000, stream(seed, name, "extrapolation"))
    beyond = steam.extrapolated(planets.mass_me, planets.fraction, planets.teq_k)
    water = planets.kind == population.names.index("water")
    return float(beyond[water].sum() / max(water.sum(), 1))


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class SurveyFit(OccurrenceFit[SurveyModel]):
    kinds = SurveyModel, Emcee, Orbits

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

        population: SurveyPopulation = likelihood.population
        surveys: Any = likelihood.data
        found = sample_ensemble(
            likelihood.log_likelihood,
            population.parameters,
            sampler,
            stream(seed, name),
            checkpoint,
        )
        every = found.points()
        batches = np.array_split(every, 1 + len(every) // 1000)
        rocky = np.concatenate([overall_shares(population, batch)[:, 0] for batch in batches])
        batches = np.array_split(found.points(POINTWISE_DRAWS), 125)
        beyond = _extrapolated_share(population, found.median(), seed, name)
        checks = likelihood.checks(found.points(CHECK_DRAWS), stream(seed, name, "checks"))
        return cls(
            parameters=found.parameters,
            draws={**found.draws, "r_f": rocky.reshape(found.draws["f_star"].shape)},
            diagnostics={**found.diagnostics, **checks, "extrapolated_water_share": beyond},
            pointwise=np.concatenate([*map(likelihood.pointwise, batches)], dtype=np.float32),
            name=name,
            spec=population.spec,
            sampler=sampler,
            seed=seed,
            observations=surveys,
            interiors=population.interiors,
            places=population.places,
            simulated=likelihood.simulated,
        )

    def _population(self, spec: SurveyModel, places: Orbits) -> SurveyPopulation:
        require(
            "gas" in self.interiors or not spec.hydrogen,
            "This fit holds no gas grid. Use smallworlds.fit(fit.data, spec).",
        )
        require(
            spec.stays_inside == self.spec.stays_inside,
            "That recipe takes other steam radii than this fit holds. "
            "Use smallworlds.fit(fit.data, spec).",
        )
        return survey_population(spec, self.interiors, places)

    @property
    def caveats(self) -> list[str]:
        if self.spec.recipe == "published":
            return ["The published recipe is our reading of the paper, and is biased."]
        return [] if self.spec.confined else ["Fitted by release 0.1.0, with extrapolated radii."]

    def likelihood(self, spec: SurveyModel | None = None) -> Likelihood:
        """That of this fit's data, under its own spec or another."""
        from smallworlds.likelihoods.of_survey import survey_likelihood

        spec = spec or self.spec
        population = self._population(spec, orbits_of(self.data, spec))
        found = reduce(
            add, [survey_likelihood(population, x, self.seed) for x in self.observations]
        )
        found.simulated = self.simulated
        return found

    def refit(self, spec: SurveyModel) -> Self:
        require(isinstance(spec, SurveyModel), "That spec is for the other kind of data.")
        return self._inherited(self.of(self.likelihood(spec), self.name, self.sampler, self.seed))

    def _why_unmeasured(self, kind: str | None) -> str:
        why = (
            self.summary()["note"]["f_gas"]
            if kind in ("water", "gas") and self.spec.hydrogen
            else ""
        )
        return why and f"It follows f_gas. {why}"


def fit_survey(
    survey: Survey,
    interiors: Mapping[str, Interior],
    name: str,
    model: SurveyModel,
    sampler: Emcee,
    seed: int,
    checkpoint: Checkpoint | None = None,
) -> SurveyFit:
    from smallworlds.likelihoods.of_survey import survey_likelihood

    population = survey_population(model, interiors, orbits_of(survey, model))
    likelihood = survey_likelihood(population, survey, seed)
    return SurveyFit.of(likelihood, name, sampler, seed, checkpoint)
