"""Radii of steam worlds from Aguichine et al. 2021, over every mass that the models draw."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from smallworlds.interiors.interior import Interior
from smallworlds.interpolation import look_up
from smallworlds.physics import Array, rocky_radius_re

CORE_FRACTION = 0.325
_LN_MASS = np.linspace(np.log(0.1), np.log(300), 321)


@dataclass
class SteamInterior(Interior):
    """Tables over (water fraction, temperature, ln mass); fraction zero is bare rock."""

    kind = "steam"

    fraction: Array
    teq_k: Array
    ln_mass: Array
    radius: Array
    from_formula: Array

    @property
    def fractions(self) -> Array:
        return self.fraction

    def _look_up(self, values: Array, mass_me: Array, fraction: Array, teq_k: Array) -> Array:
        axes = (self.fraction, self.teq_k, self.ln_mass)
        return look_up(axes, values, (fraction, teq_k, np.log(mass_me)))

    def radius_re(self, mass_me: Array, fraction: Array, teq_k: Array) -> Array:
        return self._look_up(self.radius, mass_me, fraction, teq_k)

    def valid(self, mass_me: Array, fraction: Array, teq_k: Array) -> Array:
        heated = (teq_k >= self.teq_k[0]) & (teq_k <= self.teq_k[-1])
        tabulated = self.extrapolated(mass_me, fraction, teq_k) < 0.5
        return heated & tabulated & (fraction >= self.fraction[1])

    def extrapolated(self, mass_me: Array, fraction: Array, teq_k: Array) -> Array:
        """How much of each radius, from 0 to 1, rests on the fit formula and not the grid."""
        return self._look_up(self.from_formula, mass_me, fraction, teq_k)


def _by_curve(path: Path) -> tuple[list[Array], Array]:
    """The core, water and temperature axes, and the rows sorted onto them."""
    rows = np.loadtxt(path)
    axes = [np.unique(rows[:, i]) for i in range(3)]
    ordered = rows[np.lexsort(rows[:, 2::-1].T)]
    return axes, ordered.reshape(*map(len, axes), -1, rows.shape[1])


def read_aguichine2021(path: Path) -> tuple[Array, Array, Array, Array, Array]:
    """Core, water, temperature and mass axes, and radii that are NaN where flagged invalid."""
    (cores, fractions, temperatures), rows = _by_curve(path)
    # Each run misses its nominal mass by under 1%.
    masses = np.median(rows[..., 4] + rows[..., 5], axis=(0, 1, 2))
    radius = np.where(rows[..., 8] == 0, rows[..., 6] + rows[..., 7], np.nan)
    return cores, fractions, temperatures, masses, radius


def build_steam(grid: Path, fits: Path) -> SteamInterior:
    """The grid where its rows are valid, and its authors' fit formula elsewhere."""
    cores, fractions, temperatures, masses, tabulated = read_aguichine2021(grid)
    a, b, d, c = np.moveaxis(_by_curve(fits)[1][..., 3:7], -1, 0)
    log_mass = _LN_MASS / np.log(10)
    radius = 10 ** (a * log_mass + np.exp(-d * (log_mass + c)) + b)
    from_formula = np.ones_like(radius)
    for curve in np.ndindex(tabulated.shape[:3]):
        valid = np.isfinite(tabulated[curve])
        ln_mass = np.log(masses[valid])
        inside = (ln_mass[0] <= _LN_MASS) & (ln_mass[-1] >= _LN_MASS)
        ln_radius = np.interp(_LN_MASS[inside], ln_mass, np.log(tabulated[curve][valid]))
        radius[curve][inside] = np.exp(ln_radius)
        from_formula[curve][inside] = 0
    radius, from_formula = (
        look_up((cores,), table, (np.array([CORE_FRACTION]),))[0]
        for table in (radius, from_formula)
    )
    rock = np.broadcast_to(rocky_radius_re(np.exp(_LN_MASS)), radius[:1].shape)
    return SteamInterior(
        np.r_[0, fractions],
        temperatures,
        _LN_MASS,
        np.concatenate([rock, radius]),
        np.concatenate([from_formula[:1], from_formula]),
    )
