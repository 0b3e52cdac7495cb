"""A catalogue's planets after the cuts, with their densities relative to Earth-like rock."""

import logging
from pathlib import Path

import numpy as np
import pandas as pd

from smallworlds.data.catalogs.cuts import Selected, require_size, select
from smallworlds.data.catalogs.planets import TIDY, read_planets
from smallworlds.data.specs import Cuts, Naming
from smallworlds.interiors.flags import flags
from smallworlds.interiors.interior import Interior

log = logging.getLogger(__name__)


def with_densities(planets: pd.DataFrame, rock: Interior) -> pd.DataFrame:
    """Adds ρ_ratio = ρ / ρ0(m), with its error to first order: (σ_m/m)² + (3σ_r/r)²."""
    ratio = rock.relative_density(planets["mass_me"].to_numpy(), planets["radius_re"].to_numpy())
    relative = np.hypot(
        planets["mass_err_me"] / planets["mass_me"],
        3 * planets["radius_err_re"] / planets["radius_re"],
    )
    return planets.assign(rho_ratio=ratio, rho_ratio_err=ratio * relative)


def build_sample(
    catalog: pd.DataFrame, rock: Interior, name: str, cuts: Cuts, min_planets: int
) -> Selected:
    selected = select(catalog, cuts)
    require_size(selected, f"Sample {name}", min_planets)
    log.info("%s", selected.report())
    return selected._replace(kept=with_densities(selected.kept, rock))


def describe_own(
    file: Path, interiors: dict[str, Interior], naming: Naming, cuts: Cuts, notes: list[str]
) -> tuple[pd.DataFrame, pd.DataFrame, str]:
    """A user's planets that were used and left out, and what the run told them."""
    selected = select(read_planets(file, naming, carry=True, numeric=cuts.between), cuts)
    used = with_densities(selected.kept.filter(TIDY), interiors["rock"])
    others = selected.kept.drop(columns=TIDY, errors="ignore")
    used = used.assign(flags=flags(used, interiors)).join(others)
    return used, selected.rejected, "\n".join([*notes, ""])
