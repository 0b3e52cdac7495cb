"""The mixture of rocky planets, steam worlds and, optionally, planets with H/He envelopes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from smallworlds import physics
from smallworlds.data.surveys.survey import Survey
from smallworlds.errors import UserError
from smallworlds.interiors.interpolator import Interior
from smallworlds.interiors.steam import SteamRadii
from smallworlds.physics import Array
from smallworlds.population import laws
from smallworlds.population.laws import Law, Theta
from smallworlds.quadrature import (
    cell_weights,
    draw_from_cells,
    ln_edges,
    midpoints,
    normal_cdf,
    paired_nodes,
)

DRAWING_CELLS = 2000
# Temperature nodes crowd at the cool end, where most steam worlds are and radii bend most.
STEAM_PIECES_K = np.array([400.0, 500, 600, 700, 800, 900, 1100, 1300])
STEAM_STEPS_K = np.array([17.0, 25, 50, 50, 50, 100, 100])


@dataclass
class Component:
    """One kind of planet, with log-normal masses and a law for its composition.

    `composition` and `teq_k` are the nodes on which the fast likelihood tabulates radii.
    """

    name: str
    mass_parameters: tuple[str, str]
    mass_range_me: list[float]
    radius_re: Callable[[Array, Array, Array], Array]
    law: Law | None
    composition: Array
    teq_k: Array

    def mass_cells(self, cells: int) -> Array:
        return ln_edges(self.mass_range_me, cells)

    def composition_cells(self, cells: int) -> Array:
        return np.linspace(self.composition[0], self.composition[-1], cells + 1)

    def mass_weights(self, edges: Array, theta: Theta, blur: float = 0) -> Array:
        """`blur` is a variance that the caller's use of the cells adds, and is taken off first."""
        centre, sigma = (theta[name] for name in self.mass_parameters)
        sigma = np.sqrt(np.maximum(sigma**2 - blur, sigma**2 / 4))
        return cell_weights(normal_cdf(edges, np.log(centre), sigma))

    def composition_weights(self, edges: Array, theta: Theta) -> Array:
        assert self.law is not None
        return cell_weights(self.law.cdf(edges, *(theta[name] for name in self.law.parameters)))


@dataclass
class Planets:
    """Simulated planets; `kind` indexes the population's components."""

    kind: np.ndarray
    period_d: Array
    mass_me: Array
    composition: Array
    teq_k: Array
    radius_re: Array


def _components(model: dict[str, Any], steam: SteamRadii, gas: Interior | None) -> list[Component]:
    masses, refinement = model["mass_me"], model["refinement"]

    fractions = np.r_[steam.fraction[steam.fraction < model["wmf_max"] - 1e-9], model["wmf_max"]]
    # The first per cents of water swell a planet most.
    fraction_steps = np.where(fractions[:-1] > 0, 0.025, 0.0125)

    components = [
        Component(
            "rock",
            ("mu_mr", "sigma_mr"),
            masses["rock"],
            lambda mass, *_: physics.rocky_radius_re(mass),
            None,
            np.zeros(1),
            np.zeros(1),
        ),
        Component(
            "water",
            ("mu_mw", "sigma_mw"),
            masses["water"],
            steam.radius_re,
            laws.WMF_LAWS[model["wmf"]],
            paired_nodes(fractions, fraction_steps, refinement),
            paired_nodes(STEAM_PIECES_K, STEAM_STEPS_K, refinement),
        ),
    ]
    if model["hydrogen"]:
        assert gas is not None
        components.append(
            Component(
                "gas",
                ("mu_mg", "sigma_mg"),
                masses["gas"],
                lambda mass, log_amf, teq: gas.radius_re(mass, 10**log_amf, teq),
                laws.LOG_AMF_LAW,
                paired_nodes(gas.composition, 0.04, refinement),
                paired_nodes(gas.teq_k, 70, refinement),
            )
        )
    return components


class Population:
    def __init__(
        self, model: dict[str, Any], survey: Survey, steam: SteamRadii, gas: Interior | None = None
    ) -> None:
        self.model = model
        self.survey = survey
        self.components = _components(model, steam, gas)
        self.host_heating = survey.host_heating if model["hosts"] == "survey" else np.ones(1)
        if not self.host_heating.size:
            raise UserError("hosts: survey needs a star table with a teff_k column.")
        self.names = list(model["priors"])
        self._fixed = {name: np.full((1, 1), value) for name, value in model["fixed"].items()}

    def theta(self, points: Array) -> Theta:
        """Every parameter by name, from (points, free parameters)."""
        return self._fixed | dict(zip(self.names, points.T[..., None], strict=True))

    def period_cells(self, cells: int) -> Array:
        return ln_edges(self.survey.period_window_d, cells)

    def period_weights(self, ln_period: Array, theta: Theta) -> Array:
        """dN/dlnP of each component as (points, components, periods), not normalised."""
        rocky = laws.rocky_share(ln_period, theta)
        shares = [rocky, 1 - rocky]
        if self.model["hydrogen"]:
            shares = [rocky, (1 - rocky) * (1 - theta["f_gas"]), (1 - rocky) * theta["f_gas"]]
        return np.stack(shares, axis=1) * laws.period_density(ln_period, theta)[:, None]

    def component_shares(self, points: Array) -> Array:
        """Each component's share of all planets; the first is the paper's r_f."""
        totals = self.period_weights(midpoints(self.period_cells(200)), self.theta(points)).sum(2)
        return totals / totals.sum(axis=1, keepdims=True)

    def temperature_k(self, period_d: Array, heating: Array) -> Array:
        distance_au = physics.semi_major_axis_au(period_d, 1.0)
        return heating * physics.equilibrium_temperature_k(1.0, distance_au)

    def draw(self, point: Array, count: int, rng: np.random.Generator) -> Planets:
        theta = self.theta(point[None])
        period_edges = self.period_cells(DRAWING_CELLS)
        by_period = self.period_weights(midpoints(period_edges), theta)[0]
        totals = by_period.sum(axis=1)
        kind = rng.choice(len(totals), count, p=totals / totals.sum())
        period, mass, composition, teq, radius = np.zeros((5, count))
        for index, component in enumerate(self.components):
            rows = np.flatnonzero(kind == index)
            if not (size := len(rows)):
                continue
            weights = by_period[index] / totals[index]
            period[rows] = np.exp(draw_from_cells(period_edges, weights, size, rng))
            edges = component.mass_cells(DRAWING_CELLS)
            weights = component.mass_weights(edges, theta)[0]
            mass[rows] = np.exp(draw_from_cells(edges, weights, size, rng))
            if component.law:
                edges = component.composition_cells(DRAWING_CELLS)
                weights = component.composition_weights(edges, theta)[0]
                composition[rows] = draw_from_cells(edges, weights, size, rng)
            teq[rows] = self.temperature_k(period[rows], rng.choice(self.host_heating, size))
            radius[rows] = component.radius_re(mass[rows], composition[rows], teq[rows])
        return Planets(kind, period, mass, composition, teq, radius)
