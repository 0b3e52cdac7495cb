"""The compiled inner loops of the KDE's likelihood.

They use loops and few of NumPy's functions, each of which Numba would take long to compile.
"""

import numpy as np

from smallworlds.physics import Array
from smallworlds.population.compiled import compiled

# Placing a point on a lattice with a quadratic spline keeps its mean and adds exactly this
# variance, in steps squared. The smoothing kernels are narrowed by as much.
SPLINE_VARIANCE = 0.25
KERNEL_SIGMAS = 5.5


@compiled
def _add(target: Array, at: int, weight: np.float32, source: Array, start: int, count: int) -> None:
    # Offsets in place of slices, and unsigned ones, leave LLVM a bare loop to vectorise.
    into, out_of = np.uint64(at), np.uint64(start)
    for i in range(np.uint64(count)):
        target[into + i] += weight * source[out_of + i]


@compiled
def _shift(target: Array, source: Array, start: float, stride: int) -> None:
    """Sets target[i] to the spline through `source` at start + stride i."""
    node = int(np.floor(start + 0.5))
    offset = start - node
    below, above = 0.5 * (0.5 - offset) ** 2, 0.5 * (0.5 + offset) ** 2
    centre = 1 - below - above
    window = source[node - 1 :]
    for i in range(len(target)):
        j = np.uint64(stride * i)
        one = np.uint64(1)
        target[i] = below * window[j] + centre * window[j + one] + above * window[j + one + one]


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
    """The density Σ_c mixing[k, c] radii[c, l], convolved with a correlated Gaussian.

    `kernel` holds the period variance, the slope of radius on period and the radius variance at
    fixed period; radii are in lattice steps. Shearing by that slope makes the Gaussian
    separable. The result is (points, cell periods, cells), at lattice nodes first + stride j.
    """
    points, channels, lattice = radii.shape
    density = np.zeros((points, len(cell_periods), cells))
    nodes, node_step = len(node_periods), node_periods[1] - node_periods[0]
    whole_vectors = (stride * (cells - 1) + 3 + 15) // 16 * 16
    for p in range(points):
        period_variance, slope, radius_variance = kernel[p, 0], kernel[p, 1], kernel[p, 2]
        if not abs(period_variance) + abs(slope) + abs(radius_variance) < np.inf:
            density[p] = np.nan
            continue
        taps = _blur_taps(radius_variance - 3 * SPLINE_VARIANCE)
        reach = len(taps) // 2
        lean = int(abs(slope) * max(abs(cell_periods[0]), abs(cell_periods[-1]))) + 2
        pad = reach + 2 * lean + 20
        width, sheared_width = lattice + 2 * pad, whole_vectors + 2 * lean
        source, blurred = radii[p].ravel(), np.zeros(channels * width, np.float32)
        for c in range(channels):
            for t in range(len(taps)):
                _add(blurred, c * width + pad - reach + t, taps[t], source, c * lattice, lattice)

        sheared = np.zeros(nodes * sheared_width, np.float32)
        row = np.zeros(width, np.float32)
        for k in range(nodes):
            row[:] = 0
            for c in range(channels):
                if mixing[p, k, c] != 0:
                    _add(row, 0, np.float32(mixing[p, k, c]), blurred, c * width, width)
            start = pad + first - 1 - lean + slope * node_periods[k]
            _shift(sheared[k * sheared_width : (k + 1) * sheared_width], row, start, 1)

        line = np.zeros(whole_vectors, np.float32)
        sigma = np.sqrt(period_variance) / node_step
        decay = np.exp(-1 / sigma**2)
        for i in range(len(cell_periods)):
            start = lean - slope * cell_periods[i]
            node = int(np.floor(start + 0.5))
            centre = (cell_periods[i] - node_periods[0]) / node_step
            lowest = max(int(centre - KERNEL_SIGMAS * sigma), 0)
            # On even nodes each Gaussian weight follows from the last by two products.
            weight = np.exp(-0.5 * ((lowest - centre) / sigma) ** 2)
            weight /= np.sqrt(2 * np.pi * period_variance)
            growth = np.exp((centre - lowest - 0.5) / sigma**2)
            line[:] = 0
            for k in range(lowest, min(int(centre + KERNEL_SIGMAS * sigma) + 2, nodes)):
                _add(line, 0, np.float32(weight), sheared, k * sheared_width + node, whole_vectors)
                weight *= growth
                growth *= decay
            _shift(density[p, i], line, 1 + start - node, stride)
    return density
