"""A population fitted to a survey's periods and radii, with emcee."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from operator import add
from typing import Any, Self

import numpy as np

from smallworlds.data.surveys.survey import Survey
from smallworlds.inference.checkpoint import Checkpoint
from smallworlds.inference.occurrence_fit import OccurrenceFit
from smallworlds.inference.posterior import Posterior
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
from smallworlds.spec import require


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class SurveyFit(OccurrenceFit[SurveyModel]):
    kinds = SurveyModel, Emcee, Orbits

    @staticmethod
    def _derived(population: Any, points: Array) -> dict[str, Array]:
        batches = np.array_split(points, 1 + len(points) // 250)
        return {"r_f": np.concatenate([overall_shares(population, x)[:, 0] for x in batches])}

    @staticmethod
    def _remarks(
        population: Any, found: Posterior, pointwise: Array, rng: np.random.Generator
    ) -> dict[str, float]:
        """How many of the water worlds take their radii from the steam grid's fit formula."""
        steam, share = population.interiors["water"], 0.0
        if isinstance(steam, SteamInterior):
            planets = population.draw(found.median(), 50_000, rng)
            beyond = steam.extrapolated(planets.mass_me, planets.fraction, planets.teq_k)
            water = planets.kind == population.names.index("water")
            share = float(beyond[water].sum() / max(water.sum(), 1))
        return {"extrapolated_water_share": share}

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
