"""One procedure that turns any table of interior models into a relative-density look-up."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.interpolate import RegularGridInterpolator
from scipy.spatial import KDTree

from smallworlds.interiors.interior import Interior
from smallworlds.interpolation import look_up
from smallworlds.physics import Array, radius_from_density_re

TEMPERATURE_BIN_K = 50
MAX_AXIS_NODES = 128
# Breaks ties between equidistant models the same way, whichever others are present.
_TIE_BREAK = np.array([1e-7, 3e-7, 7e-7])


@dataclass
class Models:
    """GridInterior models, one a row. `fraction` is the core, water or envelope mass fraction."""

    mass_me: Array
    fraction: Array
    teq_k: Array
    radius_re: Array

    def __getitem__(self, rows: np.ndarray) -> "Models":
        return Models(*(column[rows] for column in vars(self).values()))


@dataclass
class GridInterior(Interior):
    """ln(density / Earth-like density at the same mass) on a regular grid.

    The axes are log mass, the composition (logarithmic for volatiles) and binned temperature.
    Look-ups outside the grid take its edge, except that volatiles fade to bare rock.
    """

    kind = "grid"

    log_mass: Array
    composition: Array
    teq_k: Array
    ln_ratio: Array
    volatile: bool
    reference_log_mass: Array
    reference_log_density: Array

    @property
    def fractions(self) -> Array:
        return 10**self.composition if self.volatile else self.composition

    def reference_density_gcc(self, mass_me: Array) -> Array:
        """Earth-like rock, continued as a power law beyond the grid's masses."""
        line = RegularGridInterpolator(
            (self.reference_log_mass,),
            self.reference_log_density,
            bounds_error=False,
            fill_value=None,
        )
        return 10 ** line(np.log10(mass_me)[..., None]).reshape(np.shape(mass_me))

    def ratio(self, mass_me: Array, fraction: Array, teq_k: Array, method: str = "linear") -> Array:
        """Relative density; the arguments broadcast, and `method` may be "nearest"."""
        smallest = self.fraction_range[0]
        composition = np.log10(np.maximum(fraction, smallest)) if self.volatile else fraction
        axes = (self.log_mass, self.composition, self.teq_k)
        ln_ratio = look_up(axes, self.ln_ratio, (np.log10(mass_me), composition, teq_k), method)
        return np.exp(ln_ratio * np.minimum(fraction / smallest, 1) if self.volatile else ln_ratio)

    def radius_re(self, mass_me: Array, fraction: Array, teq_k: Array) -> Array:
        density = self.ratio(mass_me, fraction, teq_k) * self.reference_density_gcc(mass_me)
        return radius_from_density_re(mass_me, density)

    def radii_at(self, fractions: Array) -> Callable[[Array, Array], Array]:
        # Interpolating in the fraction once leaves a cheaper look-up for each planet.
        grid = self.ratio(10 ** self.log_mass[:, None, None], fractions, self.teq_k[:, None])
        axes, ln_swelling = (self.log_mass, self.teq_k), -np.log(grid) / 3

        def radii(mass_me: Array, teq_k: Array) -> Array:
            rocky = radius_from_density_re(mass_me, self.reference_density_gcc(mass_me))
            return rocky[..., None] * np.exp(look_up(axes, ln_swelling, (np.log10(mass_me), teq_k)))

        return radii

    def valid(self, mass_me: Array, fraction: Array, teq_k: Array) -> np.ndarray:
        log_mass, slack = np.log10(mass_me), TEMPERATURE_BIN_K / 2
        inside = (log_mass >= self.log_mass[0]) & (log_mass <= self.log_mass[-1])
        inside = inside & (fraction >= self.fractions[0]) & (fraction <= self.fractions[-1])
        if len(self.teq_k) == 1:
            return inside
        return inside & ~(teq_k < self.teq_k[0] - slack) & ~(teq_k > self.teq_k[-1] + slack)


def coordinates(models: Models, volatile: bool) -> tuple[Array, Array, Array]:
    return (
        np.log10(models.mass_me),
        np.log10(models.fraction) if volatile else models.fraction,
        np.round(models.teq_k / TEMPERATURE_BIN_K) * TEMPERATURE_BIN_K,
    )


def _axis(values: Array) -> Array:
    distinct = np.unique(values)
    if len(distinct) <= MAX_AXIS_NODES:
        return distinct
    return np.linspace(distinct[0], distinct[-1], MAX_AXIS_NODES)


def nearest_models(
    axes: tuple[Array, ...], models: tuple[Array, ...], points: tuple[Array, ...], rank: int = 1
) -> Array:
    """The index of the `rank`-th nearest model to each point.

    Distance counts dex in mass and grid steps in the rest. Relative density hardly depends on
    mass, so a hole is filled from the same composition and temperature where possible.
    """

    def scaled(columns: tuple[Array, ...]) -> Array:
        steps = [np.interp(columns[i], axes[i], np.arange(len(axes[i]))) for i in (1, 2)]
        return np.stack([columns[0], *steps], axis=-1)

    return KDTree(scaled(models)).query(scaled(points) + _TIE_BREAK, k=[rank])[1][..., 0]


def build_interior(models: Models, volatile: bool, reference: tuple[Array, Array]) -> GridInterior:
    """`reference` is Earth-like rock: log10 of mass and of density."""
    located = coordinates(models, volatile)
    log_mass, composition, teq_k = axes = tuple(_axis(values) for values in located)
    nearest = nearest_models(axes, located, tuple(np.meshgrid(*axes, indexing="ij")))
    interior = GridInterior(log_mass, composition, teq_k, np.empty(0), volatile, *reference)
    interior.ln_ratio = np.log(interior.relative_density(models.mass_me, models.radius_re))[nearest]
    return interior


def earth_like_reference(rock: Models, core_fraction: float) -> tuple[Array, Array]:
    absolute = build_interior(rock, False, (np.array([0.0, 1.0]), np.zeros(2)))
    density = absolute.ratio(10**absolute.log_mass, np.array(core_fraction), np.array(0.0))
    return absolute.log_mass, np.log10(density)
