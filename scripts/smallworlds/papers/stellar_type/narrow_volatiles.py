"""The densities that one exact volatile fraction gives, once masses and temperatures vary."""

import numpy as np
import pandas as pd
from scipy.optimize import minimize_scalar

from smallworlds.data.sample import Sample
from smallworlds.interiors.interior import Interior
from smallworlds.physics import Array
from smallworlds.population.mixture import places_of
from smallworlds.quadrature import ONE_SIGMA, midpoints
from smallworlds.seeds import stream

PEAK = 0.5
LOW_DENSITY_BELOW = 0.65
DRAWS = 50_000
EDGES = np.linspace(0, 1.2, 61)


def _centred(interior: Interior, mass: Array, teq: Array) -> tuple[float, Array]:
    """The fraction that puts the median density at the peak, and the densities that it gives."""

    def ratios(log_fraction: float) -> Array:
        return interior.ratio(mass, np.array(10**log_fraction), teq)

    bounds = np.log10(interior.fraction_range)
    best = minimize_scalar(lambda x: (np.median(ratios(x)) - PEAK) ** 2, bounds=bounds).x
    return 10**best, ratios(best)


def spread(planets: pd.DataFrame, interiors: dict[str, Interior], seed: int) -> pd.DataFrame:
    """Histograms with their half-widths: one for each volatile, and the observed low densities."""
    sample, rng = Sample.from_table(planets), stream(seed, "narrow")
    _, teq, mass = places_of(sample).draw({}, DRAWS, rng)
    cases = {name: _centred(interior, mass, teq) for name, interior in interiors.items()}
    if (low := sample.ratio[sample.ratio < LOW_DENSITY_BELOW]).size:
        cases["observed"] = (np.nan, low)
    parts = []
    for name, (fraction, ratios) in cases.items():
        lower, _, upper = np.quantile(ratios, ONE_SIGMA)
        density = np.histogram(ratios, EDGES)[0] / len(ratios) / np.diff(EDGES)
        labels = {"composition": name, "fraction": fraction, "half_width": (upper - lower) / 2}
        parts.append(pd.DataFrame({**labels, "x": midpoints(EDGES), "density": density}))
    return pd.concat(parts)
