"""The two kinds of model: one for a survey's periods and radii, and one for measured densities."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import inf
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from smallworlds.errors import UserError
from smallworlds.interiors.spec import GRIDS, STEAM_GRID
from smallworlds.population.laws import WMF_LAWS
from smallworlds.population.priors import (
    Parameter,
    Parameters,
    Prior,
    Uniform,
    restricted,
)
from smallworlds.spec import (
    Fraction,
    FrozenDict,
    Keyed,
    Name,
    Named,
    Positive,
    Range,
    Spec,
    require,
    require_known,
)

TINY = 1e-6
FROM_DEFAULTS = "In Python, smallworlds.model(name, **changes) starts from all the defaults"
# The unit of each parameter of a survey's model, and the values for which it has a meaning.
_SURVEY_PARAMETERS: dict[str, tuple[str, float, float]] = {
    **dict.fromkeys(["mu_mr", "mu_mw", "mu_mg"], ("Earth masses", TINY, inf)),
    **dict.fromkeys(["sigma_mr", "sigma_mw", "sigma_mg"], ("ln", TINY, inf)),
    **dict.fromkeys(["mu_wmf", "a_wmf", "b_wmf", "chi1", "chi2", "f_gas", "f_none"], ("", 0, 1)),
    **{f"beta{k}": ("", 0, 1) for k in range(5)},
    **dict.fromkeys(["p0_d", "p_cen_d"], ("d", TINY, inf)),
    "mu_none": ("Earth radii", TINY, inf),
    "sigma_none": ("ln", TINY, inf),
    "sigma_wmf": ("", TINY, inf),
    "mu_log_amf": ("dex", -inf, 0),
    "sigma_log_amf": ("dex", TINY, inf),
    "f_star": ("planets per star", TINY, inf),
    "s": ("", 1 + TINY, inf),
}
_UNEXPLAINED = ("f_none", "mu_none", "sigma_none")


class Model(Spec):
    engine: Literal["fast", "literal"] = "fast"
    """Literal draws planets for every likelihood call, as the papers do."""
    draws: Annotated[int, Field(ge=100)] = 10_000
    """The simulated planets that the paper's likelihood stands for."""
    refinement: Annotated[int, Field(ge=1, le=4)] = 1
    """Multiplies every quadrature's nodes."""
    priors: Keyed[Prior] = FrozenDict()
    """Priors by parameter."""

    def parameter_names(self) -> list[str]:
        raise NotImplementedError

    def trimmed(self) -> Self:
        """Without the priors that it does not use, so that a change to those reruns nothing."""
        used = FrozenDict({name: self.priors[name] for name in self.parameter_names()})
        return self.model_copy(update={"priors": used})

    def with_priors(self, **priors: Prior | tuple[float, float]) -> Self:
        """A copy with these priors, each in its parameter's unit; a pair is a uniform's limits."""
        return self.replace(priors=priors)

    def replace(self, **changes: Any) -> Self:
        """A checked copy with these keys changed; nested settings need only what differs."""
        changed = super().replace(**changes)
        require_known(changes.get("priors", {}), changed.parameter_names(), "priors")
        return changed


class PeriodLaw(Spec):
    """dN/dlnP ∝ 1 / ((P/P0)^-k1 + (P/P0)^-k2). Rock gives way to volatiles around P_cen."""

    p0_d: Positive
    k1: float
    k2: float
    p_cen_d: Positive


class MassRanges(Spec):
    rock: Range[Positive]
    water: Range[Positive]
    gas: Range[Positive]


class SurveyModel(Model):
    """Rocky planets, steam worlds and, optionally, H/He envelopes, in period and radius."""

    survey: Literal["cks", "dr25", "own"]
    """The survey that the workflow fits it to."""
    recipe: Literal["published", "corrected"]
    """See docs/method.md."""
    wmf: str
    """The law of the water mass fraction: normal, uniform or bernstein."""
    wmf_max: Fraction
    """Where that law is cut off."""
    hosts: Literal["sun", "survey"]
    """The stars that heat the planets."""
    hydrogen: bool
    """Adds a population with H/He envelopes."""
    bandwidth: Annotated[float, Field(ge=0.1, le=8)]
    """Multiplies Scott's KDE bandwidth."""
    published_b_cut: Fraction
    """The published recipe's cut on impact parameter."""
    grid_radius_re: Range[Positive]
    """The radii over which it counts expected planets."""
    cells: Literal[5, 10, 20, 25, 50]
    """Blocks along each axis that serve as WAIC's data points."""
    mass_me: MassRanges
    """The mass range of each population."""
    fixed: PeriodLaw
    """The period law."""
    free: tuple[Literal["p0_d", "k1", "k2", "p_cen_d"], ...]
    """Those of its parameters to fit instead. The corrected recipe fits them all."""
    confined: SkipJsonSchema[bool] = True
    """False only in a corrected fit stored by release 0.1.0, which extrapolated its radii."""

    @property
    def stays_inside(self) -> bool:
        """Whether the model keeps to its interior grids, and leaves the rest unexplained."""
        return self.recipe == "corrected" and self.confined

    def parameter_names(self) -> list[str]:
        names = ["mu_mr", "sigma_mr", "mu_mw", "sigma_mw", *WMF_LAWS[self.wmf][1]]
        names += ["f_star", "s", "chi1", "chi2"]
        names += [*PeriodLaw.model_fields, *_UNEXPLAINED] if self.stays_inside else self.free
        return names + ["f_gas", "mu_mg", "sigma_mg", "mu_log_amf", "sigma_log_amf"] * self.hydrogen

    def require_grid_to_hold(self, window_re: Iterable[float]) -> None:
        low, high = self.grid_radius_re
        held = all(low <= radius <= high for radius in window_re)
        require(held, "grid_radius_re must hold the survey's radii")

    @property
    def wmf_range(self) -> tuple[float, float]:
        low, high = GRIDS[STEAM_GRID].fractions if self.stays_inside else (0, 1)
        return low, min(self.wmf_max, high)

    @property
    def parameters(self) -> Parameters:
        members = []
        for name in self.parameter_names():
            require(name in self.priors, f"priors: none is given for {name}. {FROM_DEFAULTS}")
            unit, low, high = _SURVEY_PARAMETERS.get(name, ("", -inf, inf))
            high = self.wmf_max if name == "mu_wmf" else high
            prior = restricted(self.priors[name], name, low, high)
            if self.stays_inside and name in ("mu_wmf", "a_wmf", "b_wmf"):
                low, high = max(prior.low, self.wmf_range[0]), min(prior.high, self.wmf_range[1])
                require(low < high, f"priors.{name}: the steam grid spans {list(self.wmf_range)}")
                prior = replace(prior, low=low, high=high)  # type: ignore[type-var]
            members.append(Parameter(name, unit, prior))
        return Parameters(members, ordered=["a_wmf", "b_wmf"] if self.wmf == "uniform" else [])

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        require(self.wmf in WMF_LAWS, f"wmf: {self.wmf!r} is not one of {', '.join(WMF_LAWS)}")
        require(self.wmf_range[0] < self.wmf_max, "the steam grid starts above wmf_max")
        priors = {member.name: member.prior for member in self.parameters}
        if "a_wmf" in priors:
            ordered = priors["a_wmf"].low < min(priors["b_wmf"].high, self.wmf_max)
            require(ordered, "the priors leave no a_wmf below both b_wmf and wmf_max")
        return self


class Composition(Spec):
    fraction: Range[Fraction]
    """The range of its core, water or envelope mass fraction."""
    mixture_fraction: Range[Fraction] | None = None
    """Its range in a pseudo-likelihood mixture, if that is another: the paper prints one."""
    sigma_dex: Prior
    """The prior on a log-normal's dispersion."""
    boundary: Fraction | None = None
    """The fraction from which a power law runs."""
    min_distance: Fraction | None = None
    """A power law's lower cut-off from there."""
    floor: Fraction | None = None
    """In a hierarchical fit, the least fraction that makes a planet one of this class."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        require(self.min_distance or not self.boundary, "a boundary needs a min_distance")
        restricted(self.sigma_dex, "sigma_dex", TINY, inf)
        return self


def subscript(composition: str) -> str:
    """The papers' subscripts: R, W and G."""
    return composition[0].upper() if composition in ("rock", "water", "gas") else composition


class DensityModel(Model):
    """A mixture of compositions, for planets with measured masses and radii."""

    likelihood: Literal["cvm", "hierarchical"] = "cvm"
    """Set by the section that the model is in."""
    compositions: tuple[Name, ...] = ()
    """Keys of stellar_type.compositions."""
    ranges: Named[Composition] = FrozenDict()
    """Changes to those entries, for this model alone."""
    law: Literal["lognormal", "lognormal_gamma", "power"] = "lognormal"
    """How each fraction is distributed. lognormal_gamma is in 0.32 minus a volatile's fraction."""
    tau: Positive
    """The pseudo-likelihood's sharpness."""
    log_alpha: Prior
    """The prior on log10 of a power law's slope."""
    sigma_gamma_dex: Prior = Uniform(0.005, 0.3)
    """The prior on the dispersion of a volatile's γ, under lognormal_gamma."""
    slope: Prior | None = None
    """The prior on d log(mean fraction) / d log(mass)."""
    unexplained: Prior | None = None
    """The prior on f_none, a hierarchical fit's share of planets that no composition explains."""
    mass_index: Prior | None = None
    """The prior on κ, where dN/dln m ∝ m^κ at the median mass. Null holds it at 0."""

    @property
    def has_unexplained(self) -> bool:
        return self.likelihood == "hierarchical" and self.unexplained is not None

    def parameter_names(self) -> list[str]:
        """All but the weights, whose prior is a flat Dirichlet."""
        names = []
        for name in self.compositions:
            stems = {"power": ["log_alpha"], "lognormal_gamma": ["log_gamma", "sigma_gamma"]}
            own = stems.get(self.law_of(name), ["log_mu", "sigma"]) + ["slope"] * bool(self.slope)
            names += [f"{stem}_{subscript(name)}" for stem in own]
        return names + [member.name for member in self.nuisances]

    @property
    def nuisances(self) -> list[Parameter]:
        """What a hierarchical fit must allow for, beside the compositions."""
        wanted = {"f_none": (self.unexplained, TINY, 1), "mass_index": (self.mass_index, -2, 2)}
        return [
            Parameter(name, "", restricted(self.priors.get(name, prior), name, *limits))
            for name, (prior, *limits) in wanted.items()
            if prior and self.has_unexplained
        ]

    def law_of(self, composition: str) -> str:
        """Rock's γ is its core fraction, so for rock the two log-normals are one."""
        return "lognormal" if (composition, self.law) == ("rock", "lognormal_gamma") else self.law

    def fraction_asked(self, composition: str) -> tuple[float, float]:
        """The range before any floor or grid narrows it."""
        settings, mixed = self.ranges[composition], len(self.compositions) > 1
        printed = settings.mixture_fraction if mixed and self.likelihood == "cvm" else None
        return printed or settings.fraction

    def trimmed(self) -> Self:
        """Without the ranges that it does not use, so that a change to those reruns nothing."""
        used = FrozenDict({name: self.ranges[name] for name in self.compositions})
        return self.model_copy(update={"ranges": used})

    @property
    def gives_core_fraction(self) -> bool:
        return "rock" in self.compositions and self.law == "lognormal" and not self.slope

    @property
    def is_single_rock(self) -> bool:
        return (self.compositions, self.law, self.slope) == (("rock",), "lognormal", None)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for name in set(self.compositions) - set(self.ranges):
            known = f"It has ranges for {', '.join(self.ranges)}"
            raise UserError(f"compositions: {name!r} is unknown. {known}. {FROM_DEFAULTS}")
        subscripts = set(map(subscript, self.compositions))
        require(len(subscripts) == len(self.compositions), "a composition is listed twice")
        require_known(self.priors, self.parameter_names(), "priors")
        require("none" not in self.compositions, "the name none is taken")
        if self.unexplained:
            restricted(self.unexplained, "unexplained", TINY, 1)
        restricted(self.log_alpha, "log_alpha", -inf, 3)
        require(
            not self.slope or (self.likelihood, self.law) == ("hierarchical", "lognormal"),
            "only hierarchical log-normals take a slope",
        )
        return self


def core_models(models: Mapping[str, DensityModel], among: Iterable[str]) -> list[str]:
    """The models that a quoted core fraction may come from: the simplest and the fullest."""
    able = [name for name in among if models[name].gives_core_fraction]
    ends = [end(able, key=lambda k: len(models[k].compositions)) for end in (min, max) if able]
    return list(dict.fromkeys(ends))
