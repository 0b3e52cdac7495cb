"""What a launcher loads before it forks a survey's fit, so that each fit need not.

The tasks import these late, as opening a fit should need neither emcee nor Numba.
"""

import numpy as np

import smallworlds.inference.ensemble
import smallworlds.likelihoods.of_survey  # noqa: F401
from smallworlds.population.sparse_table import SparseTable

SparseTable(np.eye(1)) @ np.eye(1)  # Numba sets itself up at the first call
