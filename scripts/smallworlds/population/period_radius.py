"""The waterfall paper's population: rock gives way to volatile planets as the period grows."""

from collections.abc import Mapping

import numpy as np

from smallworlds.data.surveys.survey import Survey
from smallworlds.errors import UserError
from smallworlds.interiors.interior import Interior, PowerLawRock
from smallworlds.physics import Array
from smallworlds.population.laws import WMF_LAWS, Law, log_normal_cdf
from smallworlds.population.places import Orbits, period_density
from smallworlds.population.population import Beyond, Component, Population
from smallworlds.population.priors import Theta, in_single
from smallworlds.population.specs import SurveyModel
from smallworlds.quadrature import midpoints, normal_cdf
from smallworlds.spec import require

SurveyPopulation = Population[SurveyModel, Orbits]
UNEXPLAINED_LN_RADII = (np.log(0.3), np.log(25))


def shares_by_period(theta: Theta, ln_period: Array) -> Array:
    """Rock's is G = χ1 t + χ2 (1 - t), with t = (1 - tanh(ln(P/P_cen) / ln s)) / 2.

    Water worlds are the rest, but for a part f_gas of it where the model has H/He. Where it has
    unexplained planets, those take a part f_none of it first.
    """
    short = 0.5 - 0.5 * np.tanh((ln_period - np.log(theta["p_cen_d"])) / np.log(theta["s"]))
    rocky = theta["chi2"] + (theta["chi1"] - theta["chi2"]) * short
    volatile, rest = 1 - rocky, list[Array]()
    for name in "f_none", "f_gas":
        if name in theta:
            rest.insert(0, volatile * theta[name])
            volatile = volatile - rest[0]
    shares = [rocky, volatile, *rest]
    return np.stack(shares, axis=1)


def period_weights(population: SurveyPopulation, ln_period: Array, theta: Theta) -> Array:
    """dN/dlnP of each component as (points, components, periods), not normalised."""
    return population.shares(theta, ln_period) * period_density(ln_period, theta)[:, None]


def overall_shares(population: SurveyPopulation, points: Array) -> Array:
    """Each component's share of all planets; the first is the paper's r_f."""
    ln_period = midpoints(population.places.ln_period_edges(200))
    weights = period_weights(
        population, ln_period.astype("f4"), in_single(population.theta(points))
    )
    totals = weights.sum(axis=2).astype(float)
    return totals / totals.sum(axis=1, keepdims=True)


def orbits_of(survey: Survey, spec: SurveyModel) -> Orbits:
    heating = survey.selection.host_heating if spec.hosts == "survey" else np.ones(1)
    if not heating.size:
        raise UserError("hosts: survey needs a star table with a teff_k column.")
    return Orbits(survey.selection.period_window_d, heating)


def survey_population(
    spec: SurveyModel, interiors: Mapping[str, Interior], orbits: Orbits
) -> SurveyPopulation:
    """Masses are log-normal, with σ in ln m. Rock is m = r^3.7 unless `interiors` has one."""

    interiors = {"rock": PowerLawRock(), **interiors}

    def component(name: str, subscript: str, fraction: Law | None) -> Component:
        interior, (low, high) = interiors[name], getattr(spec.mass_me, name)
        if spec.stays_inside:
            used = fraction.value(np.array(fraction.limits)) if fraction else interior.fractions
            lightest, heaviest = interior.mass_range_me((used[0], used[-1]))
            low, high = max(low, lightest), min(high, heaviest)
            require(
                low < high, f"mass_me.{name}: its models span {lightest:.2g} to {heaviest:.2g}."
            )
        parameters = f"mu_{subscript}", f"sigma_{subscript}"
        mass = Law(log_normal_cdf, parameters, (np.log(low), np.log(high)), base=np.e)
        return Component(name, interior, fraction, mass)

    components = [
        component("rock", "mr", None),
        component("water", "mw", Law(*WMF_LAWS[spec.wmf], limits=spec.wmf_range)),
    ]
    if spec.hydrogen:
        low, high = np.log10(interiors["gas"].fraction_range)
        envelope = Law(normal_cdf, ("mu_log_amf", "sigma_log_amf"), (low, high), base=10)
        components.append(component("gas", "mg", envelope))
    broad = Law(log_normal_cdf, ("mu_none", "sigma_none"), UNEXPLAINED_LN_RADII, base=np.e)
    return Population(
        spec,
        tuple(components),
        shares_by_period,
        orbits,
        spec.parameters,
        Beyond.UNEXPLAINED if spec.stays_inside else Beyond.EXTRAPOLATED,
        broad if spec.stays_inside else None,
        spec.fixed.plain(),
    )
