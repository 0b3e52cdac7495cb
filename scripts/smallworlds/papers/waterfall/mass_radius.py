"""The detectable population in the mass-radius plane, and measured planets classed by it."""

import numpy as np
import pandas as pd
from scipy.signal import fftconvolve

from smallworlds.data.surveys.survey import Survey
from smallworlds.inference.survey_fit import SurveyFit
from smallworlds.papers.waterfall.mass_radius_map import UNEXPLAINED, MassRadiusMap
from smallworlds.papers.waterfall.occurrence import b_cut_of
from smallworlds.physics import Array
from smallworlds.quadrature import midpoints
from smallworlds.seeds import stream

POSTERIOR_DRAWS = 1000  # a few rare ones set the faint contour that classes the planets
PLANETS_PER_DRAW = 4000
SHOWN = 6000
MASS_EDGES = np.linspace(np.log(0.1), np.log(300), 241)
RADIUS_EDGES = np.linspace(np.log(0.5), np.log(8), 241)


def _density(points: Array, weights: Array, kernel_scale: float) -> Array:
    counts = np.histogram2d(points[0], points[1], (MASS_EDGES, RADIUS_EDGES), weights=weights)[0]
    steps = np.array([np.diff(MASS_EDGES)[0], np.diff(RADIUS_EDGES)[0]])
    # Rock lies on a line, so the kernel gets at least a cell's width.
    covariance = kernel_scale**2 * np.cov(points, aweights=weights) + np.diag(steps**2) / 2
    offsets = np.moveaxis(np.mgrid[-60:61, -60:61], 0, -1) * steps
    kernel = np.exp(-0.5 * (offsets @ np.linalg.inv(covariance) * offsets).sum(axis=-1))
    density = fftconvolve(counts, kernel, mode="same")
    return density / density.max()


def classify(planets: pd.DataFrame, found: MassRadiusMap) -> list[str]:
    """Water-rich if an error bar reaches the water contour; else by the side that it lies on."""
    inside = found.water >= found.level
    ridge = found.radius_re[found.water.argmax(axis=1)]
    span = np.linspace(-1, 1, 21)
    classes = []
    for planet in planets.itertuples():
        mass = np.r_[planet.mass_me + planet.mass_err_me * span, planet.mass_me + 0 * span]
        radius = np.r_[planet.radius_re + 0 * span, planet.radius_re + planet.radius_err_re * span]
        row = np.digitize(mass, np.exp(MASS_EDGES[1:-1]))
        if inside[row, np.digitize(radius, np.exp(RADIUS_EDGES[1:-1]))].any():
            classes.append("water-rich")
        else:
            classes.append("rocky" if planet.radius_re < ridge[row][-1] else "H/He-rich")
    return classes


def build_map(fit: SurveyFit, level: float, seed: int) -> MassRadiusMap:
    population, selection, rng = fit.population, fit.data.selection, stream(seed, "mass-radius")

    def in_window(point: Array) -> Array:
        """The rows of `MassRadiusMap.shown`, and the chance of each planet's detection."""
        kind, period, mass, fraction, _, radius = population.draw(point, PLANETS_PER_DRAW, rng)
        kind = np.where(kind == len(population.components), UNEXPLAINED, kind)
        rows = np.compress(
            selection.in_window(period, radius), [period, mass, radius, fraction, kind], 1
        )
        return np.vstack([rows, selection.completeness(rows[0], rows[2])], dtype=np.float32)

    drawn = np.hstack([*map(in_window, fit.points(POSTERIOR_DRAWS))])
    planets, kind, weights = drawn[:-1], drawn[-2], drawn[-1].astype(float)
    scott = fit.spec.draws ** (-1 / 6)
    rock, water = (
        _density(np.log(planets[1:3, kind == k]), weights[kind == k], scott) for k in (0, 1)
    )
    shown = planets[:, rng.choice(len(weights), SHOWN, p=weights / weights.sum())].astype(float)
    axes = np.exp(midpoints(MASS_EDGES)), np.exp(midpoints(RADIUS_EDGES))
    return MassRadiusMap(*axes, rock, water, level, shown, b_cut_of(fit))


def classed(planets: pd.DataFrame, found: MassRadiusMap, survey: Survey) -> pd.DataFrame:
    """`per_star` is each planet's weight, had the survey found it under the model's b_cut.

    It is zero outside the survey's window.
    """
    period, radius = planets["period_d"].fillna(np.inf).to_numpy(), planets["radius_re"].to_numpy()
    selection = survey.selection
    inside = selection.in_window(period, radius)
    per_star = np.zeros(len(planets))
    chance = selection.completeness(period[inside], radius[inside], found.b_cut)
    per_star[inside] = 1 / chance / selection.stars_searched
    return planets.assign(kind=classify(planets, found), per_star=per_star)
