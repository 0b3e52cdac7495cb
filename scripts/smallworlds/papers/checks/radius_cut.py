"""How the core fractions and their difference depend on the radius cut."""

from typing import Any

import pandas as pd
from scipy.stats import norm

from smallworlds.data.catalogs.cuts import require_size, select
from smallworlds.inference.calibration import Reweighting, rocky_nodes
from smallworlds.inference.intervals import interval, separation_sigma
from smallworlds.interiors.interpolator import Interior
from smallworlds.likelihoods.mixture import Mixture
from smallworlds.likelihoods.sample import Sample, with_densities
from smallworlds.papers.stellar_type.host_types import permutation_p
from smallworlds.seeds import stream


def scan(
    catalog: pd.DataFrame,
    rock: Interior,
    model: dict[str, Any],
    cuts: dict[str, dict[str, Any]],
    radii_re: list[float],
    resamples: int,
    permutations: int,
    seed: int,
) -> pd.DataFrame:
    """`cuts` holds those of the FGK and M samples. Each fit is a direct quadrature."""
    mixture = Mixture(model, {"rock": rock})
    nodes, rows = rocky_nodes(mixture), []
    core = mixture.derived(nodes.points)["mu_R"]
    for radius in radii_re:
        rng, planets, found = stream(seed, "radius cut", radius), {}, {}
        row = {"max_radius_re": radius}
        for hosts in ("FGK", "M"):
            selection = select(catalog, cuts[hosts] | {"max_radius_re": radius})
            require_size(selection, f"{hosts} hosts below {radius} Earth radii", 3)
            planets[hosts] = with_densities(selection.kept, rock)
            reweighting = Reweighting(mixture, Sample.from_table(planets[hosts]), nodes)
            calibrated = interval(core, reweighting.calibrated(resamples, rng), "calibrated_")
            found[hosts] = pd.Series(interval(core, reweighting.plain()) | calibrated)
            row |= {f"{hosts}_planets": len(planets[hosts]), **found[hosts].add_prefix(f"{hosts}_")}
        p_value = permutation_p(planets["FGK"], planets["M"], mixture, permutations, rng)
        row["significance"] = separation_sigma(found["FGK"], found["M"])
        row["significance_calibrated"] = separation_sigma(found["FGK"], found["M"], "calibrated_")
        rows.append(row | {"permutation_p": p_value, "permutation_sigma": norm.isf(p_value / 2)})
    return pd.DataFrame(rows)
