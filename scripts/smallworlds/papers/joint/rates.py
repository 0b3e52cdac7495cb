"""The joint population's planets per star, as curves and in boxes."""

from itertools import product

import numpy as np
import pandas as pd

from smallworlds.inference.intervals import band, interval
from smallworlds.inference.joint_fit import JointFit
from smallworlds.inference.limits import CONFIDENCE, LARGEST_RE
from smallworlds.papers.waterfall.occurrence import by_kind
from smallworlds.physics import Array
from smallworlds.quadrature import ln_edges, midpoints

VALLEY_RE, HOT_D = 1.8, 10.0
MASS_EDGES = ln_edges((0.3, 30), 23)


def bands(fit: JointFit) -> pd.DataFrame:
    """Radii are per bin and masses per dex. Shares are of the planets at that radius or period."""
    rates, names, parts = fit.rates, fit.population.names, []
    centres, by_radius = midpoints(rates.radius_edges), rates.by_radius()
    parts += by_kind(
        "radius",
        centres,
        by_radius.reshape(*by_radius.shape[:2], len(centres), -1).sum(axis=3),
        names,
    )
    per_dex = rates.by_mass(MASS_EDGES) * np.log(10) / np.diff(MASS_EDGES)
    parts += by_kind("mass", midpoints(MASS_EDGES), per_dex, names)
    for curve, ln_x, planets in (
        ("share_by_radius", rates.lattice[rates.in_window], by_radius[..., rates.in_window]),
        ("share_by_period", rates.ln_period, rates.within(LARGEST_RE)),
    ):
        shares = planets / planets.sum(axis=1, keepdims=True)
        for name, curves in zip(names, shares.swapaxes(0, 1), strict=True):
            parts.append(band(np.exp(ln_x), curves, curve=curve, component=name))
    return pd.concat(parts).assign(b_cut=fit.data.selection.b_cut, note=fit.rejection)


def _ranges(window: Array, *breaks: float) -> list[tuple[float, float]]:
    """The parts of a window between these values, and then the whole."""
    edges = [window[0], *(x for x in breaks if window[0] < x < window[1]), window[1]]
    return list(dict.fromkeys([*zip(edges[:-1], edges[1:], strict=True), (edges[0], edges[-1])]))


def in_boxes(fit: JointFit, needs_hydrogen: bool) -> pd.DataFrame:
    """Planets per star. Steam has only an upper limit and H/He a lower, if the data need any."""
    selection, rows = fit.data.selection, []
    for period_d, radius_re in product(
        _ranges(selection.period_window_d, HOT_D),
        _ranges(np.minimum(selection.radius_window_re, LARGEST_RE), VALLEY_RE),
    ):
        rock, water, gas, none = fit.rates.in_box(period_d, radius_re).T
        most_water = np.quantile(water if needs_hydrogen else water + gas, CONFIDENCE)
        least_gas = np.quantile(gas, 1 - CONFIDENCE) * needs_hydrogen
        found: dict[str, dict] = {
            "all": interval(rock + water + gas + none),
            "rock": interval(rock),
            "water_or_gas": interval(water + gas),
            "water": {"limit": f"< {np.ceil(1000 * most_water) / 1000:g}"},
            "gas": {"limit": f"> {np.floor(1000 * least_gas) / 1000:g}"},
            "none": interval(none),
        }
        box = dict(
            zip(
                ["min_period_d", "max_period_d", "min_radius_re", "max_radius_re"],
                [*period_d, *radius_re],
                strict=True,
            )
        )
        for kind, numbers in found.items():
            rows.append(
                box | {"kind": kind} | ({"note": fit.rejection} if fit.rejection else numbers)
            )
    return pd.DataFrame(rows).reindex(
        columns=[*box, "kind", "value", "err_lo", "err_hi", "limit", "note"]
    )
