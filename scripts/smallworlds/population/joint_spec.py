"""The model that is fitted to a survey's radii and to measured masses together."""

from math import inf
from typing import Literal, Self

from pydantic import model_validator

from smallworlds.data.specs import Cuts
from smallworlds.population.priors import Parameter, Parameters, restricted
from smallworlds.population.specs import FROM_DEFAULTS, TINY, Model
from smallworlds.spec import Fraction, FrozenDict, Keyed, Range, require, require_known

# The least dispersions that the quadrature resolves.
_LN_MASS, _FRACTION, _LOG_ENVELOPE = 0.15, 0.045, 0.11
_ANY, _MEDIAN = ("", -inf, inf), ("Earth masses", TINY, inf)
# Each parameter's unit, and the values for which it has a meaning.
_OF_COMPOSITION = {
    "rock": {
        "mu_mr": _MEDIAN,
        "sigma_mr": ("ln", _LN_MASS, inf),
        "mu_core": ("", 0, 1),
        "sigma_core": ("", _FRACTION, inf),
    },
    "water": {
        "ln_water": _ANY,
        "heat_water": _ANY,
        "mu_mw": _MEDIAN,
        "sigma_mw": ("ln", _LN_MASS, inf),
        "mu_wmf": ("", 0, 1),
        "sigma_wmf": ("", _FRACTION, inf),
    },
    "gas": {
        "ln_gas": _ANY,
        "heat_gas": _ANY,
        "mu_mg": _MEDIAN,
        "sigma_mg": ("ln", _LN_MASS, inf),
        "mu_log_amf": ("dex", -inf, 0),
        "sigma_log_amf": ("dex", _LOG_ENVELOPE, inf),
        "slope_amf": _ANY,
    },
}
_OF_ALL = {
    "f_star": ("planets per star", TINY, inf),
    "p0_d": ("d", TINY, inf),
    "k1": _ANY,
    "k2": _ANY,
    "f_other": ("", TINY, 1),
    "m_ln_mass": _ANY,
    "m_core": ("", -1, 1),
    "m_ln_volatile": _ANY,
}
M_HOST_PARAMETERS = ("m_ln_mass", "m_core", "m_ln_volatile")
TRENDS = (*M_HOST_PARAMETERS, "slope_amf")


def parameters_of(composition: str) -> list[str]:
    return list(_OF_COMPOSITION[composition])


class JointModel(Model):
    """Rock, steam worlds and H/He envelopes, in period, radius and mass. See docs/joint.md."""

    survey: Literal["cks", "dr25", "own"]
    """The survey that the workflow fits it to."""
    catalog: str
    """The key of catalog_files that gives it masses."""
    cuts: Cuts
    """What selects the planets of that catalogue."""
    compositions: tuple[Literal["rock", "water", "gas"], ...]
    """Rock, and then water, gas or both."""
    fractions: Keyed[Range[Fraction]]
    """Each composition's range of core, water or envelope mass fraction."""
    grids: Keyed[str] = FrozenDict()
    """For a composition, another grid than that of interiors."""
    model_error: Fraction
    """The relative scatter of true radii about the interior models."""
    without: tuple[str, ...] = ()
    """Trends to hold at zero."""
    cells: Literal[5, 10, 20, 25, 50]
    """Bins in period and in radius for the posterior-predictive checks."""

    def _meanings(self) -> dict[str, tuple[str, float, float]]:
        parts = [*(_OF_COMPOSITION[name] for name in self.compositions), _OF_ALL]
        return {k: v for part in parts for k, v in part.items() if k not in self.without}

    def parameter_names(self) -> list[str]:
        return list(self._meanings())

    @property
    def parameters(self) -> Parameters:
        members = []
        for name, (unit, *limits) in self._meanings().items():
            require(name in self.priors, f"priors: none is given for {name}. {FROM_DEFAULTS}")
            members.append(Parameter(name, unit, restricted(self.priors[name], name, *limits)))
        return Parameters(members)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        known = [("rock", "water"), ("rock", "gas"), ("rock", "water", "gas")]
        require(self.compositions in known, "compositions: rock, and then water, gas or both")
        require_known(self.compositions, self.fractions, "fractions")
        require_known([*self.fractions, *self.grids], _OF_COMPOSITION, "fractions and grids")
        require_known(self.without, TRENDS, "without")
        require(self.engine == "fast", "the joint model has no literal engine")
        require(self.model_error >= 0.01, "model_error: the quadrature needs at least 0.01")
        require(self.parameters, "it has no parameters")
        return self
