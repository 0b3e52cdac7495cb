"""How one composition's core, water or envelope fraction is distributed."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from smallworlds.errors import UserError
from smallworlds.interiors.interpolator import Interior
from smallworlds.physics import Array
from smallworlds.quadrature import cell_weights, normal_cdf


class Law(ABC):
    """A distribution over `edges`, even cells in the log10 of a distance from `origin`.

    `priors` are uniform. Parameters come as (points, len(priors)).
    """

    priors: dict[str, list[float]]
    edges: Array
    origin = 0.0

    def fraction(self, coordinate: Array) -> Array:
        return self.origin + 10**coordinate

    @abstractmethod
    def cdf(self, edges: Array, parameters: Array) -> Array:
        """Not normalised."""

    def weights(self, parameters: Array) -> Array:
        return cell_weights(self.cdf(self.edges, parameters))


def _range(name: str, settings: dict[str, Any], interior: Interior) -> tuple[float, float]:
    """The configured range, as far as the grid covers it."""
    low = max(settings["fraction"][0], interior.fraction_range[0])
    high = min(settings["fraction"][1], interior.fraction_range[1])
    if low >= high:
        raise UserError(f"The {name} grid covers none of the fractions {settings['fraction']}.")
    return low, high


def symbol(composition: str) -> str:
    """The papers' subscripts: R, W and G."""
    return composition[0].upper() if composition in ("rock", "water", "gas") else composition


class LogNormal(Law):
    """A truncated normal in log10 of the fraction."""

    def __init__(self, name: str, model: dict[str, Any], interior: Interior) -> None:
        settings = model["compositions"][name]
        low, high = np.log10(_range(name, settings, interior)).tolist()
        self.priors = {
            f"log_mu_{symbol(name)}": [low, high],
            f"sigma_{symbol(name)}": settings["sigma_dex"],
        }
        # Cells two of the narrowest σ wide still give the mean to under 1% of a cell.
        cells = int(np.clip((high - low) / (2 * settings["sigma_dex"][0]), 64, 400))
        self.edges = np.linspace(low, high, cells * model["refinement"] + 1)

    def cdf(self, edges: Array, parameters: Array) -> Array:
        return normal_cdf(edges, parameters[..., :1], parameters[..., 1:2])


class PowerLaw(Law):
    """p(d) ∝ d^-α, with d the excess over Earth's core fraction, or the volatile fraction."""

    def __init__(self, name: str, model: dict[str, Any], interior: Interior) -> None:
        settings = model["compositions"][name]
        low, high = _range(name, settings, interior)
        if "boundary" in settings:
            self.origin = settings["boundary"]
            low, high = settings["min_distance"], high - self.origin
        self.priors = {f"log_alpha_{symbol(name)}": model["log_alpha"]}
        self.edges = np.linspace(np.log10(low), np.log10(high), 96 * model["refinement"] + 1)

    def cdf(self, edges: Array, parameters: Array) -> Array:
        slope = np.log(10) * (1 - 10**parameters)
        slope[slope == 0] = 1e-12  # α = 1 is the log-uniform limit
        return np.expm1(slope * (edges - edges[0])) / slope


LAWS: dict[str, type[LogNormal | PowerLaw]] = {"lognormal": LogNormal, "power": PowerLaw}
