"""What a period-radius posterior says about radii, periods, masses and water fractions."""

import numpy as np
import pandas as pd

from smallworlds.inference.intervals import band
from smallworlds.inference.survey_fit import SurveyFit
from smallworlds.papers.waterfall.mass_radius_map import MASS_BINS_ME
from smallworlds.physics import Array
from smallworlds.quadrature import midpoints

SHORTER_PERIODS_D = (30, 60)
HOWARD_PERIOD_D = 50


def b_cut_of(fit: SurveyFit) -> float:
    """The cut on impact parameter that the fit's rates assume."""
    published = fit.spec.recipe == "published"
    return fit.spec.published_b_cut if published else fit.data.selection.b_cut


def _wmf_band(fit: SurveyFit, **labels: object) -> pd.DataFrame:
    population = fit.population
    law = population.components[population.names.index("water")].fraction
    assert law
    edges = law.edges(100)
    weights = law.weights(edges, population.theta(fit.points(fit.occurrence_draws)))
    return band(midpoints(edges), weights / np.diff(edges), **labels)


def wmf_bands(fits: dict[str, SurveyFit]) -> pd.DataFrame:
    return pd.concat(
        _wmf_band(fit, model=name, rejected=bool(fit.rejection)) for name, fit in fits.items()
    )


def by_kind(curve: str, ln_x: Array, values: Array, names: list[str]) -> list[pd.DataFrame]:
    """The bands of (draws, kinds, x) values, and that of their total."""
    every = [*values.transpose(1, 0, 2), values.sum(axis=1)]
    return [
        band(np.exp(ln_x), curves, curve=curve, component=name)
        for name, curves in zip([*names[: values.shape[1]], "total"], every, strict=True)
    ]


def bands(fit: SurveyFit) -> pd.DataFrame:
    """Radii and binned masses are per bin; periods and masses are per dex."""
    found, names = fit.rates, fit.population.names
    parts = [_wmf_band(fit, curve="wmf", component="water")]

    def add(curve: str, ln_x: Array, values: Array) -> None:
        parts.extend(by_kind(curve, ln_x, values, names))

    centres = midpoints(found.radius_edges)
    for limit in (np.inf, *SHORTER_PERIODS_D):
        binned = found.by_radius(limit).reshape(fit.occurrence_draws, len(names), len(centres), -1)
        add("radius" if limit == np.inf else f"radius_{limit}", centres, binned.sum(axis=3))
    per_dex = np.log(10) / np.diff(found.ln_period)[0]
    add("period", found.ln_period, found.by_period * per_dex)
    in_window = found.by_period_within(found.in_window) * per_dex
    add("period_in_window", found.ln_period, in_window)
    if len(names) > 2:  # then sub-Neptunes are more than the water worlds
        others = in_window[:, 1:].sum(axis=1)
        parts.append(band(np.exp(found.ln_period), others, curve="not_rock", component="total"))
    edges = np.linspace(np.log(0.2), np.log(100), 121)
    add("mass", midpoints(edges), found.by_mass(edges) * np.log(10) / np.diff(edges))
    edges = np.log(MASS_BINS_ME)
    add("mass_binned", midpoints(edges), found.by_mass(edges))
    add("mass_binned_short", midpoints(edges), found.by_mass(edges, HOWARD_PERIOD_D))
    return pd.concat(parts).assign(b_cut=b_cut_of(fit), recipe=fit.spec.recipe, note=fit.rejection)
