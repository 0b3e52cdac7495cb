"""The known parameters that simulated data are drawn from."""

from collections import defaultdict
from math import log10
from typing import Annotated

from pydantic import Field

from smallworlds.spec import Fraction, Positive, Spec


class RockyTruth(Spec):
    """One rocky log-normal."""

    core_fraction: Fraction
    """The median, from 0 to 1."""
    sigma_R: Positive
    """The dispersion, in dex."""


class MixtureTruth(RockyTruth):
    """A parent population, in which the planets that are not water or gas are rock."""

    water_share: Annotated[float, Field(ge=0, le=0.5)] = 0
    gas_share: Annotated[float, Field(ge=0, le=0.5)] = 0
    water_fraction: Fraction = 0.2
    """The median."""
    gas_fraction: Fraction = 0.005
    """The median."""
    volatile_sigma_dex: Positive = 0.3
    median_mass_me: Positive = 3
    sigma_ln_mass: Positive = 0.8

    def parameters(self) -> defaultdict[str, float]:
        """By their names in a mixture of log-normals; any other is zero."""
        medians = {"R": self.core_fraction, "W": self.water_fraction, "G": self.gas_fraction}
        values = {f"log_mu_{j}": log10(median) for j, median in medians.items()}
        values |= {"sigma_W": self.volatile_sigma_dex, "sigma_G": self.volatile_sigma_dex}
        values |= {"sigma_R": self.sigma_R, "w_R": 1 - self.water_share - self.gas_share}
        return defaultdict(float, values | {"w_W": self.water_share, "w_G": self.gas_share})


class SurveyTruth(Spec):
    """Model I's parameters. f_star counts planets inside the window."""

    mu_mr: Positive
    sigma_mr: Positive
    mu_mw: Positive
    sigma_mw: Positive
    mu_wmf: Fraction
    sigma_wmf: Positive
    f_star: Positive
    s: Positive
    chi1: Fraction
    chi2: Fraction
    f_none: Fraction = 0.2
    """This and the next two serve only the corrected recipe's recovery check."""
    mu_none: Positive = 3.5
    sigma_none: Positive = 0.45


class HostTruths(Spec):
    M: RockyTruth
    FGK: RockyTruth


class Simulation(Spec):
    period_radius: SurveyTruth
    density: HostTruths
