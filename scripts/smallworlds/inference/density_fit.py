"""A mixture of compositions fitted to planets with measured masses and radii, with dynesty."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import reduce
from operator import add
from typing import Any, Self

import numpy as np
import pandas as pd

from smallworlds.data.sample import Sample
from smallworlds.inference.checkpoint import Checkpoint
from smallworlds.inference.fit import Fit
from smallworlds.inference.specs import Dynesty
from smallworlds.interiors.interior import Interior
from smallworlds.likelihoods.likelihood import Likelihood
from smallworlds.likelihoods.mass_radius import MassRadius
from smallworlds.likelihoods.of_sample import sample_likelihood
from smallworlds.population.mixture import (
    DensityPopulation,
    density_population,
    places_of,
    reported,
    weight_parameters,
)
from smallworlds.population.places import KnownPlanets
from smallworlds.population.priors import Parameter
from smallworlds.population.specs import DensityModel
from smallworlds.seeds import stream
from smallworlds.spec import require

CLASS_DRAWS = 500


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class DensityFit(Fit[DensityModel, KnownPlanets, Sample]):
    kinds = DensityModel, Dynesty, KnownPlanets, Sample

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
        from smallworlds.inference.nested import sample_nested  # opening a fit needs no dynesty

        population: DensityPopulation = likelihood.population
        spec, parameters = population.spec, population.parameters
        samples: Any = likelihood.data
        batched = spec.likelihood == "hierarchical" or spec.engine == "fast"
        found = sample_nested(
            likelihood.log_likelihood, parameters, sampler, stream(seed, name), checkpoint, batched
        )
        derived = reported(parameters, spec, found.points())
        return cls(
            parameters=parameters,
            draws={**found.draws, **{key: values[None] for key, values in derived.items()}},
            diagnostics=found.diagnostics,
            nested=found.nested,
            name=name,
            spec=spec,
            sampler=sampler,
            seed=seed,
            observations=samples,
            interiors=population.interiors,
            places=population.places,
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
        return weights.get(quantity) or super()._parameter(quantity)

    def unit(self, quantity: str) -> str:
        return "%" if quantity.startswith("mu_") else super().unit(quantity)

    def likelihood(self, spec: DensityModel | None = None) -> Likelihood:
        """That of this fit's data, under its own spec or another."""
        population = self._population(spec or self.spec, self.population.places)
        return reduce(add, [sample_likelihood(population, x, self.seed) for x in self.observations])

    def refit(self, spec: DensityModel) -> Self:
        fitted = self.of(self.likelihood(spec), self.name, self.sampler, self.seed)
        return replace(fitted, simulated=self.simulated)

    def classes(self) -> pd.DataFrame:
        """The fitted planets, each with its probability of each composition.

        p_j = ⟨w_j L_ij / Σ_k w_k L_ik⟩ over the posterior, with L the mass-radius likelihood.
        """
        require(self.spec.likelihood == "hierarchical", "Only a hierarchical fit classes planets.")
        tables = []
        for sample in self.observations or [self.data]:
            likelihood = MassRadius(self.population, sample)
            chances = likelihood.class_probabilities(self.points(CLASS_DRAWS))
            columns = zip(
                self.population.names, chances[np.argsort(sample.position)].T, strict=True
            )
            planets = sample.table().drop(columns=["rho_ratio", "rho_ratio_err"])
            tables.append(planets.assign(**{f"p_{name}": chance for name, chance in columns}))
        table = pd.concat(tables, ignore_index=True)
        return table.assign(data="simulated") if self.simulated else table


def fit_sample(
    planets: pd.DataFrame,
    interiors: Mapping[str, Interior],
    name: str,
    model: DensityModel,
    sampler: Dynesty,
    seed: int,
    checkpoint: Checkpoint | None = None,
) -> DensityFit:
    sample = Sample.from_table(planets)
    likelihood = sample_likelihood(
        density_population(model, interiors, places_of(sample)), sample, seed
    )
    return DensityFit.of(likelihood, name, sampler, seed, checkpoint)
