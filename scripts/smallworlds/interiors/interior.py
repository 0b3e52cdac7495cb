"""What every interior model offers: a radius, and whether the model covers that planet."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

import numpy as np

from smallworlds.physics import Array, density_gcc, rocky_radius_re
from smallworlds.records import Record

EARTH_LIKE_CORE = 0.32
# Over these, a test holds m = r^3.7 to within 6% of the radii that it was fitted to.
POWER_LAW_MASSES_ME = (0.1, 20.0)


class Interior(Record, ABC):
    """R(m, γ, T) in Earth units, for a core, water or envelope mass fraction γ and T_eq in K.

    Arguments broadcast. `fractions` and `teq_k` are the nodes on which the model is tabulated.
    """

    kind: ClassVar[str]
    teq_k: Array

    @property
    @abstractmethod
    def fractions(self) -> Array: ...

    @abstractmethod
    def radius_re(self, mass_me: Array, fraction: Array, teq_k: Array) -> Array: ...

    @abstractmethod
    def valid(self, mass_me: Array, fraction: Array, teq_k: Array) -> Array:
        """False where the radius comes from beyond the model's range and its continuation."""

    def continued(self, mass_me: Array, fraction: Array, teq_k: Array) -> Array:
        """True where the radius rests on a continuation of the published models."""
        return np.zeros(np.broadcast(mass_me, fraction, teq_k).shape, dtype=bool)

    @property
    def mass_limits_me(self) -> Array:
        """The masses outside which it is nowhere valid."""
        return np.array(POWER_LAW_MASSES_ME)

    @property
    def mass_breaks_me(self) -> Array:
        """The masses at which `valid` may change."""
        return np.empty(0)

    def heated_within(self, teq_k: Array) -> Array:
        """Whether the model reaches these temperatures at all."""
        return np.ones(np.shape(teq_k), dtype=bool)

    def mass_range_me(self, fractions: tuple[float, float]) -> tuple[float, float]:
        """The masses to which a population with these fractions keeps."""
        return 0, np.inf

    def for_host(self, m_dwarf: bool) -> Self:
        """The model under an M dwarf's light, or under a Sun-like star's."""
        return self

    @property
    def fraction_range(self) -> tuple[float, float]:
        return float(self.fractions[0]), float(self.fractions[-1])

    @property
    def depends_on_temperature(self) -> bool:
        return len(self.teq_k) > 1

    def reference_density_gcc(self, mass_me: Array) -> Array:
        """ρ0(m), that of Earth-like rock."""
        return density_gcc(mass_me, rocky_radius_re(mass_me))

    def relative_density(self, mass_me: Array, radius_re: Array) -> Array:
        """ρ_ratio = ρ / ρ0(m)."""
        return density_gcc(mass_me, radius_re) / self.reference_density_gcc(mass_me)

    def ratio(self, mass_me: Array, fraction: Array, teq_k: Array) -> Array:
        """The model's ρ_ratio."""
        return self.relative_density(mass_me, self.radius_re(mass_me, fraction, teq_k))

    def ln_radii_at(self, fractions: Array) -> Callable[[Array, Array], tuple[Array, Array]]:
        """ln R(m, T) in single precision, and its validity, with these fractions as a last axis."""

        def radii(mass_me: Array, teq_k: Array) -> tuple[Array, Array]:
            planets = mass_me[..., None], fractions, teq_k[..., None]
            return np.log(self.radius_re(*planets), dtype="f4"), self.valid(*planets)

        return radii

    def arrays(self, prefix: str = "") -> dict[str, Array]:
        return {f"{prefix}kind": np.array(self.kind)} | super().arrays(prefix)

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Any:
        from smallworlds.interiors.interpolator import GridInterior
        from smallworlds.interiors.steam import SteamInterior

        kinds = {model.kind: model for model in (GridInterior, SteamInterior, PowerLawRock)}
        kind: Any = kinds[str(arrays["kind"])]
        return super().from_arrays(arrays) if cls is kind else kind.from_arrays(arrays)


@dataclass
class PowerLawRock(Interior):
    """Earth-like rock alone, m = r^3.7, as the waterfall paper takes it."""

    kind = "power law"

    teq_k: Array = field(default_factory=lambda: np.zeros(1))

    @property
    def fractions(self) -> Array:
        return np.array([EARTH_LIKE_CORE])

    def radius_re(self, mass_me: Array, fraction: Array, teq_k: Array) -> Array:
        return rocky_radius_re(mass_me)

    def valid(self, mass_me: Array, fraction: Array, teq_k: Array) -> Array:
        low, high = POWER_LAW_MASSES_ME
        return np.broadcast_arrays((mass_me >= low) & (mass_me <= high), fraction, teq_k)[0]

    def mass_range_me(self, fractions: tuple[float, float]) -> tuple[float, float]:
        return POWER_LAW_MASSES_ME
