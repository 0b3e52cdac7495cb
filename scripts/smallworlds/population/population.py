"""What planets exist, as a mixture of compositions. How they are seen is a likelihood's matter."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

import numpy as np

from smallworlds.interiors.interior import Interior
from smallworlds.physics import Array, rocky_radius_re
from smallworlds.population.laws import Law
from smallworlds.population.places import KnownPlanets, Orbits
from smallworlds.population.priors import Parameters, Theta
from smallworlds.spec import Spec

REDRAWS = 60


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


@dataclass(frozen=True)
class OffTheRockyLine:
    """Radii that are log-uniform between `limits`, as multiples of an Earth-like planet's.

    Those that `rock` can have at a mass, with any of its core fractions, are left out.
    """

    limits: tuple[float, float]
    rock: Component | None

    def ln_edges(self, mass_me: Array) -> Array:
        """The lower limit, the two ends of the gap, and the upper limit, as (4, planets)."""
        low, high = np.log(rocky_radius_re(mass_me)) + np.log(self.limits)[:, None]
        gap = np.array([low, low])
        if self.rock and (law := self.rock.fraction):
            planets = mass_me, law.value(np.array(law.limits))[:, None], np.zeros(1)
            ends = np.sort(np.log(self.rock.interior.radius_re(*planets)), axis=0)
            gap = np.where(self.rock.interior.valid(*planets).all(axis=0), ends, gap)
        return np.array([low, *gap, high])

    def draw(self, theta: Theta, mass_me: Array, rng: np.random.Generator) -> Array:
        low, gap_start, gap_end, high = self.ln_edges(mass_me)
        ln_radius = rng.uniform(low, high - (gap_end - gap_start))
        return np.exp(ln_radius + (gap_end - gap_start) * (ln_radius > gap_start))


class Beyond(Enum):
    """What becomes of a planet that its interior model does not cover."""

    EXTRAPOLATED = "it takes the radius that the model gives anyway"
    UNEXPLAINED = "it has no predicted radius, so it joins the unexplained planets"
    OTHER_KIND = "its mass and temperature allow only the other compositions"
    OTHER_PLACE = "its composition occurs only at the other masses and temperatures"
    ABSENT = "there is no such planet"


class Planets(NamedTuple):
    """Simulated planets; `kind` indexes the population's names."""

    kind: Array
    period_d: Array
    mass_me: Array
    fraction: Array
    teq_k: Array
    radius_re: Array


@dataclass(frozen=True, repr=False)
class Population[Model: Spec, Places: Orbits | KnownPlanets]:
    """p(j, P, m, γ) = p(P) w_j(P) p_j(m) p_j(γ), and R = R_j(m, γ, T_eq).

    `shares(theta, ln_period)` gives w_j as (points, names, periods or 1); the joint
    population's follow T_eq instead. `unexplained` is how radii are distributed among the planets
    that no composition explains.
    """

    spec: Model
    components: tuple[Component, ...]
    shares: Callable[[Theta, Array], Array]
    places: Places
    parameters: Parameters
    beyond: Beyond
    unexplained: Law | OffTheRockyLine | None = None
    fixed: Mapping[str, float] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Population of {', '.join(self.names)}>"

    @property
    def names(self) -> list[str]:
        """The components', and then "none" if there are unexplained planets."""
        return [*self.interiors, *["none"] * bool(self.unexplained)]

    @property
    def interiors(self) -> dict[str, Interior]:
        return {component.name: component.interior for component in self.components}

    @property
    def model_error(self) -> float:
        """The scatter in ln R about the interior models."""
        return 0

    def same_model(self, other: Population) -> bool:
        """Whether a point of parameters means the same in both."""

        def meaning(population: Population) -> tuple[object, ...]:
            laws = [part.fraction for part in population.components if part.fraction]
            grids = [grid.for_host(False).checksum for grid in population.interiors.values()]
            window = list(getattr(population.places, "period_window_d", []))
            pivots = [law.pivot_mass_me for law in laws if law.slope]
            return population.spec, grids, window, pivots

        return other is self or meaning(self) == meaning(other)

    def theta(self, points: Array) -> Theta:
        """Every parameter by name, fixed ones too, from (points, free parameters)."""
        fixed = {name: np.full((1, 1), value) for name, value in self.fixed.items()}
        return fixed | self.parameters.theta(points)

    def _kinds(self, theta: Theta, period_d: Array, rng: np.random.Generator) -> Array:
        below = np.cumsum(self.shares(theta, np.log(period_d))[0], axis=0)[:-1]
        return (rng.random(len(period_d)) > below).sum(axis=0)

    def _compose(
        self, planets: Planets, rows: Array, theta: Theta, rng: np.random.Generator
    ) -> Array:
        """Draws what the planets in `rows` are made of. Gives those that no model covers."""
        beyond = [rows[:0]]
        for index, component in enumerate(self.components):
            own, interior = rows[planets.kind[rows] == index], component.interior
            if not len(own):
                continue
            if component.mass:
                planets.mass_me[own] = component.mass.draw(theta, planets.mass_me[own], rng)
            if component.fraction:
                planets.fraction[own] = component.fraction.draw(theta, planets.mass_me[own], rng)
            else:
                planets.fraction[own] = interior.fractions[0]
            made = planets.mass_me[own], planets.fraction[own], planets.teq_k[own]
            planets.radius_re[own] = interior.radius_re(*made)
            if self.beyond is not Beyond.EXTRAPOLATED:
                beyond.append(own[~interior.valid(*made)])
        return np.concatenate(beyond)

    def draw(self, point: Array, count: int, rng: np.random.Generator) -> Planets:
        """True planets at one point of the free parameters, with no error and no selection."""
        theta = self.theta(point[None])
        period_d, teq_k, mass_me = self.places.draw(theta, count, rng)
        kind, (fraction, radius_re) = self._kinds(theta, period_d, rng), np.empty((2, count))
        planets = Planets(kind, period_d, mass_me, fraction, teq_k, radius_re)
        rows = self._compose(planets, np.arange(count), theta, rng)
        for _ in range(REDRAWS):
            if self.beyond is Beyond.UNEXPLAINED or not len(rows):
                break
            if self.beyond is Beyond.OTHER_KIND:
                kind[rows] = self._kinds(theta, period_d[rows], rng)
            else:
                period_d[rows], teq_k[rows], mass_me[rows] = self.places.draw(theta, len(rows), rng)
            rows = self._compose(planets, rows, theta, rng)
        radius_re[rows] = np.inf  # no place suits them, so they match no measured planet
        if self.unexplained:
            kind[rows] = len(self.components)
            rows = np.flatnonzero(kind == len(self.components))
            fraction[rows] = np.nan
            if isinstance(self.places, Orbits):
                mass_me[rows] = np.nan
            radius_re[rows] = self.unexplained.draw(theta, mass_me[rows], rng)
        return planets
