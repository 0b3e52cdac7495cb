"""How the core fractions and their difference depend on the radius cut."""

import numpy as np
import pandas as pd

from smallworlds.data.catalogs.cuts import require_size, select
from smallworlds.data.sample import Sample
from smallworlds.data.specs import Cuts
from smallworlds.inference import verdict
from smallworlds.inference.calibration import Reweighting
from smallworlds.inference.fit import CHECK_DRAWS
from smallworlds.inference.intervals import interval, separation_sigma
from smallworlds.inference.specs import Dynesty
from smallworlds.interiors.densities import with_densities
from smallworlds.interiors.interior import Interior
from smallworlds.likelihoods.cvm import FastCvm
from smallworlds.papers.checks.quick_fits import MIN_PLANETS, quick_fits
from smallworlds.papers.stellar_type.host_types import (
    permutation_p,
    rocky_reweighting,
    significances,
)
from smallworlds.papers.stellar_type.quoted import core_fraction
from smallworlds.population.specs import DensityModel
from smallworlds.seeds import stream


def _is_rejected(posterior: Reweighting, rng: np.random.Generator) -> bool:
    """By the checks that a run makes of its own rocky fits."""
    sample, weights = posterior.sample, posterior.plain()
    points = rng.choice(posterior.nodes.points, CHECK_DRAWS, p=weights / weights.sum())
    return bool(verdict.rejection(FastCvm(posterior.population, sample).checks(points, rng)))


def scan(
    catalog: pd.DataFrame,
    interiors: dict[str, Interior],
    model: DensityModel,
    core_models: list[DensityModel],
    sampler: Dynesty,
    cuts: dict[str, Cuts],
    radii_re: list[float],
    resamples: int,
    permutations: int,
    seed: int,
) -> pd.DataFrame:
    """`cuts` holds those of the FGK and M samples. Every fit is quick: see `quick_fits`."""
    rock, rows = interiors["rock"], []
    for radius in radii_re:
        rng, planets, found, cores = stream(seed, "radius cut", radius), {}, {}, {}
        row: dict[str, object] = {"max_radius_re": radius}
        rejected = []
        for hosts in ("FGK", "M"):
            selection = select(catalog, cuts[hosts].replace(max_radius_re=radius))
            require_size(selection, f"{hosts} hosts below {radius} Earth radii", MIN_PLANETS)
            planets[hosts] = with_densities(selection.kept, rock)
            reweighting = rocky_reweighting(planets[hosts], model, rock)
            core = 100 * 10 ** reweighting.nodes.points[:, 0]
            calibrated = interval(core, reweighting.calibrated(resamples, rng), "calibrated_")
            found[hosts] = pd.Series(interval(core, reweighting.plain()) | calibrated)
            row |= {f"{hosts}_planets": len(planets[hosts]), **found[hosts].add_prefix(f"{hosts}_")}
            sample = Sample.from_table(planets[hosts], radius)
            rejected += [hosts] * _is_rejected(reweighting, rng)
            fits = quick_fits(sample, core_models, interiors, sampler, rng)
            cores[hosts] = pd.Series(core_fraction(fits))
            row |= dict(cores[hosts].drop("note").add_prefix(f"{hosts}_selection_"))
        row["significance_selection"] = separation_sigma(cores["FGK"], cores["M"])
        p_value = permutation_p(planets["FGK"], planets["M"], model, rock, permutations, rng)
        rows.append(row | significances(found["FGK"], found["M"], p_value, rejected))
    return pd.DataFrame(rows)
