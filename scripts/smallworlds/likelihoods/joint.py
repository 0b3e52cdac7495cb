"""A survey's radii and measured masses, of one population: ln L = ln L_survey + ln L_masses."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from smallworlds.data.catalogs.cuts import Selected, require_size, select
from smallworlds.data.sample import Sample
from smallworlds.data.surveys.survey import Survey
from smallworlds.data.systems import shared_systems
from smallworlds.interiors.densities import with_densities
from smallworlds.interiors.interior import Interior
from smallworlds.likelihoods.likelihood import Sum
from smallworlds.likelihoods.mass_at_radius import MassAtRadius
from smallworlds.likelihoods.poisson import Poisson, onto_groups
from smallworlds.likelihoods.valley import two_sided_p, valley_depths
from smallworlds.physics import Array
from smallworlds.population.joint import heated_orbits, joint_population
from smallworlds.population.joint_spec import JointModel

FEWEST_MASSES = 5


def weighed_planets(catalog: pd.DataFrame, model: JointModel) -> Selected:
    """Those that pass the model's cuts. A planet's class depends on T_eq, so it must have one."""
    heated = model.cuts.replace(between={"teq_k": [None, None]} | dict(model.cuts.between))
    selected = select(catalog, heated)
    require_size(selected, "The joint model's masses", FEWEST_MASSES)
    return selected


def weighed_sample(catalog: pd.DataFrame, model: JointModel, rock: Interior) -> Sample:
    planets = with_densities(weighed_planets(catalog, model).kept, rock)
    return Sample.from_table(planets, model.cuts.max_radius_re)


class Joint(Sum):
    def __init__(
        self, model: JointModel, interiors: Mapping[str, Interior], survey: Survey, sample: Sample
    ) -> None:
        population = joint_population(model, interiors, heated_orbits(survey))
        self.radii = Poisson(population, survey.detections, survey.selection)
        self.masses = MassAtRadius(population, sample)
        super().__init__(self.radii, self.masses)
        self.stars = shared_systems(survey.detections, sample)

    def pointwise(self, points: Array) -> Array:
        """Each planetary system's share of ln L. Each of the survey's hosts stands for an equal
        part of the stars that were searched, and so of the expected detections.
        """
        rates, expected = self.radii.terms(points)
        _, host, planets = np.unique(self.stars[0], return_inverse=True, return_counts=True)
        rates = rates - expected[:, None] / (len(planets) * planets[host])
        star = np.concatenate(self.stars)
        onto_stars = onto_groups(star, star.max() + 1)
        return np.hstack([rates, self.masses.pointwise(points)]) @ onto_stars

    def checks(self, points: Array, rng: np.random.Generator) -> dict[str, float]:
        found = super().checks(points, rng)
        return found | {"p_valley": two_sided_p(*valley_depths(self.radii, points, rng))}
