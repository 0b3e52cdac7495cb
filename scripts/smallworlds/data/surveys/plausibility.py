"""Refuses a completeness or a number of stars that no survey could have."""

import logging
from pathlib import Path

import numpy as np

from smallworlds import physics
from smallworlds.data.surveys.detection import transit_chance_at_one_day
from smallworlds.data.surveys.survey import Survey
from smallworlds.errors import UserError
from smallworlds.physics import Array

log = logging.getLogger(__name__)

SHALLOWEST_TRANSIT = 10e-6  # about the least that Kepler found, on its quietest stars
SUBGIANT_RSUN = 3.0
PLANETS_PER_STAR = 5.0  # where the prior on f* ends


def require_transit_probability(
    path: Path, period_d: Array, radius_re: Array, completeness: Array
) -> None:
    """completeness ≤ R*/a, for the largest star on which the planet's transit could be seen.

    A map does not say what its stars are. Giants make transits likely but too shallow, and that
    bounds every survey. Stars of a solar mass are assumed: R*/a goes only as M^(-1/3).
    """
    chance_per_rsun = transit_chance_at_one_day(np.ones(1), np.ones(1)) * period_d ** (-2 / 3)
    needed_rsun = completeness / chance_per_rsun
    largest_rsun = np.maximum(
        radius_re / physics.SUN_RADIUS_RE / np.sqrt(SHALLOWEST_TRANSIT), SUBGIANT_RSUN
    )

    def describe(row: np.intp) -> str:
        return (
            f"{path}: completeness = {completeness[row]:.3g} at P = {period_d[row]:g} d and "
            f"R = {radius_re[row]:g} Earth radii needs stars of {needed_rsun[row]:.3g} solar radii"
        )

    fix = "multiply the detection efficiency by the transit probability, R*/a"
    if (needed_rsun > largest_rsun).any():
        worst = np.argmax(needed_rsun / largest_rsun)
        raise UserError(
            f"{describe(worst)}, too large to show that planet; only {chance_per_rsun[worst]:.2%} "
            f"of such orbits transit a Sun. Give fractions, and {fix}."
        )
    if needed_rsun.max() > SUBGIANT_RSUN:
        log.warning("%s. Unless they are giants, %s.", describe(np.argmax(needed_rsun)), fix)


def require_enough_stars(survey: Survey, source: Path, fix: str) -> None:
    """Σ weight / stars ≤ 5, or one planet for each doubling of the period in a wider window."""
    seen, stars = survey.detections, survey.selection.stars_searched
    shortest_d, longest_d = survey.selection.period_window_d
    most = max(PLANETS_PER_STAR, np.log2(longest_d / shortest_d))
    per_star = seen.weight.sum() / stars
    # One lucky find where the survey is nearly blind can outweigh all the rest, and is no error.
    capped = np.minimum(seen.weight, np.quantile(seen.weight, 0.9)).sum() / stars
    meaning = (
        f"{source}: {len(survey):,} planets found around {stars:,} stars mean "
        f"{per_star:.3g} planets per star"
    )
    if capped > most:
        raise UserError(f"{meaning}, and over {most:.2g} is not credible in this window. {fix}")
    if per_star > most:
        heaviest = np.argmax(seen.weight)
        log.warning(
            "%s. Check the number of stars, and the completeness at P = %g d and R = %g Earth "
            "radii, where one planet adds %.3g.",
            meaning,
            seen.period_d[heaviest],
            seen.radius_re[heaviest],
            seen.weight[heaviest] / stars,
        )
