"""Priors, and the named parameters that have them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf, isfinite
from numbers import Real
from typing import Any

import numpy as np
from scipy.special import ndtr, ndtri

from smallworlds.errors import UserError
from smallworlds.physics import Array
from smallworlds.spec import require, require_known

Theta = dict[str, Array]


class Prior(ABC):
    """A distribution between `low` and `high`, in its parameter's unit."""

    low: float
    high: float

    def __post_init__(self) -> None:
        limits = [self.low, self.high]
        require(self.low < self.high, f"{limits}: the lower limit must be below the upper")

    @abstractmethod
    def quantile(self, level: Array) -> Array: ...

    @abstractmethod
    def cdf(self, value: Array) -> Array: ...

    def position(self, value: Array) -> Array:
        """From 0 at the lower limit to 1 at the upper, on the prior's natural scale."""
        return self.cdf(value)

    @abstractmethod
    def ln_density(self, value: Array) -> Array:
        """Up to a constant."""

    @abstractmethod
    def plain(self) -> list[float] | dict[str, list[float]]:
        """As a config file writes it."""

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> Any:
        from pydantic_core import core_schema

        written = core_schema.plain_serializer_function_ser_schema(lambda prior: prior.plain())
        return core_schema.no_info_plain_validator_function(as_prior, serialization=written)

    @classmethod
    def __get_pydantic_json_schema__(cls, *_: object) -> Any:
        forms = "[low, high], {log_uniform: [low, high]} or {normal: [mean, sigma]}"
        return {"type": ["array", "object"], "$comment": forms}


@dataclass(frozen=True)
class Uniform(Prior):
    """p(x) = 1 / (high - low)."""

    low: float
    high: float

    def quantile(self, level: Array) -> Array:
        return self.low + (self.high - self.low) * level

    def cdf(self, value: Array) -> Array:
        return (value - self.low) / (self.high - self.low)

    def ln_density(self, value: Array) -> Array:
        return np.zeros_like(value)

    def plain(self) -> list[float]:
        return [self.low, self.high]


@dataclass(frozen=True)
class LogUniform(Prior):
    """p(x) = 1 / (x ln(high / low))."""

    low: float
    high: float

    def __post_init__(self) -> None:
        super().__post_init__()
        require(self.low > 0, "a log-uniform prior must start above zero")

    def quantile(self, level: Array) -> Array:
        return self.low * (self.high / self.low) ** level

    def cdf(self, value: Array) -> Array:
        return np.log(value / self.low) / np.log(self.high / self.low)

    def ln_density(self, value: Array) -> Array:
        return -np.log(value)

    def plain(self) -> dict[str, list[float]]:
        return {"log_uniform": [self.low, self.high]}


@dataclass(frozen=True)
class LogOfUniform(Prior):
    """For x = log10 y with y uniform: p(x) ∝ 10^x."""

    low: float
    high: float

    def quantile(self, level: Array) -> Array:
        return np.log10(10**self.low + (10**self.high - 10**self.low) * level)

    def cdf(self, value: Array) -> Array:
        return (10**value - 10**self.low) / (10**self.high - 10**self.low)

    def ln_density(self, value: Array) -> Array:
        return np.log(10) * value

    def plain(self) -> dict[str, list[float]]:
        return {"log_of_uniform": [self.low, self.high]}


@dataclass(frozen=True)
class Normal(Prior):
    """p(x) ∝ exp(-(x - mean)² / 2σ²), cut off at `low`, `high` and where x has no meaning."""

    mean: float
    sigma: float
    low: float = -inf
    high: float = inf

    def __post_init__(self) -> None:
        super().__post_init__()
        require(self.sigma > 0, "a normal prior needs a sigma above zero")
        require(
            self.low <= self.mean <= self.high,
            f"the mean {self.mean:g} lies outside {self.low:g} to {self.high:g}",
        )

    def _ends(self) -> Array:
        return ndtr((np.array([self.low, self.high]) - self.mean) / self.sigma)

    def quantile(self, level: Array) -> Array:
        below, above = self._ends()
        inside = np.clip(below + (above - below) * level, 1e-15, 1 - 1e-15)
        return np.clip(self.mean + self.sigma * ndtri(inside), self.low, self.high)

    def cdf(self, value: Array) -> Array:
        below, above = self._ends()
        return (ndtr((value - self.mean) / self.sigma) - below) / (above - below)

    def ln_density(self, value: Array) -> Array:
        return -0.5 * ((value - self.mean) / self.sigma) ** 2

    def plain(self) -> dict[str, list[float]]:
        # JSON has no infinity.
        limits = [max(self.low, -1e300), min(self.high, 1e300)]
        cut_off = isfinite(self.low) or isfinite(self.high)
        return {"normal": [self.mean, self.sigma, *limits * cut_off]}


@dataclass(frozen=True)
class Share(Prior):
    """One of `among` weights that sum to one under a flat Dirichlet: p(w) ∝ (1 - w)^(among - 2)."""

    among: int
    low = 0.0
    high = 1.0

    def quantile(self, level: Array) -> Array:
        return 1 - (1 - level) ** (1 / (self.among - 1))

    def cdf(self, value: Array) -> Array:
        return 1 - (1 - value) ** (self.among - 1)

    def position(self, value: Array) -> Array:
        return value

    def ln_density(self, value: Array) -> Array:
        return np.zeros_like(value)  # jointly, the weights are flat

    def plain(self) -> list[float]:
        return [0, 1]


def as_prior(written: Any) -> Prior:
    """From `[low, high]`, `{log_uniform: [low, high]}` or `{normal: [mean, sigma]}`."""
    plain = written.plain() if isinstance(written, Prior) else written
    named = plain if isinstance(plain, Mapping) else {"uniform": plain}
    kinds: dict[tuple[str, int], Any] = {("uniform", 2): Uniform, ("log_uniform", 2): LogUniform}
    kinds |= {("normal", 2): Normal, ("normal", 4): Normal, ("log_of_uniform", 2): LogOfUniform}
    for name, numbers in named.items() if len(named) == 1 else ():
        listed = isinstance(numbers, list | tuple | np.ndarray) and (name, len(numbers)) in kinds
        if listed and all(isinstance(x, Real) and isfinite(x) for x in numbers):
            return kinds[name, len(numbers)](*map(float, numbers))
    raise UserError(
        f"{written!r} is no prior. Write [low, high], {{log_uniform: [low, high]}} or "
        "{normal: [mean, sigma]}"
    )


def restricted(prior: Prior, name: str, low: float, high: float) -> Prior:
    """A normal is cut off where the parameter has no meaning; other priors must stay inside."""
    if isinstance(prior, Normal):
        if low <= prior.mean <= high:
            return replace(prior, low=max(prior.low, low), high=min(prior.high, high))
    elif low <= prior.low and prior.high <= high:
        return prior
    raise UserError(f"priors.{name}: {prior.plain()} must lie within {low:.7g} to {high:.7g}")


@dataclass(frozen=True)
class Parameter:
    name: str
    unit: str
    prior: Prior


class Parameters:
    """The free parameters of a model, in the order of the columns of a (points, ...) array.

    Those with a `Share` prior are the weights of one mixture, all but its last. If a pair
    is `ordered`, the model is impossible unless the first is below the second.
    """

    def __init__(self, members: Sequence[Parameter], ordered: Sequence[str] = ()) -> None:
        self.members, self.ordered = tuple(members), tuple(ordered)
        self.names = [member.name for member in members]
        for name in self.names:
            require(self.names.count(name) == 1, f"two parameters are named {name}")

    def __len__(self) -> int:
        return len(self.members)

    def __iter__(self) -> Iterator[Parameter]:
        return iter(self.members)

    def __getitem__(self, name: str) -> Parameter:
        require_known([name], self.names, "free parameter")
        return self.members[self.names.index(name)]

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.members))

    def from_unit(self, cube: Array) -> Array:
        """Turns uniform points of the unit cube into draws from the prior."""
        cube = np.asarray(cube, dtype=float)
        if cube.ndim == 1:
            return self.from_unit(cube[None])[0]
        points, left, taken = np.empty_like(cube), np.ones(len(cube)), 0
        for column, member in enumerate(self.members):
            prior = member.prior
            if isinstance(prior, Share):  # breaks a stick: each weight is a part of what is left
                points[:, column] = left * (1 - cube[:, column] ** (1 / (prior.among - 1 - taken)))
                left, taken = left - points[:, column], taken + 1
            else:
                points[:, column] = prior.quantile(cube[:, column])
        return points

    def from_unit_in_order(self, cube: Array) -> tuple[Array, Array]:
        """As `from_unit`, but with a < b for the `ordered` pair, and with each point's ln weight.

        a = F⁻¹(u F(b)) for a's prior F, so the weight is F(b). Only a b below all of a's
        prior is still impossible.
        """
        points = self.from_unit(cube)
        if not self.ordered:
            return points, np.zeros(len(points))
        a, b = map(self.names.index, self.ordered)
        prior = self.members[a].prior
        below = prior.cdf(points[:, b].clip(prior.low, prior.high))
        points[:, a] = prior.quantile(cube[:, a] * below)
        with np.errstate(divide="ignore"):
            return points, np.log(below)

    def ln_density(self, points: Array) -> Array:
        """The prior's, up to a constant."""
        terms = [member.prior.ln_density(x) for member, x in zip(self, points.T, strict=True)]
        return np.sum(terms, axis=0)

    def theta(self, points: Array) -> Theta:
        """Each parameter by name, as a column (points, 1)."""
        return dict(zip(self.names, points.T[..., None], strict=True))


def in_single(theta: Theta) -> Theta:
    """In single precision, in which exponentials are several times as fast."""
    return {name: values.astype(np.float32) for name, values in theta.items()}
