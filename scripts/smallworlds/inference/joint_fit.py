"""The joint population fitted to a survey's radii and to measured masses, with emcee."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from smallworlds.data.sample import Sample
from smallworlds.data.surveys.survey import Survey
from smallworlds.inference.checkpoint import Checkpoint
from smallworlds.inference.occurrence_fit import OccurrenceFit
from smallworlds.inference.posterior import Posterior
from smallworlds.inference.specs import Emcee
from smallworlds.interiors.interior import Interior
from smallworlds.physics import Array
from smallworlds.population.joint import JointPopulation, joint_population
from smallworlds.population.joint_spec import JointModel
from smallworlds.population.places import Orbits
from smallworlds.spec import require

# emcee and Numba are imported where they are used, so that opening a fit does not wait for them.
if TYPE_CHECKING:
    from smallworlds.likelihoods.joint import Joint


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class JointFit(OccurrenceFit[JointModel]):
    """Its `observations` are the survey and the sample, and its `pointwise` terms are systems."""

    kinds = JointModel, Emcee, Orbits
    occurrence_draws = 1000  # enough for a 95% limit
    pointwise_draws = 1000

    @staticmethod
    def _remarks(
        population: Any, found: Posterior, pointwise: Array, rng: np.random.Generator
    ) -> dict[str, float]:
        return {"mean_ln_likelihood": float(pointwise.sum(axis=1, dtype=float).mean())}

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
