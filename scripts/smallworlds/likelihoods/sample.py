"""A planet sample in relative density."""

import logging
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from smallworlds.data.catalogs.cuts import Selection, require_size, select
from smallworlds.interiors.interpolator import Interior
from smallworlds.physics import Array

log = logging.getLogger(__name__)


def with_densities(planets: pd.DataFrame, rock: Interior) -> pd.DataFrame:
    """Adds the density over Earth-like rock's, with its error to first order."""
    ratio = rock.relative_density(planets["mass_me"].to_numpy(), planets["radius_re"].to_numpy())
    relative = np.hypot(
        planets["mass_err_me"] / planets["mass_me"],
        3 * planets["radius_err_re"] / planets["radius_re"],
    )
    return planets.assign(rho_ratio=ratio, rho_ratio_err=ratio * relative)


def build_sample(
    catalog: pd.DataFrame, rock: Interior, name: str, cuts: dict[str, Any], min_planets: int
) -> Selection:
    selection = select(catalog, cuts)
    require_size(selection, f"Sample {name}", min_planets)
    log.info("%s", selection.report())
    return selection._replace(kept=with_densities(selection.kept, rock))


def describe_own(
    catalog: pd.DataFrame, rock: Interior, cuts: dict[str, Any], notes: list[str]
) -> tuple[pd.DataFrame, pd.DataFrame, str]:
    """A user's planets that were used and left out, and what the run told them."""
    selection = select(catalog, cuts)
    return with_densities(selection.kept, rock), selection.rejected, "\n".join([*notes, ""])


@dataclass
class Sample:
    """Planets in order of relative density; `position` is each one's row in the table."""

    ratio: Array
    ratio_err: Array
    mass_me: Array
    mass_err_me: Array
    radius_re: Array
    radius_err_re: Array
    teq_k: Array
    system: np.ndarray
    position: np.ndarray

    @classmethod
    def from_table(cls, planets: pd.DataFrame) -> Self:
        # Names break ties and number the systems, so the order of rows changes no result.
        order = np.lexsort((planets["name"].to_numpy(str), planets["rho_ratio"].to_numpy()))
        ordered = planets.iloc[order]
        measured = ["rho_ratio", "rho_ratio_err", "mass_me", "mass_err_me", "radius_re"]
        ratio, ratio_err, mass, mass_err, radius, radius_err, teq = (
            ordered[[*measured, "radius_err_re", "teq_k"]].to_numpy(float).T
        )
        system = pd.factorize(ordered["system"])[0]
        return cls(ratio, ratio_err, mass, mass_err, radius, radius_err, teq, system, order)

    @property
    def known_teq_k(self) -> Array:
        """Rock needs no temperature, so a sample without any has one placeholder."""
        known = self.teq_k[np.isfinite(self.teq_k)]
        return known if known.size else np.zeros(1)
