"""How a figure prints a number, and what it prints for one that is withheld."""

import re

import numpy as np

from smallworlds.papers.rejection import says_rejected


def fixed(value: float, decimals: int) -> str:
    """With a true minus sign, and none before a zero."""
    return f"{value:z.{decimals}f}".replace("-", "−")


def decimals_for(error: float) -> int:
    """Enough to show two digits of it."""
    return max(0, 1 - int(np.floor(np.log10(error)))) if error > 0 else 2


def with_errors(value: float, low: float, high: float) -> str:
    places = decimals_for(min(low, high) or max(low, high))
    return f"${value:z.{places}f}_{{-{low:.{places}f}}}^{{+{high:.{places}f}}}$"


def why_withheld(note: object) -> str:
    """A summary's note in two words, or the limit that it gives."""
    if says_rejected(note):
        return "model rejected"
    limit = re.search(r"[<>] \S+ at 95%", str(note))
    return limit[0] if limit else "not measured"
