"""The depth of the radius valley: a feature that a test over all radii can miss."""

import numpy as np

from smallworlds.likelihoods.counts import REPLICATES_PER_DRAW, CountsLikelihood
from smallworlds.physics import Array, valley_radius_re
from smallworlds.quadrature import midpoints

FLOOR_LN, PEAKS_LN = 0.08, (0.16, 0.40)  # distances in ln R from the valley's line


def valley_depths(
    likelihood: CountsLikelihood, points: Array, rng: np.random.Generator
) -> tuple[float, Array]:
    """Detections per cell on the valley's floor over those on its two peaks.

    Gives that of the survey, and those of surveys replicated from these posterior draws.
    """
    line = np.log(valley_radius_re(np.exp(midpoints(likelihood.period_edges))))
    distance = np.abs(midpoints(likelihood.radius_edges) - line[:, None])
    floor, peaks = distance < FLOOR_LN, (distance > PEAKS_LN[0]) & (distance < PEAKS_LN[1])
    expected = np.tile(likelihood.expected_in_batches(points), (REPLICATES_PER_DRAW, 1, 1))
    counts = np.concatenate([likelihood.counts[None], rng.poisson(expected)])
    in_floor, in_peaks = (counts[:, cells].sum(axis=1) for cells in (floor, peaks))
    depths = in_floor / np.maximum(in_peaks, 1) * peaks.sum() / max(floor.sum(), 1)
    return float(depths[0]), depths[1:]


def two_sided_p(observed: float, replicated: Array) -> float:
    return float(min(2 * min(np.mean(replicated >= observed), np.mean(replicated <= observed)), 1))
