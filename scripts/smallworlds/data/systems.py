"""Which planets of a survey and of a sample of masses share a star."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from smallworlds.data.sample import Sample
from smallworlds.data.surveys.survey import Detections
from smallworlds.physics import Array

# Catalogues name one planet in many ways, but agree on its period and roughly on its radius.
# A chance match only makes two systems leave together.
SAME_LN_PERIOD, SAME_LN_RADIUS = 3e-5, 0.5


def shared_systems(detections: Detections, sample: Sample) -> tuple[Array, Array]:
    """The star of each detection and of each planet of the sample, in one numbering."""
    hosts = detections.system if detections.system.size else np.arange(len(detections.period_d))
    weighed = sample.system + hosts.max() + 1
    period_d = sample.period_d if sample.period_d.size else np.full(len(sample), np.nan)
    same = np.abs(np.log(period_d) - np.log(detections.period_d)[:, None]) < SAME_LN_PERIOD
    found, twin = np.nonzero(same)
    alike = np.abs(np.log(sample.radius_re[twin] / detections.radius_re[found])) < SAME_LN_RADIUS
    pairs = hosts[found[alike]], weighed[twin[alike]]
    links = coo_array((np.ones(alike.sum()), pairs), shape=[weighed.max() + 1] * 2)
    star = connected_components(links, directed=False)[1]
    return star[hosts], star[weighed]
