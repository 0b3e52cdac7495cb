"""Every likelihood at fixed points on the real data, so that a change of code changes no number.

A change that is meant to move these values rewrites them: `python tests/test_pinned.py MIRROR`.
"""

import json
import sys
from pathlib import Path

import numpy as np
import pytest

from conftest import REPO, World

PINNED = REPO / "tests/data/pinned_log_likelihoods.json"
SURVEY_MODELS = {
    "I": {},
    "II": {"wmf": "uniform"},
    "III": {"wmf": "bernstein"},
    "IV": {"wmf_max": 1},
    "V": {"hosts": "survey"},
    "narrow kernel": {"bandwidth": 0.25},
    "free period law": {"free": ["p0_d", "k1", "k2", "p_cen_d"]},
    "hydrogen": {"hydrogen": True},
    "corrected": {"recipe": "corrected"},
    "corrected, hydrogen": {"recipe": "corrected", "hydrogen": True, "hosts": "survey"},
    "literal KDE": {"engine": "literal"},
}
DENSITY_MODELS = ["rock", "rw_power", "rg_power", "rwg_power", "rwg_lognormal", "literal CvM"]
DENSITY_MODELS += ["h1", "h2", "h3", "h2_mass"]
# The literal engines draw planets, so they are pinned to within their noise.
TOLERANCE = {"literal KDE": 0.06, "literal CvM": 0.1}


def log_likelihoods(world, name):
    if name in SURVEY_MODELS:
        likelihood = world.survey_likelihood(**SURVEY_MODELS[name])
    elif name == "literal CvM":
        likelihood = world.density_likelihood("rock", engine="literal")
    else:
        likelihood = world.density_likelihood(name)
    parameters = likelihood.population.parameters
    cube = np.sort(np.random.default_rng(0).uniform(0.2, 0.8, (3, len(parameters))))
    return likelihood.log_likelihood(parameters.from_unit(cube))


@pytest.mark.parametrize("name", [*SURVEY_MODELS, *DENSITY_MODELS])
def test_log_likelihood_is_the_pinned_one(real, name):
    wanted = json.loads(PINNED.read_text())[name]
    np.testing.assert_allclose(log_likelihoods(real, name), wanted, rtol=TOLERANCE.get(name, 1e-5))


if __name__ == "__main__":
    world = World(Path(sys.argv[1]))
    names = [*SURVEY_MODELS, *DENSITY_MODELS]
    values = {name: log_likelihoods(world, name).round(6).tolist() for name in names}
    PINNED.write_text(json.dumps(values, indent=1) + "\n")
