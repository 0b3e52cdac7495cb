"""The joint population fitted to a survey's radii and to measured masses, with emcee."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from smallworlds.data.sample import Sample
from smallworlds.data.surveys.survey import Survey
from smallworlds.inference.checkpoint import Checkpoint
from smallworlds.inference.fit import CHECK_DRAWS
from smallworlds.inference.occurrence_fit import OccurrenceFit
from smallworlds.inference.specs import Emcee
from smallworlds.interiors.interior import Interior
from smallworlds.likelihoods.likelihood import Likelihood
from smallworlds.population.joint import JointPopulation, joint_population
from smallworlds.population.joint_spec import JointModel
from smallworlds.population.places import Orbits
from smallworlds.seeds import stream
from smallworlds.spec import require

# emcee and Numba are imported where they are used, so that opening a fit does not wait for them.
if TYPE_CHECKING:
    from smallworlds.likelihoods.joint import Joint

POINTWISE_DRAWS = 1000


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class JointFit(OccurrenceFit[JointModel]):
    """Its `observations` are the survey and the sample, and its `pointwise` terms are systems."""

    kinds = JointModel, Emcee, Orbits
    occurrence_draws = 1000  # enough for a 95% limit

    @classmethod
    def of(
        cls,
        likelihood: Likelihood,
        name: str,
        sampler: Emcee,
        seed: int,
        checkpoint: Checkpoint | None = None,
    ) -> Self:
        from smallworlds.inference.ensemble import sample_ensemble

        population, rng = likelihood.population, stream(seed, name)
        observations: Any = likelihood.data
        found = sample_ensemble(
            likelihood.log_likelihood, population.parameters, sampler, rng, checkpoint
        )
        batches = np.array_split(found.points(POINTWISE_DRAWS), 20)
        pointwise = np.concatenate([*map(likelihood.pointwise, batches)])
        checks = likelihood.checks(found.points(CHECK_DRAWS), stream(seed, name, "checks"))
        checks["mean_ln_likelihood"] = float(pointwise.sum(axis=1).mean())
        return cls(
            parameters=found.parameters,
            draws=found.draws,
            diagnostics={**found.diagnostics, **checks},
            pointwise=pointwise.astype(np.float32),
            name=name,
            spec=population.spec,
            sampler=sampler,
            seed=seed,
            observations=observations,
            interiors=population.interiors,
            places=population.places,
            simulated=likelihood.simulated,
        )

    @property
    def sample(self) -> Sample:
        """The planets with measured masses. `data` is the survey."""
        sample: Any = self.observations[1]
        return sample

    def _population(self, spec: JointModel, places: Orbits) -> JointPopulation:
        return joint_population(spec, self.interiors, places)

    def _why_unmeasured(self, kind: str | None) -> str:
        volatiles = {"water", "gas"}
        mimicked = kind in volatiles and volatiles <= set(self.spec.compositions)
        return "Thin envelopes mimic steam, so only smallworlds.limits may be quoted" * mimicked

    def likelihood(self, spec: JointModel | None = None) -> "Joint":
        """That of this fit's data, under its own spec or another."""
        from smallworlds.likelihoods.joint import Joint

        spec = spec or self.spec
        require(
            set(spec.compositions) <= set(self.interiors)
            and all(
                getattr(spec, key) == getattr(self.spec, key)
                for key in ("survey", "catalog", "cuts", "grids")
            ),
            "That spec takes other grids or data than this fit holds. Use smallworlds.fit.",
        )
        found = Joint(spec, self.interiors, self.data, self.sample)
        found.simulated = self.simulated
        return found

    def refit(self, spec: JointModel) -> Self:
        require(isinstance(spec, JointModel), "That spec is for another kind of data.")
        return self._inherited(self.of(self.likelihood(spec), self.name, self.sampler, self.seed))


def fit_joint(
    survey: Survey,
    catalog: pd.DataFrame,
    interiors: Mapping[str, Interior],
    name: str,
    model: JointModel,
    sampler: Emcee,
    seed: int,
    checkpoint: Checkpoint | None = None,
) -> JointFit:
    from smallworlds.likelihoods.joint import Joint, weighed_sample

    sample = weighed_sample(catalog, model, interiors["rock"])
    return JointFit.of(Joint(model, interiors, survey, sample), name, sampler, seed, checkpoint)
