"""Where the corrected recipe takes its functions of radius and of period."""

import numpy as np

from smallworlds.data.surveys.survey import SurveySelection
from smallworlds.physics import Array
from smallworlds.population.kernels import SPLINE_VARIANCE
from smallworlds.population.radius_tables import LatticeTables
from smallworlds.quadrature import midpoints, parabola_weights, parabolas, subdivide

RADIUS_STEPS = (0.015, 0.03)
STEP_OVER_ERROR = 1.1
RADIUS_MARGIN = 0.6
ERROR_SIGMAS = 5.5
POINTS_PER_STEP = 5
PARABOLA_TOLERANCE = 0.03  # at the prior's worst corner


def radius_lattice(window_re: Array, errors: Array, refinement: int) -> Array:
    """Even nodes in ln R, as fine as the errors can resolve. The window's edges fall midway."""
    low, high = np.log(window_re)
    widest_step = np.clip(STEP_OVER_ERROR * errors.min(), *RADIUS_STEPS)
    steps = int(np.ceil((high - low) / widest_step)) * refinement
    step = (high - low) / steps
    margin = int(min(ERROR_SIGMAS * errors.max() + 2 * step, RADIUS_MARGIN) / step)
    return low + step * (np.arange(-margin, steps + margin) + 0.5)


def completeness_on(lattice: Array, ln_period: Array, selection: SurveySelection) -> Array:
    """Its mean over each step, so that a sharp edge stays in its place, less the blur of that."""
    offsets = subdivide(np.array([-0.5, 0.5]), POINTS_PER_STEP)[0]
    radii = np.exp(lattice[:, None] + offsets * (lattice[1] - lattice[0]))
    mean = selection.completeness(np.exp(ln_period)[:, None, None], radii).mean(axis=2)
    mean[:, 1:-1] -= offsets.var() / 2 * np.diff(mean, 2)
    return mean


def unblurred(completeness: Array, kernel: Array) -> Array:
    """ηK - v [(ηK)'' - η K''] / 2, along the last axis.

    The lattice blurs radii by a variance v, which adds v f''/2 to any function f of them. The
    kernel K is narrowed to undo its own part of that, and this undoes the rest.
    """
    product = completeness * kernel
    excess = np.diff(product, 2) - completeness[..., 1:-1] * np.diff(kernel, 2)
    product[..., 1:-1] -= SPLINE_VARIANCE / 2 * excess
    return product


def _parabolas_suffice(tables: LatticeTables, nodes: Array) -> bool:
    """Whether they follow the period law at the corners of its prior."""
    parameters = tables.population.parameters
    corners = np.random.default_rng(0).choice([1e-6, 1 - 1e-6], (200, len(parameters)))
    theta, between = tables.population.theta(parameters.from_unit(corners)), midpoints(nodes)
    exact = tables.by_period(between, theta)
    miss = tables.by_period(nodes, theta) @ parabola_weights(between, nodes).T - exact
    return bool(np.all(np.abs(miss) <= PARABOLA_TOLERANCE * exact))


def period_nodes(
    tables: LatticeTables, edges: Array, planets: Array
) -> tuple[Array, slice, Array, Array]:
    """The ln P at which to take the period law, which of them are the cells' centres, and the
    `parabolas` that carry it to the `planets`. A law that may be too sharp is taken at each.
    """
    cells = len(edges) - 1
    for parts in 2, 4:
        nodes = np.linspace(edges[0], edges[-1], parts * cells + 1)
        if _parabolas_suffice(tables, nodes):
            return nodes, slice(parts // 2, None, parts), *parabolas(planets, nodes)
    own = np.tile(cells + np.arange(len(planets))[:, None], 3)
    return np.r_[midpoints(edges), planets], slice(cells), own, np.tile([0, 1, 0], (len(own), 1))
