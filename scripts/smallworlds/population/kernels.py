"""The compiled inner loops of the KDE's likelihood.

They use loops and few of NumPy's functions, each of which Numba would take long to compile.
"""

import numpy as np

from smallworlds.physics import Array
from smallworlds.population.compiled import compiled
from smallworlds.population.weighted_sum import LANES, set_sum

# Placing a point on a lattice with a quadratic spline keeps its mean and adds exactly this
# variance, in steps squared. The smoothing kernels are narrowed by as much.
SPLINE_VARIANCE = 0.25
KERNEL_SIGMAS = 5.5


@compiled
def _spline(position: float, taps: Array) -> int:
    """Sets the three weights of a quadratic spline, and gives the first of their nodes."""
    node = int(np.floor(position + 0.5))
    offset = position - node
    taps[0], taps[1], taps[2] = (
        0.5 * (0.5 - offset) ** 2,
        0.75 - offset**2,
        0.5 * (0.5 + offset) ** 2,
    )
    return node - 1


@compiled
def _whole(count: int) -> int:
    return (count + LANES - 1) // LANES * LANES


@compiled
def _blur_taps(variance: float) -> Array:
    narrow = variance < 0.4  # too narrow to sample: three taps with the right variance
    reach = 1 if narrow else int(KERNEL_SIGMAS * np.sqrt(variance)) + 1
    taps, total = np.zeros(2 * reach + 1, np.float32), 0.0
    for t in range(len(taps)):
        if narrow:
            taps[t] = 1 - max(variance, 0.0) if t == 1 else max(variance, 0.0) / 2
        else:
            taps[t] = np.exp(-0.5 * (t - reach) ** 2 / variance)
        total += taps[t]
    for t in range(len(taps)):
        taps[t] /= total
    return taps


@compiled
def kde_expectation(
    radii: Array,
    mixing: Array,
    node_periods: Array,
    cell_periods: Array,
    kernel: Array,
    first: int,
    stride: int,
    cells: int,
) -> Array:
    """The density Σ_c mixing[p, k, c] radii[c, l, p], convolved with a correlated Gaussian.

    `kernel` holds the period variance, the slope of radius on period and the radius variance at
    fixed period; radii are in lattice steps. Shearing by that slope makes the Gaussian
    separable. The result is (points, cell periods, cells), at lattice nodes first + stride j.
    """
    channels, lattice, points = radii.shape
    density = np.empty((points, len(cell_periods), cells), np.float32)
    nodes, node_step = len(node_periods), node_periods[1] - node_periods[0]
    farthest = max(-cell_periods[0], cell_periods[-1], -node_periods[0], node_periods[-1])
    span = _whole(stride * (cells - 1) + 1)
    weights, used = np.empty(channels + nodes, np.float32), np.empty(channels, np.int32)
    line, shifted = np.empty(span + LANES, np.float32), np.empty(span, np.float32)
    spline = np.empty(3, np.float32)
    for p in range(points):
        period_variance, slope, radius_variance = kernel[p, 0], kernel[p, 1], kernel[p, 2]
        if not abs(period_variance) + abs(slope) + abs(radius_variance) < np.inf:
            density[p] = np.nan
            continue
        taps = _blur_taps(radius_variance - 3 * SPLINE_VARIANCE)
        reach, order = len(taps) // 2, np.empty(len(taps) + nodes, np.int32)
        for k in range(len(order)):
            order[k] = k
        lean = int(abs(slope) * farthest) + 2
        sheared_width = _whole(len(line) + 2 * lean)
        # A blurred row starts `pad` nodes before the first cell's, and holds all that is read.
        pad, width = 2 * lean + 2, _whole(sheared_width + LANES + 2 * lean + 4)

        blurred = np.empty(channels * width, np.float32)
        source = np.zeros(width + 2 * reach, np.float32)
        offset = pad + reach - first
        for c in range(channels):
            for node in range(max(-offset, 0), min(lattice, len(source) - offset)):
                source[offset + node] = radii[c, node, p]
            set_sum(blurred, c * width, width, source, 0, 1, order, taps, 0, len(taps))

        sheared = np.empty(nodes * sheared_width, np.float32)
        row = np.empty(sheared_width + LANES, np.float32)
        for k in range(nodes):
            count = 0
            for c in range(channels):
                if mixing[p, k, c] != 0:
                    used[count], weights[count] = c, mixing[p, k, c]
                    count += 1
            start = _spline(pad - 1 - lean + slope * node_periods[k], spline)
            set_sum(row, 0, len(row), blurred, start, width, used, weights, 0, count)
            set_sum(sheared, k * sheared_width, sheared_width, row, 0, 1, order, spline, 0, 3)

        sigma = np.sqrt(period_variance) / node_step
        decay = np.exp(-1 / sigma**2)
        for i in range(len(cell_periods)):
            centre = (cell_periods[i] - node_periods[0]) / node_step
            low = max(int(centre - KERNEL_SIGMAS * sigma), 0)
            high = min(int(centre + KERNEL_SIGMAS * sigma) + 2, nodes)
            # On even nodes each Gaussian weight follows from the last by two products.
            weight = np.exp(-0.5 * ((low - centre) / sigma) ** 2)
            weight /= np.sqrt(2 * np.pi * period_variance)
            growth = np.exp((centre - low - 0.5) / sigma**2)
            for k in range(low, high):
                weights[k] = weight
                weight *= growth
                growth *= decay
            start = _spline(1 + lean - slope * cell_periods[i], spline)
            set_sum(line, 0, len(line), sheared, start, sheared_width, order, weights, low, high)
            set_sum(shifted, 0, span, line, 0, 1, order, spline, 0, 3)
            for j in range(cells):
                density[p, i, j] = shifted[np.uint64(stride * j)]
    return density
