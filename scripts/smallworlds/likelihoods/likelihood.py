"""A likelihood is a population, an observation of it, and the selection of that observation."""

from abc import ABC, abstractmethod

import numpy as np

from smallworlds.errors import UserError
from smallworlds.physics import Array
from smallworlds.population.population import Population
from smallworlds.records import Record

FLOOR = 1e-30


def floored_log(rate: Array) -> Array:
    """A planet where the model has none makes ln L very low, but finite."""
    return np.log(np.maximum(rate, FLOOR))


class Likelihood(ABC):
    """Points are (points, parameters) arrays in the order of `population.parameters`.

    Likelihoods of one population add: `a + b` is that of two independent data sets.
    """

    population: Population
    data: tuple[Record, ...]

    @abstractmethod
    def log_likelihood(self, points: Array) -> Array:
        """ln L, as (points,)."""

    def pointwise(self, points: Array) -> Array:
        """Terms that add up to ln L, as (points, terms)."""
        return self.log_likelihood(points)[:, None]

    def __add__(self, other: "Likelihood") -> "Likelihood":
        return Sum(self, other)


class Sum(Likelihood):
    """ln L = Σ_k ln L_k."""

    def __init__(self, *terms: Likelihood) -> None:
        self.terms, self.population = terms, terms[0].population
        if any(term.population is not self.population for term in terms):
            raise UserError("Likelihoods add only if they share one population.")
        self.data = tuple(data for term in terms for data in term.data)

    def log_likelihood(self, points: Array) -> Array:
        return np.sum([term.log_likelihood(points) for term in self.terms], axis=0)

    def pointwise(self, points: Array) -> Array:
        return np.hstack([term.pointwise(points) for term in self.terms])
