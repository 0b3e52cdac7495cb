"""What a period-radius posterior says about radii, periods, masses and water fractions."""

import numpy as np
import pandas as pd

from smallworlds.data.surveys.survey import Survey
from smallworlds.inference.intervals import band
from smallworlds.inference.posterior import Posterior
from smallworlds.interiors.interpolator import Interior
from smallworlds.interiors.steam import SteamRadii
from smallworlds.papers.waterfall.mass_radius_map import MASS_BINS_ME
from smallworlds.physics import Array
from smallworlds.population.population import Population
from smallworlds.population.radius_tables import RadiusTables
from smallworlds.quadrature import midpoints, subdivide

DRAWS = 400
RADIUS_BINS = 20
NODES_PER_BIN = 6
MARGIN_BINS = 4
SHORTER_PERIODS_D = (60, 30)
HOWARD_PERIOD_D = 50


class Occurrence:
    """Planets per star over posterior draws, without sampling noise or smoothing."""

    def __init__(
        self, fit: Posterior, survey: Survey, steam: SteamRadii, gas: Interior | None
    ) -> None:
        self.population = population = Population(fit.meta["model"], survey, steam, gas)
        self.theta = population.theta(fit.thinned(DRAWS))
        low, high = np.log(survey.radius_window_re)
        steps = np.arange(-MARGIN_BINS, RADIUS_BINS + MARGIN_BINS + 1)
        self.radius_edges = low + (high - low) * steps / RADIUS_BINS
        self.lattice = subdivide(self.radius_edges, NODES_PER_BIN).ravel()
        self.tables = RadiusTables(population, self.lattice)
        self.radii = self.tables.distributions(self.tables.weights(self.theta))
        self.ln_period = midpoints(population.period_cells(200))
        self.shares = self.tables.channel_shares(self.ln_period)
        # As (draws, components, period cells), scaled to whatever this recipe's f* counts.
        self.by_period = population.period_weights(self.ln_period, self.theta)
        counted = self.by_period.sum(axis=2)
        if fit.meta["model"]["recipe"] == "corrected":
            counted = self.by_radius()[..., (self.lattice > low) & (self.lattice < high)].sum(
                axis=2
            )
        self.by_period *= (self.theta["f_star"] / counted.sum(axis=1, keepdims=True))[..., None]

    def by_radius(self, max_period_d: float = np.inf) -> Array:
        """As (draws, components, lattice)."""
        shares = self.shares.T * (self.ln_period < np.log(max_period_d))
        channels = (self.by_period[:, self.tables.owner] * shares).sum(axis=2)[
            ..., None
        ] * self.radii
        owners = np.unique(self.tables.owner)[:, None] == self.tables.owner
        return owners @ channels

    def by_mass(self, ln_edges: Array, max_period_d: float = np.inf) -> Array:
        """As (draws, components, mass cells)."""
        totals = self.by_period[..., self.ln_period < np.log(max_period_d)].sum(axis=2)
        weights = []
        for component in self.population.components:
            limits = np.log(component.mass_range_me)
            edges = np.r_[limits[0], np.clip(ln_edges, *limits), limits[1]]
            weights.append(component.mass_weights(edges, self.theta)[:, 1:-1])
        return np.stack(weights, axis=1) * totals[..., None]


def _wmf_band(population: Population, fit: Posterior, **labels: object) -> pd.DataFrame:
    water = population.components[1]
    edges = water.composition_cells(100)
    weights = water.composition_weights(edges, population.theta(fit.thinned(DRAWS)))
    return band(midpoints(edges), weights / np.diff(edges), **labels)


def wmf_bands(fits: dict[str, Posterior], survey: Survey, steam: SteamRadii) -> pd.DataFrame:
    return pd.concat(
        _wmf_band(
            Population(fit.meta["model"] | {"hydrogen": False}, survey, steam), fit, model=name
        )
        for name, fit in fits.items()
    )


def bands(
    fit: Posterior, survey: Survey, steam: SteamRadii, gas: Interior | None = None
) -> pd.DataFrame:
    """Radii and binned masses are per bin; periods and masses are per dex."""
    found = Occurrence(fit, survey, steam, gas)
    names = [component.name for component in found.population.components]
    parts = [_wmf_band(found.population, fit, curve="wmf", component="water")]

    def add(curve: str, ln_x: Array, values: Array) -> None:
        every = [*values.transpose(1, 0, 2), values.sum(axis=1)]
        for name, curves in zip([*names, "total"], every, strict=True):
            parts.append(band(np.exp(ln_x), curves, curve=curve, component=name))

    for limit in (np.inf, *SHORTER_PERIODS_D):
        binned = found.by_radius(limit).reshape(DRAWS, len(names), -1, NODES_PER_BIN).sum(axis=3)
        add(
            "radius" if limit == np.inf else f"radius_{limit}",
            midpoints(found.radius_edges),
            binned,
        )
    add("period", found.ln_period, found.by_period * np.log(10) / np.diff(found.ln_period)[0])
    low, high = np.log(survey.radius_window_re)
    inside = found.radii @ ((found.lattice > low) & (found.lattice < high))
    owners = np.arange(len(names))[:, None] == found.tables.owner
    kept = owners @ (inside[..., None] * found.shares.T)
    per_dex = np.log(10) / np.diff(found.ln_period)[0]
    add("period_in_window", found.ln_period, found.by_period * kept * per_dex)
    edges = np.linspace(np.log(0.2), np.log(100), 121)
    add("mass", midpoints(edges), found.by_mass(edges) * np.log(10) / np.diff(edges))
    edges = np.log(MASS_BINS_ME)
    add("mass_binned", midpoints(edges), found.by_mass(edges))
    add("mass_binned_short", midpoints(edges), found.by_mass(edges, HOWARD_PERIOD_D))
    return pd.concat(parts)
