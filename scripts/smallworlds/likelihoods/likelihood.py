"""A likelihood is a population, an observation of it, and the selection of that observation."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy.special import kolmogorov

from smallworlds.data.catalogs.names import name_key
from smallworlds.data.sample import Sample
from smallworlds.errors import UserError
from smallworlds.physics import Array
from smallworlds.population.population import Population
from smallworlds.records import Record

FLOOR = 1e-30


def floored_log(rate: Array) -> Array:
    """A planet where the model has none makes ln L very low, but finite."""
    return np.log(np.maximum(rate, FLOOR))


def uniformity_p(quantiles: Array) -> float:
    """The Kolmogorov-Smirnov test against a uniform, with Stephens' correction for few values."""
    size, root = len(quantiles), np.sqrt(len(quantiles))
    distance = np.abs(np.sort(quantiles) - (np.arange(size) + 0.5) / size).max() + 0.5 / size
    return float(kolmogorov(distance * (root + 0.12 + 0.11 / root)))


class Likelihood(ABC):
    """Points are (points, parameters) arrays in the order of `population.parameters`.

    Likelihoods of one model add: `a + b` is that of two independent data sets.
    """

    population: Population
    data: tuple[Record, ...]
    simulated = False

    @abstractmethod
    def log_likelihood(self, points: Array) -> Array:
        """ln L, as (points,)."""

    def __call__(self, point: Array | Sequence[float]) -> float:
        """ln L at one point, as most samplers ask for it."""
        return float(self.log_likelihood(np.array([point], dtype=float))[0])

    def pointwise(self, points: Array) -> Array:
        """Terms that add up to ln L, as (points, terms)."""
        return self.log_likelihood(points)[:, None]

    @abstractmethod
    def checks(self, points: Array, rng: np.random.Generator) -> dict[str, float]:
        """How well these posterior draws predict the data: p-values, and the unexplained share."""

    def __add__(self, other: Likelihood) -> Likelihood:
        return Sum(self, other)


class Sum(Likelihood):
    """ln L = Σ_k ln L_k."""

    def __init__(self, *terms: Likelihood) -> None:
        self.terms, self.population = terms, terms[0].population
        if not all(self.population.same_model(term.population) for term in terms):
            raise UserError(
                "Likelihoods add only if they share a spec, its interiors, and its periods or its "
                "pivot mass. Pass a list of data sets to give them one pivot."
            )
        self.data = tuple(data for term in terms for data in term.data)
        self.simulated = any(term.simulated for term in terms)
        planets = [
            [name_key(name) for name in data.name] if isinstance(data, Sample) else [data.checksum]
            for data in self.data
        ]
        if repeated := [key for key, count in Counter(chain(*planets)).items() if count > 1]:
            raise UserError(f"The data sets are not independent: two hold {repeated[0][:20]}.")

    def log_likelihood(self, points: Array) -> Array:
        return np.sum([term.log_likelihood(points) for term in self.terms], axis=0)

    def pointwise(self, points: Array) -> Array:
        return np.hstack([term.pointwise(points) for term in self.terms])

    def checks(self, points: Array, rng: np.random.Generator) -> dict[str, float]:
        """The worst of the terms', with the p-values corrected for their number."""
        found = [term.checks(points, rng) for term in self.terms]
        values = {key: [part[key] for part in found if key in part] for x in found for key in x}
        return {
            key: min(len(x) * min(x), 1) if key.startswith("p_") else max(x)
            for key, x in values.items()
        }
