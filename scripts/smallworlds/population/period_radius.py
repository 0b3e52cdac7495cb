"""The waterfall paper's population: rock gives way to volatile planets as the period grows."""

from collections.abc import Mapping

import numpy as np

from smallworlds.data.surveys.survey import Survey
from smallworlds.errors import UserError
from smallworlds.interiors.interior import Interior, PowerLawRock
from smallworlds.physics import Array
from smallworlds.population.laws import WMF_LAWS, Law, log_normal_cdf
from smallworlds.population.places import Orbits, period_density
from smallworlds.population.population import Component, Population
from smallworlds.population.priors import Theta
from smallworlds.population.specs import SurveyModel
from smallworlds.quadrature import midpoints, normal_cdf

SurveyPopulation = Population[SurveyModel, Orbits]


def shares_by_period(theta: Theta, ln_period: Array) -> Array:
    """Rock's is G = χ1 t + χ2 (1 - t), with t = (1 - tanh(ln(P/P_cen) / ln s)) / 2.

    Water worlds are the rest, but for a part f_gas of it where the model has H/He.
    """
    short = 0.5 - 0.5 * np.tanh((ln_period - np.log(theta["p_cen_d"])) / np.log(theta["s"]))
    rocky = theta["chi2"] + (theta["chi1"] - theta["chi2"]) * short
    shares = [rocky, 1 - rocky]
    if "f_gas" in theta:
        shares = [rocky, (1 - rocky) * (1 - theta["f_gas"]), (1 - rocky) * theta["f_gas"]]
    return np.stack(shares, axis=1)


def period_weights(population: SurveyPopulation, ln_period: Array, theta: Theta) -> Array:
    """dN/dlnP of each component as (points, components, periods), not normalised."""
    return population.shares(theta, ln_period) * period_density(ln_period, theta)[:, None]


def overall_shares(population: SurveyPopulation, points: Array) -> Array:
    """Each component's share of all planets; the first is the paper's r_f."""
    ln_period = midpoints(population.places.ln_period_edges(200))
    totals = period_weights(population, ln_period, population.theta(points)).sum(axis=2)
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

    def masses(name: str, subscript: str) -> Law:
        low, high = np.log(getattr(spec.mass_me, name))
        return Law(log_normal_cdf, (f"mu_{subscript}", f"sigma_{subscript}"), (low, high), np.e)

    water_fraction = Law(*WMF_LAWS[spec.wmf], limits=(0, spec.wmf_max))
    components = [
        Component("rock", interiors.get("rock", PowerLawRock()), None, masses("rock", "mr")),
        Component("water", interiors["water"], water_fraction, masses("water", "mw")),
    ]
    if spec.hydrogen:
        low, high = np.log10(interiors["gas"].fraction_range)
        envelope = Law(normal_cdf, ("mu_log_amf", "sigma_log_amf"), (low, high), base=10)
        components.append(Component("gas", interiors["gas"], envelope, masses("gas", "mg")))
    fixed = spec.fixed.plain()
    return Population(spec, tuple(components), shares_by_period, orbits, spec.parameters, fixed)
