"""One procedure that turns any table of interior models into a relative-density look-up."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from smallworlds.interiors.interior import Interior
from smallworlds.interpolation import located, look_up
from smallworlds.physics import Array, radius_from_density_re

TEMPERATURE_BIN_K = 50
MAX_AXIS_NODES = 128
ROCK_CONTINUATION = 3  # times the grid's largest mass; a test holds it to 3% in radius
ROUNDING = 1e-6
# Breaks ties between equidistant models the same way, whichever others are present.
_TIE_BREAK = np.array([1e-7, 3e-7, 7e-7])


@dataclass
class Models:
    """GridInterior models, one a row. `fraction` is the core, water or envelope mass fraction.

    A model that its authors flag as invalid has no radius. `continued` marks those that are ours.
    """

    mass_me: Array
    fraction: Array
    teq_k: Array
    radius_re: Array
    continued: Array = field(default_factory=lambda: np.zeros(1, dtype=bool))

    def __post_init__(self) -> None:
        self.continued = np.broadcast_to(self.continued, self.mass_me.shape)

    def __getitem__(self, rows: np.ndarray) -> Models:
        return Models(*(column[rows] for column in vars(self).values()))


@dataclass
class GridInterior(Interior):
    """ln(density / Earth-like density at the same mass) on a regular grid.

    The axes are log mass, the composition (logarithmic for volatiles) and binned temperature.
    Look-ups outside the grid take its edge, except that volatiles fade to bare rock;
    `valid` tells where that is no result. `holes` marks the nodes without a valid model, and `ours`
    the continued ones. `by_host` holds `ln_ratio` for Sun-like and for M hosts. Each is empty if
    the grid has no such thing.
    """

    kind = "grid"

    log_mass: Array
    composition: Array
    teq_k: Array
    ln_ratio: Array
    volatile: bool
    reference_log_mass: Array
    reference_log_density: Array
    holes: Array = field(default_factory=lambda: np.empty(0, dtype=bool))
    ours: Array = field(default_factory=lambda: np.empty(0, dtype=bool))
    by_host: Array = field(default_factory=lambda: np.empty(0))
    condensed: bool = False

    @property
    def fractions(self) -> Array:
        return 10**self.composition if self.volatile else self.composition

    def reference_density_gcc(self, mass_me: Array) -> Array:
        """Earth-like rock, continued as a power law beyond the grid's masses."""
        below, part = located(self.reference_log_mass, np.log10(mass_me))
        line = self.reference_log_density
        return 10 ** (line[below] + part * np.diff(line)[below])

    def _look_up(
        self, values: Array, mass_me: Array, fraction: Array, teq_k: Array, method: str = "linear"
    ) -> Array:
        if self.volatile:
            fraction = np.log10(np.maximum(fraction, self.fractions[0]))
        axes = (self.log_mass, self.composition, self.teq_k)
        return look_up(axes, values, (np.log10(mass_me), fraction, teq_k), method)

    def ratio(self, mass_me: Array, fraction: Array, teq_k: Array, method: str = "linear") -> Array:
        """Relative density; the arguments broadcast, and `method` may be "nearest"."""
        ln_ratio = self._look_up(self.ln_ratio, mass_me, fraction, teq_k, method)
        fading = np.minimum(fraction / self.fractions[0], 1) if self.volatile else 1
        return np.exp(ln_ratio * fading)

    def radius_re(self, mass_me: Array, fraction: Array, teq_k: Array) -> Array:
        density = self.ratio(mass_me, fraction, teq_k) * self.reference_density_gcc(mass_me)
        return radius_from_density_re(mass_me, density)

    def ln_radii_at(self, fractions: Array) -> Callable[[Array, Array], tuple[Array, Array]]:
        # Interpolating in the fraction once leaves a cheaper look-up for each planet.
        nodes = 10 ** self.log_mass[:, None, None], fractions, self.teq_k[:, None]
        tables = [-np.log(self.ratio(*nodes)) / 3]
        if self.holes.any():
            tables.append(self._look_up(1.0 * self.holes, *nodes))
        axes, table = (self.log_mass, self.teq_k), np.stack(tables, axis=2, dtype=np.float32)

        def radii(mass_me: Array, teq_k: Array) -> tuple[Array, Array]:
            rocky = radius_from_density_re(mass_me, self.reference_density_gcc(mass_me))
            found = look_up(axes, table, (np.log10(mass_me), teq_k))
            valid = self._in_range(mass_me[..., None], fractions, teq_k[..., None])
            if self.holes.any():
                valid &= found[..., 1, :] < ROUNDING
            return np.log(rocky[..., None], dtype="f4") + found[..., 0, :], valid

        return radii

    def _in_range(self, mass_me: Array, fraction: Array, teq_k: Array) -> Array:
        def within(values: Array, low: float, high: float) -> Array:
            return (values >= low * (1 - ROUNDING)) & (values <= high * (1 + ROUNDING))

        inside = within(mass_me, *self.mass_limits_me) & within(fraction, *self.fraction_range)
        return inside & self.heated_within(teq_k)

    @property
    def mass_limits_me(self) -> Array:
        return 10 ** self.log_mass[[0, -1]] * [1, 1 if self.volatile else ROCK_CONTINUATION]

    @property
    def mass_breaks_me(self) -> Array:
        return 10 ** (self.log_mass if self.volatile else self.log_mass[:1])

    def heated_within(self, teq_k: Array) -> Array:
        if not self.depends_on_temperature:
            return super().heated_within(teq_k)
        coldest, hottest = self.teq_k[[0, -1]] + np.array([-1, 1]) * TEMPERATURE_BIN_K / 2
        # Condensed water does not swell with temperature, so its layer serves all colder planets.
        return (teq_k >= (0 if self.condensed else coldest)) & (teq_k <= hottest)

    def _touches(self, nodes: Array, mass_me: Array, fraction: Array, teq_k: Array) -> Array:
        """Whether any of these nodes has a part in the interpolation."""
        if not nodes.any():
            return np.zeros(np.broadcast(mass_me, fraction, teq_k).shape, dtype=bool)
        return self._look_up(1.0 * nodes, mass_me, fraction, teq_k) >= ROUNDING

    def valid(self, mass_me: Array, fraction: Array, teq_k: Array) -> Array:
        planets = mass_me, fraction, teq_k
        return self._in_range(*planets) & ~self._touches(self.holes, *planets)

    def continued(self, mass_me: Array, fraction: Array, teq_k: Array) -> Array:
        heavier = np.log10(mass_me) > self.log_mass[-1] + ROUNDING
        return heavier | self._touches(self.ours, mass_me, fraction, teq_k)

    def mass_range_me(self, fractions: tuple[float, float]) -> tuple[float, float]:
        """From the lightest that is valid at all these fractions and at every temperature.

        A grid with so many holes that this leaves under a factor of three keeps all its masses.
        """
        mass_me = 10**self.log_mass
        tried = np.clip(self.fractions, *fractions)[:, None]
        whole = self.valid(mass_me[:, None, None], tried, self.teq_k).all(axis=(1, 2))
        lightest = mass_me[np.argmax(whole & (mass_me <= mass_me[-1] / 3))]
        return float(lightest), float(mass_me[-1])

    def for_host(self, m_dwarf: bool) -> Self:
        return replace(self, ln_ratio=self.by_host[int(m_dwarf)]) if self.by_host.size else self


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

    from scipy.spatial import KDTree  # only building a grid needs it

    def scaled(columns: tuple[Array, ...]) -> Array:
        steps = [np.interp(columns[i], axes[i], np.arange(len(axes[i]))) for i in (1, 2)]
        return np.stack([columns[0], *steps], axis=-1)

    return KDTree(scaled(models)).query(scaled(points) + _TIE_BREAK, k=[rank])[1][..., 0]


def build_interior(models: Models, volatile: bool, reference: tuple[Array, Array]) -> GridInterior:
    """`reference` is Earth-like rock: log10 of mass and of density."""
    placed = coordinates(models, volatile)
    log_mass, composition, teq_k = axes = tuple(_axis(values) for values in placed)
    nodes = tuple(np.meshgrid(*axes, indexing="ij"))
    nearest, usable = nearest_models(axes, placed, nodes), np.isfinite(models.radius_re)
    interior = GridInterior(log_mass, composition, teq_k, np.empty(0), volatile, *reference)
    interior.holes, interior.ours = ~usable[nearest], models.continued[nearest]
    if not usable.all():  # a hole still needs a number, though no valid look-up gives it weight
        models = models[usable]
        nearest = nearest_models(axes, coordinates(models, volatile), nodes)
    interior.ln_ratio = np.log(interior.relative_density(models.mass_me, models.radius_re))[nearest]
    return interior


def earth_like_reference(rock: Models, core_fraction: float) -> tuple[Array, Array]:
    absolute = build_interior(rock, False, (np.array([0.0, 1.0]), np.zeros(2)))
    density = absolute.ratio(10**absolute.log_mass, np.array(core_fraction), np.array(0.0))
    return absolute.log_mass, np.log10(density)
