"""Whether a fit, and each of its quantities, measured anything."""

from collections.abc import Mapping

import numpy as np

from smallworlds.physics import Array
from smallworlds.population.priors import Prior

REJECTION_LEVEL = 0.01
MAX_UNEXPLAINED_SHARE = 1 / 3
MAX_WIDTH_OVER_PRIOR = 0.8
MAX_EDGE_OVER_PEAK = 0.5
_CHECKED = {"p_period": "periods", "p_radius": "radii", "p_density": "densities"}


def rejection(diagnostics: Mapping[str, float]) -> str:
    """Why a fit's own checks reject its model. Empty if they do not."""
    reasons = [
        f"it does not predict the {what} (p {f'= {p:.1g}' if p >= 0.001 else '< 0.001'})"
        for key, what in _CHECKED.items()
        if (p := diagnostics.get(key, 1)) < REJECTION_LEVEL
    ]
    if (share := diagnostics.get("unexplained_share", 0)) > MAX_UNEXPLAINED_SHARE:
        reasons.append(f"none of its compositions explains {share:.0%} of the planets")
    return f"The model is rejected: {', and '.join(reasons)}" if reasons else ""


def unmeasured(prior: Prior, draws: Array, reported: Array) -> tuple[str, str]:
    """Why the prior, and not the data, would set a parameter's value. Empty if the data do.

    With it comes the 95% limit that the data do give, if they give one.

    A posterior is its prior if it keeps its centre and 80% of its width. It sits on a limit if an
    outermost twentieth of the prior holds half as many draws as the fullest one. `reported`
    are the same draws in the unit of the tables.
    """
    position = np.clip(prior.position(draws), 0, 1)
    counts = np.histogram(position, 20, (0, 1))[0]
    lower, upper = counts[[0, -1]] > MAX_EDGE_OVER_PEAK * counts.max()
    level = prior.cdf(draws)
    as_wide = level.std() * np.sqrt(12) > MAX_WIDTH_OVER_PRIOR and abs(level.mean() - 0.5) < 0.15
    if as_wide or (lower and upper):
        return "The data do not measure it: the posterior is the prior", ""
    if lower or upper:
        limit = f"{'<' if lower else '>'} {np.quantile(reported, 0.95 if lower else 0.05):.2g}"
        return (
            f"It sits on its prior's {'lower' if lower else 'upper'} limit: {limit} at 95%",
            limit,
        )
    return "", ""
