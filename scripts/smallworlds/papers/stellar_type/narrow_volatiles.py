"""Whether one exact volatile fraction can make the group of planets near ρ_ratio = 0.5."""

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from smallworlds.interiors.interior import Interior
from smallworlds.physics import M_DWARF_BELOW_K

LOW_DENSITY_BELOW = 0.65
MIN_PLANETS = 3
COLUMNS = ["composition", "name", "observed", "error", "predicted"]
COLUMNS += ["fraction", "chi_square", "p_value", "width_over_observed"]


def _one_fraction(group: pd.DataFrame, interior: Interior) -> pd.DataFrame | None:
    """Minimises χ² = Σ (ρ_obs - ρ(m_i, γ, T_i))² / σ_i² over γ, where the model covers them all."""
    interior = interior.for_host(group["teff_k"].median() < M_DWARF_BELOW_K)
    fractions = np.geomspace(*interior.fraction_range, 2000)[:, None]
    planets = group["mass_me"].to_numpy(), fractions, group["teq_k"].to_numpy()
    predicted, observed = interior.ratio(*planets), group["rho_ratio"].to_numpy()
    chi_square = (((predicted - observed) / group["rho_ratio_err"].to_numpy()) ** 2).sum(axis=1)
    if not (covered := interior.valid(*planets).all(axis=1)).any():
        return None
    best = np.argmin(np.where(covered, chi_square, np.inf))
    return pd.DataFrame(
        {
            "name": group["name"],
            "observed": observed,
            "error": group["rho_ratio_err"],
            "predicted": predicted[best],
            "fraction": fractions[best, 0],
            "chi_square": chi_square[best],
            "p_value": chdtrc(len(group) - 1, chi_square[best]),
            "width_over_observed": predicted[best].std() / observed.std(),
        }
    )


def spread(planets: pd.DataFrame, interiors: dict[str, Interior]) -> pd.DataFrame:
    """One row for each volatile and low-density planet, at that planet's own mass and T_eq."""
    group = planets[(planets["rho_ratio"] < LOW_DENSITY_BELOW) & planets["teq_k"].notna()]
    parts = [
        found.assign(composition=name)
        for name, interior in interiors.items()
        if len(group) >= MIN_PLANETS and (found := _one_fraction(group, interior)) is not None
    ]
    return pd.concat(parts)[COLUMNS] if parts else pd.DataFrame(columns=COLUMNS)
