"""Whether a fit, and each of its quantities, measured anything."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from smallworlds.physics import Array
from smallworlds.population.priors import Prior

REJECTION_LEVEL = 0.01
MAX_UNEXPLAINED_SHARE = 1 / 3
MAX_REJECTED_SHARE = 0.5
MAX_WIDTH_OVER_PRIOR = 0.8
MAX_EDGE_OVER_PEAK = 0.5
IS_THE_PRIOR = "The data do not measure it: the posterior is the prior"
NO_WEIGHT = "The data measure none of its weights"
REJECTED = "The model is rejected"
_CHECKED = {"p_period": "periods", "p_radius": "radii", "p_density": "densities"}
_CHECKED |= {"p_valley": "radius valley's depth", "p_mass": "masses at given radii"}


def rejection(diagnostics: Mapping[str, float]) -> str:
    """Why a fit's own checks reject its model. Empty if they do not."""
    reasons = [
        f"it does not predict the {what} (p {f'= {p:.1g}' if p >= 0.001 else '< 0.001'})"
        for key, what in _CHECKED.items()
        if (p := diagnostics.get(key, 1)) < REJECTION_LEVEL
    ]
    if (share := diagnostics.get("unexplained_share", 0)) > MAX_UNEXPLAINED_SHARE:
        reasons.append(f"none of its compositions explains {share:.0%} of the planets")
    if (share := diagnostics.get("rejected_share", 0)) > MAX_REJECTED_SHARE:
        reasons.append(f"a test tells {share:.0%} of its predictive samples from the data")
    return f"{REJECTED}: {', and '.join(reasons)}" if reasons else ""


class AgainstPrior(NamedTuple):
    """`pressed` names the ends of the prior that the posterior reaches.

    `note` says why the prior, and not the data, would set the value, and `limit` is the 95% limit
    that the data then give, if any.
    """

    pressed: str
    note: str = ""
    limit: str = ""


def lower_limit(draws: Array, because: str) -> dict[str, str]:
    """The limit and the note of a quantity that follows a parameter which has no value."""
    limit = f"> {np.quantile(draws, 0.05):.2g}"
    return {"limit": limit, "note": f"It follows {because}, which has no value: {limit} at 95%"}


def against_prior(prior: Prior, draws: Array, reported: Array) -> AgainstPrior:
    """`reported` are the same draws as the tables give them.

    It sits on a limit if an outermost twentieth of the prior holds a tenth of the draws, or half as
    many as the fullest twentieth. Otherwise it is its prior if it keeps 80% of that one's width.
    """
    counts = np.histogram(np.clip(prior.position(draws), 0, 1), 20, (0, 1))[0]
    falling = reported[draws.argmin()] > reported[draws.argmax()]
    crowded = min(len(draws) / 10, MAX_EDGE_OVER_PEAK * counts.max())
    lower, upper = counts[[-1, 0] if falling else [0, -1]] > crowded
    pressed = " and ".join(["lower"] * int(lower) + ["upper"] * int(upper))
    level = prior.cdf(draws)
    as_wide = level.std() * np.sqrt(12) > MAX_WIDTH_OVER_PRIOR
    leaning = lower != upper and abs(level.mean() - 0.5) > 0.15
    if (as_wide and not leaning) or (lower and upper):
        return AgainstPrior(pressed, IS_THE_PRIOR)
    if lower or upper:
        limit = f"{'<' if lower else '>'} {np.quantile(reported, 0.95 if lower else 0.05):.2g}"
        note = f"It sits on its prior's {'lower' if lower else 'upper'} limit: {limit} at 95%"
        return AgainstPrior(pressed, note, limit)
    return AgainstPrior(pressed)
