"""Random streams that depend on a name, never on the order of jobs."""

import hashlib

import numpy as np


def stream(seed: int, *names: object) -> np.random.Generator:
    digest = hashlib.sha256(repr(names).encode()).digest()
    return np.random.default_rng([seed, int.from_bytes(digest[:16])])
