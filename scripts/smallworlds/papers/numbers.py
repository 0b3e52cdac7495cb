"""How figures and tables print a number, and what a figure prints for one that is withheld."""

import re

from smallworlds.papers.rejection import says_rejected


def fixed(value: float, decimals: int) -> str:
    """With a true minus sign, and none before a zero."""
    return f"{value:z.{decimals}f}".replace("-", "−")


def decimals_for(error: float) -> int:
    """Enough to show two digits of it."""
    return max(1 - int(f"{error:.1e}".partition("e")[2]), 0) if error > 0 else 2


def with_errors(value: float, low: float, high: float) -> str:
    """In LaTeX, rounded to the second digit of the smaller error."""
    digits = decimals_for(min(low, high) or max(low, high))
    below, above = (f"{error:.{digits}f}" if error else "0" for error in (low, high))
    errors = rf"\pm {above}" if below == above else f"_{{-{below}}}^{{+{above}}}"
    return f"${value:z.{digits}f}{errors}$"


def why_withheld(note: object) -> str:
    """A summary's note in two words, or the limit that it gives."""
    if says_rejected(note):
        return "model rejected"
    limit = re.search(r"[<>] \S+ at 95%", str(note))
    return limit[0] if limit else "not measured"
