"""Finds a posterior's separate modes, by climbing from many starts at once.

Tempering follows the broad mode that holds most of the mass early on, and can pass by a narrow one
that holds most of it in the end. A climb takes no account of width.
"""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np

from smallworlds.physics import Array

LnPosterior = Callable[[Array], Array]

# The steps of each stage, and the share of the climbers that goes on after it.
STAGES = ((12, 0.5), (12, 0.5), (16, 1))
FIRST_STRIDE, LONGEST_STRIDE = 0.2, 0.5
MOST_MODES = 6
NEGLIGIBLE_LN_MASS = -10


class _Mode(NamedTuple):
    z: Array
    precision: Array
    ln_mass: float  # Laplace's approximation
    party: int  # that found it

    def holds(self, z: Array) -> bool:
        return bool((z - self.z) @ self.precision @ (z - self.z) < 3 * len(z))


def _at(ln_posterior: LnPosterior, z: Array) -> Array:
    return ln_posterior(z.reshape(-1, z.shape[-1])).reshape(z.shape[:-1])


def _climb(ln_posterior: LnPosterior, z: Array) -> Array:
    """Rprop (Riedmiller & Braun 1993): each coordinate's stride grows until it overshoots.

    Gives the highest ends first.
    """
    axes, stride, last = np.eye(z.shape[1]), np.full(z.shape, FIRST_STRIDE), np.zeros(z.shape)
    for steps, share in STAGES:
        for _ in range(steps):
            ahead, behind = _at(
                ln_posterior, z[:, None] + np.multiply.outer([1, -1], stride[..., None] * axes)
            )
            uphill = np.sign(ahead - behind)
            turned = uphill * last < 0
            stride = np.minimum(
                stride * np.where(turned, 0.5, 1 + 0.2 * (last != 0)), LONGEST_STRIDE
            )
            last = np.where(turned, 0, uphill)
            z = z + last * stride
        best = np.argsort(-ln_posterior(z))[: int(share * len(z))]
        z, stride, last = z[best], stride[best], last[best]
    return z


def _precision(ln_posterior: LnPosterior, z: Array) -> Array:
    """Minus the Hessian, over about one σ, and nowhere less than the prior's."""
    steps, peak = np.eye(len(z)), ln_posterior(z[None])
    for _ in range(6):
        fall = peak - _at(ln_posterior, z + np.array([steps, -steps])).mean(axis=0)
        steps *= np.clip(0.5 / np.maximum(fall, 1e-9), 1 / 16, 4)[:, None] ** 0.5
        steps = np.minimum(steps, 1)
    corners = (
        a * b * _at(ln_posterior, z + (a * steps[:, None] + b * steps) / 2)
        for a, b in product((1, -1), repeat=2)
    )
    values, directions = np.linalg.eigh(-sum(corners) / np.outer(*[steps.diagonal()] * 2))
    return directions * np.maximum(np.abs(values), 1) @ directions.T


def find_modes(ln_posterior: LnPosterior, starts: Array) -> list[tuple[Array, Array]]:
    """The place and the covariance of each that may matter, for a finite posterior in probit space.

    `starts` are (parties, climbers, parameters). Where there is more than one mode there may be
    others, so parties go on until one adds none that matters.
    """
    found: list[_Mode] = []
    for number, party in enumerate(starts):
        for z in _climb(ln_posterior, party):
            if not any(mode.holds(z) for mode in found):
                precision = _precision(ln_posterior, z)
                ln_mass = ln_posterior(z[None])[0] - np.linalg.slogdet(precision)[1] / 2
                found.append(_Mode(z, precision, ln_mass, number))
        found.sort(key=lambda mode: -mode.ln_mass)
        weighty = [mode for mode in found if mode.ln_mass > found[0].ln_mass + NEGLIGIBLE_LN_MASS]
        if len(weighty) == 1 or all(mode.party < number for mode in weighty):
            break
    return [(mode.z, np.linalg.inv(mode.precision)) for mode in weighty[:MOST_MODES]]
