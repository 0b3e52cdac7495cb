"""A mixture of compositions: its parameters, priors and simulated planets."""

from typing import Any

import numpy as np
from scipy.special import ndtr, ndtri

from smallworlds.interiors.interpolator import Interior
from smallworlds.likelihoods.sample import Sample
from smallworlds.physics import Array
from smallworlds.population.density_laws import LAWS, symbol
from smallworlds.quadrature import cell_weights, draw_from_cells

DRAWING_CELLS = 1000


def draw_masses(sample: Sample, count: int, rng: np.random.Generator) -> Array:
    """From an even mixture of each planet's Gaussian, cut off at zero."""
    planet = rng.integers(len(sample.ratio), size=count)
    centre, width = sample.mass_me[planet], sample.mass_err_me[planet]
    return centre - width * ndtri((1 - rng.random(count)) * ndtr(centre / width))


class Mixture:
    """Parameters are each composition's own, then the weights of all but the last."""

    def __init__(self, model: dict[str, Any], interiors: dict[str, Interior]) -> None:
        self.model = model
        self.names = list(model["compositions"])
        self.interiors = [interiors[name] for name in self.names]
        self.laws = [LAWS[model["law"]](name, model, interiors[name]) for name in self.names]
        self.priors: dict[str, list[float]] = {}
        self.columns = []
        for name, law in zip(self.names, self.laws, strict=True):
            own = law.priors | ({f"slope_{symbol(name)}": model["slope"]} if model["slope"] else {})
            self.columns.append(slice(len(self.priors), len(self.priors) + len(own)))
            self.priors |= own
        self.first_weight = len(self.priors)
        self.priors |= {f"w_{symbol(name)}": [0, 1] for name in self.names[:-1]}
        self.low, self.high = np.array(list(self.priors.values()), dtype=float).T

    def prior_transform(self, cube: Array) -> Array:
        """Uniform priors, and flat Dirichlet weights by breaking a stick."""
        points = self.low + (self.high - self.low) * cube
        left = np.ones(len(cube))
        for column in range(self.first_weight, len(self.low)):
            points[:, column] = left * (1 - cube[:, column] ** (1 / (len(self.low) - column)))
            left = left - points[:, column]
        return points

    def shares(self, points: Array) -> Array:
        free = points[:, self.first_weight :]
        return np.hstack([free, np.maximum(1 - free.sum(axis=1, keepdims=True), 0)])

    def cell_weights(self, points: Array) -> Array:
        """The probability of every composition cell of every component, side by side."""
        if len(self.laws) == 1:
            return self.laws[0].weights(points)
        parts = zip(self.laws, self.columns, self.shares(points).T, strict=True)
        return np.hstack(
            [law.weights(points[:, own]) * share[:, None] for law, own, share in parts]
        )

    def derived(self, points: Array) -> dict[str, Array]:
        """Every quantity that is reported, with mean fractions in per cent."""
        found = {}
        for name, values in zip(self.priors, points.T, strict=True):
            if name.startswith("log_"):
                found[name[4:]] = 10**values * (100 if name.startswith("log_mu") else 1)
            else:
                found[name] = values
        if len(self.names) > 1:
            found[f"w_{symbol(self.names[-1])}"] = self.shares(points)[:, -1]
        return found

    def draw(self, point: Array, sample: Sample, count: int, rng: np.random.Generator) -> Array:
        """Measured relative densities, with masses, temperatures and errors like the sample's."""
        mass, teq = draw_masses(sample, count, rng), rng.choice(sample.known_teq_k, count)
        kind = rng.choice(len(self.laws), count, p=self.shares(point[None])[0])
        ratio = np.empty(count)
        for index, (law, interior) in enumerate(zip(self.laws, self.interiors, strict=True)):
            rows = np.flatnonzero(kind == index)
            edges = np.linspace(law.edges[0], law.edges[-1], DRAWING_CELLS + 1)
            weights = cell_weights(law.cdf(edges, point[None, self.columns[index]]))[0]
            fraction = law.fraction(draw_from_cells(edges, weights, len(rows), rng))
            ratio[rows] = interior.ratio(mass[rows], fraction, teq[rows])
        return ratio + rng.choice(sample.ratio_err, count) * rng.standard_normal(count)
