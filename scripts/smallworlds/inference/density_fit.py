"""A mixture of compositions fitted to planets with measured masses and radii."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import add
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.special import ndtri

from smallworlds.data.sample import Sample
from smallworlds.errors import NotConverged
from smallworlds.inference.checkpoint import Checkpoint
from smallworlds.inference.fit import CHECK_DRAWS, Fit
from smallworlds.inference.importance import MIN_EFFECTIVE_SAMPLES, sample_importance
from smallworlds.inference.posterior import Posterior
from smallworlds.inference.specs import Dynesty
from smallworlds.inference.verdict import IS_THE_PRIOR, NO_WEIGHT, against_prior
from smallworlds.interiors.flags import flags
from smallworlds.interiors.interior import Interior
from smallworlds.likelihoods.likelihood import Likelihood
from smallworlds.likelihoods.of_sample import sample_terms, samples_likelihood
from smallworlds.population.mixture import (
    DensityPopulation,
    density_population,
    reported,
    weight_parameters,
)
from smallworlds.population.places import KnownPlanets
from smallworlds.population.priors import Parameter
from smallworlds.population.specs import DensityModel
from smallworlds.seeds import stream
from smallworlds.spec import require

log = logging.getLogger(__name__)

CLASS_DRAWS = 500
PARTIES, CLIMBERS_PER_PARAMETER = 4, 6
EFFECTIVE_SAMPLES_PER_LIVE_POINT = 8  # a nested run gives 4 to 8


def _by_importance(likelihood: Likelihood, sampler: Dynesty, rng: np.random.Generator) -> Posterior:
    """In some 60,000 calls, where a nested run needs a million."""
    parameters = likelihood.population.parameters
    levels = rng.random((PARTIES, CLIMBERS_PER_PARAMETER * len(parameters), len(parameters)))
    # The modes that are hard to find are those of narrow groups, so many climbers start narrow.
    levels[..., [name.startswith("sigma") for name in parameters.names]] **= 3
    effective = max(EFFECTIVE_SAMPLES_PER_LIVE_POINT * sampler.live_points, MIN_EFFECTIVE_SAMPLES)
    return sample_importance(likelihood.log_likelihood, parameters, rng, effective, ndtri(levels))


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class DensityFit(Fit[DensityModel, KnownPlanets, Sample]):
    kinds = DensityModel, Dynesty, KnownPlanets

    sampler: Dynesty

    @classmethod
    def of(
        cls,
        likelihood: Likelihood,
        name: str,
        sampler: Dynesty,
        seed: int,
        checkpoint: Checkpoint | None = None,
    ) -> Self:
        population: DensityPopulation = likelihood.population
        spec, parameters, found = population.spec, population.parameters, None
        if spec.likelihood == "hierarchical":
            try:
                found = _by_importance(likelihood, sampler, stream(seed, name))
            except NotConverged as error:
                log.info("%s The slower dynesty takes over.", error)
        if found is None:
            from smallworlds.inference.nested import sample_nested  # slow to import

            problem = likelihood.log_likelihood, parameters, sampler
            batched = spec.likelihood == "hierarchical" or spec.engine == "fast"
            found = sample_nested(*problem, stream(seed, name), checkpoint, batched)
        samples: Any = likelihood.data
        derived = reported(parameters, spec, found.points())
        checks = likelihood.checks(found.points(CHECK_DRAWS), stream(seed, name, "checks"))
        return cls(
            parameters=parameters,
            draws={**found.draws, **{key: values[None] for key, values in derived.items()}},
            diagnostics={**found.diagnostics, **checks},
            nested=found.nested,
            name=name,
            spec=spec,
            sampler=sampler,
            seed=seed,
            observations=samples,
            interiors=population.interiors,
            places=population.places,
            simulated=likelihood.simulated,
        )

    def _population(self, spec: DensityModel, places: KnownPlanets) -> DensityPopulation:
        missing = ", ".join(name for name in spec.compositions if name not in self.interiors)
        require(
            not missing, f"This fit holds no {missing} grid. Use smallworlds.fit(planets, spec)."
        )
        return density_population(spec, self.interiors, places)

    def _parameter(self, quantity: str) -> Parameter | None:
        # The last weight is not free, but it has the same bounds as the others.
        weights = {weight.name: weight for weight in weight_parameters(self.spec)}
        gamma = quantity.replace("mu_", "gamma_", 1) if quantity.startswith("mu_") else ""
        return weights.get(quantity) or super()._parameter(quantity) or super()._parameter(gamma)

    def _unmeasured_leader(self, quantity: str) -> str:
        """Where the cuts hide a composition, its prior takes a share from the rock that is seen."""
        if quantity != "w_R" or not self.spec.has_unexplained:
            return ""
        for weight in weight_parameters(self.spec):
            draws = self.flat(weight.name)
            if against_prior(weight.prior, draws, draws).note == IS_THE_PRIOR:
                return weight.name
        return ""

    @property
    def caveats(self) -> list[str]:
        found = []
        if not self.spec.has_unexplained:
            found.append(
                "This fit does not model the cuts, so it describes only the selected sample."
            )
        if sum(sample.systems for sample in self.observations) == 1:
            found.append("All planets share one star, so this describes that system only.")
        return found

    @property
    def why_not_compared(self) -> str:
        """Why its evidence enters no comparison. Empty if it does."""
        notes = self.summary().filter(regex="^w_", axis=0)["note"]
        return self.rejection or NO_WEIGHT * bool(len(notes) and (notes == IS_THE_PRIOR).all())

    def unit(self, quantity: str) -> str:
        return "%" if quantity.startswith("mu_") else super().unit(quantity)

    @cached_property
    def _terms(self) -> list[Any]:
        """Each sample's likelihood, whose tables take seconds for thousands of planets."""
        return sample_terms(self.spec, self.interiors, self.observations, self.seed)

    def likelihood(self, spec: DensityModel | None = None) -> Likelihood:
        """That of this fit's data, under its own spec or another."""
        self._population(spec or self.spec, self.population.places)  # refuses a missing grid
        if spec:
            found = samples_likelihood(spec, self.interiors, self.observations, self.seed)
        else:
            found = reduce(add, self._terms)
        found.simulated = self.simulated
        return found

    def refit(self, spec: DensityModel) -> Self:
        require(isinstance(spec, DensityModel), "That spec is for the other kind of data.")
        return self._inherited(self.of(self.likelihood(spec), self.name, self.sampler, self.seed))

    def classes(self) -> pd.DataFrame:
        """The fitted planets, each with its probability of each composition.

        p_j = ⟨w_j L_ij / Σ_k w_k L_ik⟩ over the posterior, with L the mass-radius likelihood.
        `p_none` is that of no composition, and is all that a rejected model gives. `flags` tells
        which interior models do not cover a planet, or cover it only by a continuation.
        """
        require(self.spec.likelihood == "hierarchical", "Only a hierarchical fit classes planets.")
        tables, samples = [], self.observations or [self.data]
        for sample, likelihood in zip(samples, self._terms, strict=True):
            chances = likelihood.class_probabilities(self.points(CLASS_DRAWS))
            columns = zip(
                self.population.names, chances[np.argsort(sample.position)].T, strict=True
            )
            planets = sample.table().drop(columns=["rho_ratio", "rho_ratio_err", "teff_k"])
            planets = planets.assign(**{f"p_{name}": chance for name, chance in columns})
            planets["flags"] = flags(planets, self.interiors)
            volatiles = [f"outside the {name} models" for name in self.interiors if name != "rock"]
            untested = [
                bool(volatiles) and all(v in f for v in volatiles) for f in planets["flags"]
            ]
            planets.loc[untested, "flags"] += "; only rock could be tried"
            if self.rejection:
                planets[[f"p_{name}" for name in self.interiors]] = np.nan
                planets["flags"] = (planets["flags"] + f"; {self.rejection}").str.lstrip("; ")
            tables.append(planets)
        table = pd.concat(tables, ignore_index=True)
        return table.assign(data="simulated") if self.simulated else table


def fit_sample(
    planets: pd.DataFrame,
    interiors: Mapping[str, Interior],
    name: str,
    model: DensityModel,
    max_radius_re: float | None,
    sampler: Dynesty,
    seed: int,
    checkpoint: Checkpoint | None = None,
) -> DensityFit:
    sample = Sample.from_table(planets, max_radius_re)
    likelihood = samples_likelihood(model, interiors, [sample], seed)
    return DensityFit.of(likelihood, name, sampler, seed, checkpoint)
