"""How many of the planets that are not rocky need H/He, and how many can be steam worlds.

Thin envelopes mimic steam, so a fit of all three compositions finds some H/He even where there is
none. Its limits therefore count only if the fit without H/He predicts the data worse.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from smallworlds.inference import elpd
from smallworlds.inference.joint_fit import JointFit
from smallworlds.physics import Array
from smallworlds.population.occurrence import Occurrence
from smallworlds.spec import require

CONFIDENCE = 0.95
DECISIVE_ERRORS = 2
LARGEST_RE = 4.0


class Limits(NamedTuple):
    """At 95%, in per cent of the planets below 4 Earth radii that are not rocky.

    They are NaN if the fit is rejected. `note` says what they rest on.
    """

    hydrogen_share_min: float
    steam_share_max: float
    note: str


def not_rocky_shares(rates: Occurrence) -> dict[str, Array]:
    """Each draw's, in per cent, inside the survey's window."""
    others = rates.within(LARGEST_RE).sum(axis=2)[:, 1:]
    return dict(zip(rates.population.names[1:], 100 * others.T / others.sum(axis=1), strict=True))


def limits(full: JointFit, steam_only: JointFit, scores: pd.DataFrame | None = None) -> Limits:
    """From the fit of rock, steam and H/He, and that of rock and steam to the same data.

    `scores` saves comparing them again.
    """
    fits = {"full": full, "steam_only": steam_only}
    require(
        [getattr(fit.spec, "compositions", ()) for fit in fits.values()]
        == [("rock", "water", "gas"), ("rock", "water")]
        and full.data_id == steam_only.data_id
        and full.spec.fractions == steam_only.spec.fractions
        and all(x.checksum == full.interiors[k].checksum for k, x in steam_only.interiors.items()),
        'Limits take the fits "full" and then "steam_only", of the same data and grids.',
    )
    if full.rejection:
        return Limits(np.nan, np.nan, full.rejection)
    scores = elpd.compare(fits, dict.fromkeys(fits)) if scores is None else scores
    rival = scores.set_index("model").loc["steam_only"]
    gap, error = rival["loo_difference"], rival["loo_difference_err"]
    evidence = f"Without H/He the ELPD changes by {gap:.1f} ± {error:.1f}"
    if gap > -DECISIVE_ERRORS * error:
        return Limits(0, 100, f"{evidence}, so these data do not need any")
    shares = not_rocky_shares(full.rates)
    hydrogen, steam = (
        np.quantile(shares["gas"], 1 - CONFIDENCE),
        np.quantile(shares["water"], CONFIDENCE),
    )
    return Limits(float(hydrogen), float(steam), evidence)
