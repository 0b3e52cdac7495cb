"""The stored picture of the detectable population, which figures read without the models."""

from dataclasses import dataclass

import numpy as np

from smallworlds.physics import Array
from smallworlds.records import Record

MASS_BINS_ME = np.array([1.0, 3, 10, 30, 100, 300, 1000])  # those of Howard et al. 2010
UNEXPLAINED = 3  # the kind that follows rock, water and gas


@dataclass
class MassRadiusMap(Record):
    """Densities over their peaks, and some simulated planets drawn by completeness."""

    mass_me: Array
    radius_re: Array
    rock: Array
    water: Array
    level: float
    shown: Array  # rows: period, mass, radius, fraction, and kind
    b_cut: float = 0.0  # the fit's cut on impact parameter; 0 stands for the survey's
