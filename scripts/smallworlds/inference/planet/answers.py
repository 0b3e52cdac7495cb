"""A planet's posterior as the numbers and the flags of one row."""

from collections.abc import Iterable
from math import isnan
from typing import NamedTuple

import numpy as np
import pandas as pd

from smallworlds.data.catalogs.targets import Target, each_target
from smallworlds.inference.planet.posterior import (
    LN_MASS_EDGES,
    LN_RADIUS_EDGES,
    PlanetPosterior,
    Predictor,
)
from smallworlds.interiors.flags import NO_TEQ, flags
from smallworlds.physics import Array, semi_amplitude_ms
from smallworlds.quadrature import ONE_SIGMA, midpoints

RADII_RE = (0.5, 4.0)
MASSES_ME = (0.1, 20.0)  # where a mass alone tells a radius: beyond, only the rock grid goes on
FRACTION_OF = {"rock": "core", "water": "water", "gas": "gas"}
KINDS = (*FRACTION_OF, "none")
LEAST_CHANCE = 0.001  # below it, a class's fraction would come from a measurement's far tail
SUFFIXES = ("", "_low", "_high", "_low95", "_high95")
LEVELS = (0.5, ONE_SIGMA[0], ONE_SIGMA[2], 0.025, 0.975)
LEAST_MODE, DEEPEST_JOIN = 0.1, 0.8  # heights over the tallest peak's, and over a peak's own

COLUMNS = ["name", *(f"p_{kind}" for kind in KINDS), "flags"]
COLUMNS += [name + end for name in FRACTION_OF.values() for end in SUFFIXES[:3]]
COLUMNS += [*(f"mass_pred_me{end}" for end in SUFFIXES), "mass_modes_me"]
COLUMNS += [name + end for name in ("k_ms", "radius_pred_re") for end in SUFFIXES[:3]]
COLUMNS += [*(f"p_{kind}_flat" for kind in KINDS), "prior_shift"]
COLUMNS += ["mass_me", "mass_err_me", "mass_below_me", "radius_re", "radius_err_re", "teq_k"]


class Fitted(NamedTuple):
    """The ranges of the planets whose masses the population was fitted to."""

    radius_re: tuple[float, float]
    teq_k: tuple[float, float]


def _quantiles(weights: Array, edges: Array) -> Array:
    below = np.concatenate([[0], np.cumsum(weights)])
    return np.interp(LEVELS, below / below[-1], edges)


def _interval(name: str, values: Array, count: int = 3) -> dict[str, float]:
    return dict(zip([name + end for end in SUFFIXES[:count]], values.tolist(), strict=False))


def modes_me(mass: Array) -> list[float]:
    """The peaks in ln m that a dip parts from any taller one, tallest first."""
    smooth = np.convolve(mass, [1, 4, 6, 4, 1], "same")
    inner = smooth[1:-1]
    peaks = 1 + np.flatnonzero(
        (inner > smooth[:-2]) & (inner >= smooth[2:]) & (inner > LEAST_MODE * smooth.max())
    )
    kept: list[int] = []
    for peak in peaks[np.argsort(-smooth[peaks])]:
        dips = (smooth[min(peak, taller) : max(peak, taller)].min() for taller in kept)
        if all(dip < DEEPEST_JOIN * smooth[peak] for dip in dips):
            kept.append(peak)
    return np.exp(midpoints(LN_MASS_EDGES)[kept]).tolist()


def refusal(target: Target) -> str:
    """Why there is no answer. With both measurements there always is, if only "none"."""
    if target.reason:
        return target.reason
    if not target.has_radius and isnan(target.mass_me):
        return "no radius and no measured mass"
    if not target.has_mass and not RADII_RE[0] <= target.radius_re <= RADII_RE[1]:
        return "radius outside {:g} to {:g} Earth radii, so it tells no mass".format(*RADII_RE)
    if not target.has_radius and not MASSES_ME[0] <= target.mass_me <= MASSES_ME[1]:
        return "mass outside {:g} to {:g} Earth masses, so it tells no radius".format(*MASSES_ME)
    return ""


def _numbers(target: Target, found: PlanetPosterior, predictor: Predictor) -> dict[str, object]:
    names, row = predictor.population.names, dict[str, object]()
    chances, flat = (
        dict(zip(names, x.tolist(), strict=True)) for x in (found.chances, found.flat_chances)
    )
    row |= {f"p_{kind}": chances.get(kind, 0.0) for kind in KINDS}
    if target.has_mass and target.has_radius:
        row |= {f"p_{kind}_flat": flat.get(kind, 0.0) for kind in KINDS}
        row["prior_shift"] = np.abs(found.chances - found.flat_chances).sum() / 2
    for part, weights in zip(predictor.parts, found.fractions, strict=True):
        if chances[part.name] >= LEAST_CHANCE:
            fraction = part.fraction_law.value(_quantiles(weights, part.fraction_edges))
            row |= _interval(FRACTION_OF[part.name], fraction)
    if found.radius is not None:
        row |= _interval("radius_pred_re", np.exp(_quantiles(found.radius, LN_RADIUS_EDGES)))
    elif isnan(target.mass_me):
        mass_me = np.exp(_quantiles(found.mass, LN_MASS_EDGES))
        row |= _interval("mass_pred_me", mass_me, 5)
        row["mass_modes_me"] = " ".join(f"{mode:.3g}" for mode in modes_me(found.mass))
    if not isnan(target.mass_me):  # the measured mass needs no prior to give K
        mass_me = np.maximum(
            target.mass_me + np.array([0, -target.mass_lower_me, target.mass_upper_me]), 0
        )
    orbit = np.array(target.period_d), np.array(target.star_mass_msun)
    return row | _interval("k_ms", semi_amplitude_ms(mass_me, *orbit))


def _cautions(target: Target, found: PlanetPosterior, fitted: Fitted) -> Iterable[str]:
    yield target.notes
    if found.chances[-1] > 0.5:
        both = target.has_radius and not isnan(target.mass_me)
        if both and found.flat_chances[-1] < 0.5:
            yield "the models can explain it, but it is an outlier to the population"
        else:
            guess = ", so the prediction is a broad guess" * (not both)
            yield f"likely none of these compositions{guess}"
    if not isnan(target.mass_below_me):
        yield "mass is an upper limit, taken as 95%"
    if target.radius_re < RADII_RE[0] or target.radius_re > RADII_RE[1]:
        yield "radius outside {:g} to {:g} Earth radii".format(*RADII_RE)
    elif target.radius_re < fitted.radius_re[0]:
        yield "smaller than any fitted planet"
    if target.teq_k < fitted.teq_k[0] or target.teq_k > fitted.teq_k[1]:
        yield "T_eq outside that of the fitted planets"
    if isnan(target.teff_k):
        yield "host taken as Sun-like"


def answers(targets: pd.DataFrame, predictor: Predictor, fitted: Fitted) -> pd.DataFrame:
    """One row of `COLUMNS` for each target. One without an answer has only its reason in flags."""
    rows: list[dict[str, object]] = []
    for target in each_target(targets):
        if why := refusal(target):
            notes = "" if target.reason else target.notes
            rows.append({"flags": "; ".join(filter(None, [f"no answer: {why}", notes]))})
        else:
            found = predictor(target)
            cautions = "; ".join(filter(None, _cautions(target, found, fitted)))
            rows.append({"flags": cautions, **_numbers(target, found, predictor)})
    table = pd.DataFrame(rows, index=targets.index).join(targets.filter(COLUMNS))
    table["mass_err_me"] = (targets["mass_upper_me"] + targets["mass_lower_me"]) / 2
    table["radius_err_re"] = (targets["radius_upper_re"] + targets["radius_lower_re"]) / 2
    table = table.reindex(columns=COLUMNS)
    if (answered := table["p_rock"].notna()).any():
        likely = table[answered].assign(mass_me=table["mass_me"].fillna(table["mass_pred_me"]))
        beyond = pd.Series(flags(likely, predictor.population.interiors), likely.index)
        beyond = beyond.str.replace(NO_TEQ, f"{NO_TEQ}, so it is averaged over the population")
        table.loc[answered, "flags"] = (beyond + "; " + likely["flags"]).str.strip("; ")
    return table
