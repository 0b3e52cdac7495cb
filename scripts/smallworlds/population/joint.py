"""One population of rock, steam worlds and H/He envelopes, for radii and masses alike.

    n(j, P, m, γ) ∝ p(P) w_j(T) p_j(m) p_j(γ | m)   where the model of j holds, else 0
    w_j ∝ exp[ln_j + heat_j ln(T / 700 K)],   and ∝ 1 for rock
    ln m ~ N[ln μ_j, σ_j]
    ln R ~ N[ln R_j(m, γ, T), model error]

γ is normal: the core and water fractions themselves, and the envelope's log10, whose mean rises
with mass. M hosts shift ln m, the core fraction and the volatiles' ln w. A share f_other of all
planets has no composition of ours, and broad laws of radius and mass.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.special import ndtr, ndtri

from smallworlds.data.surveys.survey import Survey
from smallworlds.interiors.interior import Interior
from smallworlds.physics import Array
from smallworlds.population.joint_spec import JointModel
from smallworlds.population.laws import Cdf, Law, log_normal_cdf
from smallworlds.population.places import Orbits
from smallworlds.population.population import Beyond, Component, Planets, Population
from smallworlds.population.priors import Theta
from smallworlds.quadrature import normal_cdf
from smallworlds.spec import require

PIVOT_TEQ_K, PIVOT_MASS_ME = 700.0, 8.0
TRENDS_WITHIN_K = (150.0, 3000.0)  # beyond these, the shares stay as they are there
# Unexplained planets: log-normal radii, and masses about R^2.06 (Lissauer et al. 2011).
OTHER_RADIUS_RE, OTHER_SIGMA_LN_RADIUS = 2.5, 1.0
OTHER_MASS_INDEX, OTHER_SIGMA_LN_MASS = 2.06, 1.5
MASS_STEP, FRACTION_STEP, LOG_ENVELOPE_STEP = 0.2, 0.06, 0.15  # between the laws' nodes


@dataclass(frozen=True)
class MovingNormal(Law):
    """A normal whose mean may also be shifted by the parameter `of_m_hosts`."""

    of_m_hosts: str | None = None

    @cached_property
    def nodes(self) -> Array:
        return self.own_edges.astype(np.float32)

    def mean(self, theta: Theta, m_dwarf: bool, mass_me: Array) -> Array:
        mean = theta[self.parameters[0]]
        mean = np.log(mean) if self.cdf is log_normal_cdf else mean
        if self.slope:
            mean = mean + theta[self.slope] * np.log10(mass_me / PIVOT_MASS_ME)
        if self.of_m_hosts and m_dwarf:
            mean = mean + theta[self.of_m_hosts]
        return np.minimum(np.maximum(mean, self.limits[0]), self.limits[1])

    def node_weights(self, theta: Theta, m_dwarf: bool, mass_me: Array) -> Array:
        """Of triangles on the cells' edges, as (masses or 1, nodes, points), in single precision.

        Triangles add a sixth of a step squared to the variance, so the law is narrowed by that.
        """
        variance = theta[self.parameters[1]] ** 2 - (self.nodes[1] - self.nodes[0]) ** 2 / 6
        mean = self.mean(theta, m_dwarf, mass_me).T.astype(np.float32, order="C")
        exponent = (self.nodes[:, None] - mean[:, None]) ** 2
        exponent *= (-0.5 / variance.T).astype(np.float32)
        weights = np.exp(np.maximum(exponent, -20, out=exponent), out=exponent)
        weights[:, :: self.cells] /= 2
        weights /= np.ones((1, self.cells + 1), np.float32) @ weights
        return weights

    def draw_at(
        self, theta: Theta, m_dwarf: bool, mass_me: Array, rng: np.random.Generator
    ) -> Array:
        mean, sigma = self.mean(theta, m_dwarf, mass_me)[0], theta[self.parameters[1]][0]
        below, above = (ndtr((limit - mean) / sigma) for limit in self.limits)
        return self.value(mean + sigma * ndtri(rng.uniform(below, above, len(mass_me))))


def laws_of(component: Component) -> tuple[MovingNormal, MovingNormal]:
    """Those of its mass and of its fraction."""
    assert isinstance(component.mass, MovingNormal) and isinstance(component.fraction, MovingNormal)
    return component.mass, component.fraction


def class_shares(theta: Theta, teq_k: Array, m_dwarf: Array | bool = False) -> Array:
    """w_j, with the unexplained planets last, as (names, points, temperatures)."""
    heat = np.log(np.clip(teq_k, *TRENDS_WITHIN_K) / PIVOT_TEQ_K)
    cool = theta.get("m_ln_volatile", 0) * m_dwarf
    volatiles = [
        np.exp(theta[f"ln_{name}"] + theta[f"heat_{name}"] * heat + cool)
        for name in ("water", "gas")
        if f"ln_{name}" in theta
    ]
    rock = (1 - theta["f_other"]) / (1 + sum(volatiles))
    return np.array([rock, *(rock * x for x in volatiles), theta["f_other"] + 0 * rock])


@dataclass(frozen=True, repr=False)
class JointPopulation(Population[JointModel, Orbits]):
    @property
    def model_error(self) -> float:
        return self.spec.model_error

    def draw_at(
        self, point: Array, teq_k: Array, m_dwarf: Array, rng: np.random.Generator
    ) -> Planets:
        """One try for each place. Where no model holds, the radius is NaN."""
        theta = self.theta(point[None])
        below = np.cumsum(class_shares(theta, teq_k, m_dwarf)[:, 0], axis=0)[:-1]
        kind = (rng.random(len(teq_k)) > below).sum(axis=0)
        period_d, mass_me, fraction, radius_re = np.full((4, len(teq_k)), np.nan)
        for index, component in enumerate(self.components):
            for cool in np.unique(m_dwarf[kind == index]):
                own, (masses, fractions) = (kind == index) & (m_dwarf == cool), laws_of(component)
                mass_me[own] = masses.draw_at(theta, cool, mass_me[own], rng)
                fraction[own] = fractions.draw_at(theta, cool, mass_me[own], rng)
                interior = component.interior.for_host(cool)
                made = mass_me[own], fraction[own], teq_k[own]
                radius_re[own] = np.where(interior.valid(*made), interior.radius_re(*made), np.nan)
        radius_re *= rng.lognormal(0, self.model_error, len(kind))
        other = kind == len(self.components)
        radius_re[other] = OTHER_RADIUS_RE * rng.lognormal(0, OTHER_SIGMA_LN_RADIUS, other.sum())
        scatter = rng.lognormal(0, OTHER_SIGMA_LN_MASS, other.sum())
        mass_me[other] = radius_re[other] ** OTHER_MASS_INDEX * scatter
        return Planets(kind, period_d, mass_me, fraction, teq_k, radius_re)

    def draw(self, point: Array, count: int, rng: np.random.Generator) -> Planets:
        """Around the survey's stars."""
        found = np.empty((len(Planets._fields), 0))
        while missing := count - found.shape[1]:
            period_d, teq_k, _ = self.places.draw(self.theta(point[None]), missing, rng)
            tried = self.draw_at(point, teq_k, np.zeros(missing, bool), rng)
            tried = tried._replace(period_d=period_d)
            found = np.hstack([found, np.array(tried)[:, np.isfinite(tried.radius_re)]])
        return Planets(found[0].astype(int), *found[1:])


def heated_orbits(survey: Survey) -> Orbits:
    """A survey that does not know its stars' temperatures has Suns."""
    heating = survey.selection.host_heating
    return Orbits(survey.selection.period_window_d, heating if heating.size else np.ones(1))


def joint_population(
    spec: JointModel, interiors: Mapping[str, Interior], orbits: Orbits
) -> JointPopulation:
    def law(
        cdf: Cdf, stem: str, ends: Array, step: float, base: float | None = None, **trends: str
    ) -> MovingNormal:
        low, high = (np.log(ends) / np.log(base) if base else ends).tolist()
        cells = int(np.ceil((high - low) / step)) * spec.refinement
        free: dict[str, Any] = {
            key: name for key, name in trends.items() if name not in spec.without
        }
        return MovingNormal(
            cdf, (f"mu_{stem}", f"sigma_{stem}"), (low, high), base, cells=cells, **free
        )

    components = []
    for name in spec.compositions:
        interior = interiors[name]
        ends = np.clip(spec.fractions[name], *interior.fraction_range)
        require(ends[0] < ends[1], f"fractions.{name}: its grid spans {interior.fraction_range}.")
        if name == "rock":
            fraction = law(normal_cdf, "core", ends, FRACTION_STEP, of_m_hosts="m_core")
        elif name == "water":
            fraction = law(normal_cdf, "wmf", ends, FRACTION_STEP)
        else:
            fraction = law(normal_cdf, "log_amf", ends, LOG_ENVELOPE_STEP, 10, slope="slope_amf")
        stem, ends = f"m{name[0]}", interior.mass_limits_me
        mass = law(log_normal_cdf, stem, ends, MASS_STEP, np.e, of_m_hosts="m_ln_mass")
        components.append(Component(name, interior, fraction, mass))
    return JointPopulation(
        spec,
        tuple(components),
        class_shares,
        orbits,
        spec.parameters,
        Beyond.ABSENT,
        Law(log_normal_cdf, ("mu_none", "sigma_none"), (-np.inf, np.inf), base=np.e),
        {"mu_none": OTHER_RADIUS_RE, "sigma_none": OTHER_SIGMA_LN_RADIUS},
    )
