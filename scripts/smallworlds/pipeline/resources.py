"""What a job asks a cluster's scheduler for."""

from collections.abc import Callable

# The slowest job of each kind on the real data: seconds and MB, from results/logs/benchmarks.
MEASURED = {
    "period_radius_fit": (100, 480),
    "density_fit": (25, 260),
    "summary": (47, 690),
    "recovery": (300, 1100),  # a rare chain that never converges needs the retries
}


def memory_mb(kind: str) -> Callable[[object, int], int]:
    """Twice the measured peak, and twice as much again on each retry."""
    return lambda wildcards, attempt: MEASURED[kind][1] * 2**attempt


def minutes(kind: str) -> Callable[[object, int], int]:
    """Four times the measured time and a slow start, and four times that on each retry."""
    return lambda wildcards, attempt: (MEASURED[kind][0] // 60 + 2) * 4**attempt
