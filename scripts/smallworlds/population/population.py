"""What planets exist, as a mixture of compositions. How they are seen is a likelihood's matter."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from smallworlds.interiors.interior import Interior
from smallworlds.physics import Array
from smallworlds.population.laws import Law
from smallworlds.population.places import KnownPlanets, Orbits
from smallworlds.population.priors import Parameters, Theta
from smallworlds.spec import Spec

Model = TypeVar("Model", bound=Spec)
Places = TypeVar("Places", bound=Orbits | KnownPlanets)


@dataclass(frozen=True)
class Component:
    """One kind of planet.

    Without a law of `fraction` it has its interior's one composition, and without a law of
    `mass` it takes the masses of the population's places.
    """

    name: str
    interior: Interior
    fraction: Law | None
    mass: Law | None = None


class Planets(NamedTuple):
    """Simulated planets; `kind` indexes the population's components."""

    kind: Array
    period_d: Array
    mass_me: Array
    fraction: Array
    teq_k: Array
    radius_re: Array


@dataclass(frozen=True, repr=False)
class Population(Generic[Model, Places]):
    """p(j, P, m, γ) = p(P) w_j(P) p_j(m) p_j(γ), and R = R_j(m, γ, T_eq).

    `shares(theta, ln_period)` gives w_j as (points, components, periods or 1).
    """

    spec: Model
    components: tuple[Component, ...]
    shares: Callable[[Theta, Array], Array]
    places: Places
    parameters: Parameters
    fixed: Mapping[str, float] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Population of {', '.join(self.names)}>"

    @property
    def names(self) -> list[str]:
        return [component.name for component in self.components]

    @property
    def interiors(self) -> dict[str, Interior]:
        return {component.name: component.interior for component in self.components}

    def theta(self, points: Array) -> Theta:
        """Every parameter by name, fixed ones too, from (points, free parameters)."""
        fixed = {name: np.full((1, 1), value) for name, value in self.fixed.items()}
        return fixed | self.parameters.theta(points)

    def draw(self, point: Array, count: int, rng: np.random.Generator) -> Planets:
        """True planets at one point of the free parameters, with no error and no selection."""
        theta = self.theta(point[None])
        period_d, teq_k, mass_me = self.places.draw(theta, count, rng)
        below = np.cumsum(self.shares(theta, np.log(period_d))[0], axis=0)[:-1]
        kind = (rng.random(count) > below).sum(axis=0)
        fraction, radius_re = np.empty((2, count))
        for index, component in enumerate(self.components):
            rows = np.flatnonzero(kind == index)
            if not len(rows):
                continue
            if component.mass:
                mass_me[rows] = component.mass.draw(theta, mass_me[rows], rng)
            if component.fraction:
                fraction[rows] = component.fraction.draw(theta, mass_me[rows], rng)
            else:
                fraction[rows] = component.interior.fractions[0]
            planets = mass_me[rows], fraction[rows], teq_k[rows]
            radius_re[rows] = component.interior.radius_re(*planets)
        return Planets(kind, period_d, mass_me, fraction, teq_k, radius_re)
