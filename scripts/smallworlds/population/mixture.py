"""The stellar-type paper's population: fixed shares of compositions, at known planets' masses."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf

import numpy as np

from smallworlds.data.sample import Sample
from smallworlds.interiors.interior import EARTH_LIKE_CORE, Interior
from smallworlds.physics import Array
from smallworlds.population.laws import Law, gamma_log_normal_cdf, power_cdf
from smallworlds.population.places import KnownPlanets
from smallworlds.population.population import Beyond, Component, OffTheRockyLine, Population
from smallworlds.population.priors import (
    LogOfUniform,
    Parameter,
    Parameters,
    Prior,
    Share,
    Theta,
    Uniform,
    restricted,
)
from smallworlds.population.specs import TINY, DensityModel, subscript
from smallworlds.quadrature import normal_cdf
from smallworlds.spec import require

DensityPopulation = Population[DensityModel, KnownPlanets]
POWER_LAW_CELLS = 96
GAMMA_CELLS = 128
# From far denser than iron to the puffiest planets known.
UNEXPLAINED_RADII_OVER_ROCK = (0.4, 12)


@dataclass(frozen=True)
class FixedShares:
    """`weights` names the shares of all components but the last, which has the rest.

    Where there are unexplained planets, those take a share f_none of all.
    """

    weights: tuple[str, ...]

    def __call__(self, theta: Theta, ln_period: Array) -> Array:
        free = [theta[name] for name in self.weights]
        rest = np.ones_like(next(iter(theta.values()))) - sum(free)
        shares = [*free, np.maximum(rest, 0)]
        if "f_none" in theta:
            shares = [*((1 - theta["f_none"]) * share for share in shares), theta["f_none"]]
        return np.stack(shares, axis=1)


def fraction_law(
    spec: DensityModel, name: str, covered: tuple[float, float], pivot_mass_me: float = 1.0
) -> tuple[Law, list[Parameter]]:
    """One composition's law and its parameters, within the fractions that its grid covers.

    The log-normal is a truncated normal in log10 γ. The power law is p(d) ∝ d^-α, with d the
    excess over the `boundary` if there is one, and otherwise γ itself.
    """
    settings, j = spec.ranges[name], subscript(name)
    wanted = spec.fraction_asked(name)
    low, high = max(wanted[0], covered[0]), min(wanted[1], covered[1])
    if spec.likelihood == "hierarchical":
        low = max(low, settings.floor or 0)
    asked = f"the fractions {list(wanted)}"
    require(low < high, f"the {name} grid spans {covered[0]:g} to {covered[1]:g}, none of {asked}")

    def parameter(stem: str, unit: str, default: Prior, *limits: float) -> Parameter:
        key = f"{stem}_{j}"
        return Parameter(key, unit, restricted(spec.priors.get(key, default), key, *limits))

    if spec.law == "power":
        origin = settings.boundary or 0.0
        if origin:
            low, high = max(settings.min_distance or 0.0, low - origin), high - origin
            require(low < high, f"{name}'s power law starts at {origin + low:g}, above {asked}")
        limits, cells = (np.log10(low), np.log10(high)), POWER_LAW_CELLS * spec.refinement
        members = [parameter("log_alpha", "dex", spec.log_alpha, -inf, 3)]
        return Law(power_cdf, (members[0].name,), limits, 10, origin, cells), members

    if spec.law_of(name) == "lognormal_gamma":
        require(high < EARTH_LIKE_CORE, f"lognormal_gamma needs {name} below {EARTH_LIKE_CORE}")
        least, most = np.log10(EARTH_LIKE_CORE - np.array([high, low])).tolist()
        members = [
            parameter("log_gamma", "dex", Uniform(least, most), least, most),
            parameter("sigma_gamma", "dex", spec.sigma_gamma_dex, TINY, inf),
        ]
        names, cells = (members[0].name, members[1].name), GAMMA_CELLS * spec.refinement
        limits = np.log10(low), np.log10(high)
        return Law(gamma_log_normal_cdf, names, limits, base=10, cells=cells), members

    low, high = np.log10([low, high]).tolist()
    # Flat in its logarithm, half of the prior on a core fraction would lie below 10%.
    flat = LogOfUniform if name == "rock" and spec.has_unexplained else Uniform
    mean = parameter("log_mu", "dex", flat(low, high), low, high)
    sigma = parameter("sigma", "dex", settings.sigma_dex, TINY, inf)
    slope = [parameter("slope", "dex per dex", spec.slope, -inf, inf)] if spec.slope else []
    # Cells two of the narrowest σ wide still give the mean to under 1% of a cell.
    # The sharp pseudo-likelihood needs more where a narrow law piles up against its limit.
    fewest = 192 if spec.likelihood == "cvm" else 64
    cells = int(np.clip((high - low) / (2 * sigma.prior.low), fewest, 400)) * spec.refinement
    law = Law(
        normal_cdf,
        (mean.name, sigma.name),
        (low, high),
        base=10,
        cells=cells,
        slope=slope[0].name if slope else None,
        pivot_mass_me=pivot_mass_me,
    )
    return law, [mean, sigma, *slope]


def weight_parameters(spec: DensityModel) -> list[Parameter]:
    """One for each composition of a mixture. The last is not free."""
    among = len(spec.compositions)
    names = spec.compositions if among > 1 else ()
    return [Parameter(f"w_{subscript(name)}", "", Share(among)) for name in names]


def places_of(*samples: Sample) -> KnownPlanets:
    mass, error, teq = np.hstack([[s.mass_me, s.mass_err_me, s.teq_k] for s in samples])
    cool = bool(np.concatenate([sample.m_dwarf for sample in samples]).mean() > 0.5)
    # Rock needs no temperature, so samples without any have one placeholder.
    return KnownPlanets(mass, error, teq[teq > 0] if (teq > 0).any() else np.zeros(1), cool)


def density_population(
    spec: DensityModel, interiors: Mapping[str, Interior], places: KnownPlanets
) -> DensityPopulation:
    """Its parameters are each composition's own, then the weights, and then the nuisances."""
    require(spec.compositions, "A model needs compositions.")
    components, members = [], []
    for name in spec.compositions:
        interior = interiors[name].for_host(places.m_dwarfs)
        require(
            places.teq_k.any() or not interior.depends_on_temperature,
            "Water and gas need temperatures, and the sample has no teq_k.",
        )
        law, own = fraction_law(spec, name, interior.fraction_range, places.pivot_mass_me)
        components.append(Component(name, interior, law))
        members += own
    weights = weight_parameters(spec)[:-1]
    shares = FixedShares(tuple(weight.name for weight in weights))
    members += weights + spec.nuisances
    # The paper's weights are shares of the sample, so there each composition keeps its own.
    beyond = Beyond.OTHER_KIND if spec.has_unexplained else Beyond.OTHER_PLACE
    rock = next((component for component in components if component.name == "rock"), None)
    unexplained = (
        OffTheRockyLine(UNEXPLAINED_RADII_OVER_ROCK, rock) if spec.has_unexplained else None
    )
    parameters = Parameters(members)
    return Population(spec, tuple(components), shares, places, parameters, beyond, unexplained)


def laws_of(population: DensityPopulation) -> list[Law]:
    return [component.fraction for component in population.components if component.fraction]


def shares_of(population: DensityPopulation, theta: Theta) -> Array:
    """As (components, points, 1)."""
    return population.shares(theta, np.zeros(1)).transpose(1, 0, 2)


def reported(parameters: Parameters, spec: DensityModel, points: Array) -> dict[str, Array]:
    """The quantities that tables give: α, σ, slopes, every weight, and μ in per cent."""
    found = {}
    for name, values in zip(parameters.names, points.T, strict=True):
        if name.startswith("log_gamma"):
            found[f"mu{name[9:]}"] = 100 * (EARTH_LIKE_CORE - 10**values)
        elif name.startswith("log_"):
            found[name[4:]] = 10**values * (100 if name.startswith("log_mu") else 1)
        else:
            found[name] = values
    if weights := [weight.name for weight in weight_parameters(spec)]:
        found[weights[-1]] = np.maximum(1 - sum(found[name] for name in weights[:-1]), 0)
    return found
