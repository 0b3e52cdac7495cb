"""The known parameters that simulated data are drawn from."""

from smallworlds.spec import Fraction, Positive, Spec


class RockyTruth(Spec):
    """One rocky log-normal."""

    core_fraction: Fraction
    """The median, from 0 to 1."""
    sigma_R: Positive
    """The dispersion, in dex."""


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


class HostTruths(Spec):
    M: RockyTruth
    FGK: RockyTruth


class Simulation(Spec):
    period_radius: SurveyTruth
    density: HostTruths
