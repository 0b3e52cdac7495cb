"""How each headline moves with each choice that the papers leave to us. No default follows it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from smallworlds.data.catalogs.cuts import select
from smallworlds.data.sample import Sample
from smallworlds.data.specs import Cuts
from smallworlds.inference.intervals import interval, separation_sigma
from smallworlds.inference.specs import Dynesty
from smallworlds.inference.survey_fit import SurveyFit
from smallworlds.interiors.densities import with_densities
from smallworlds.interiors.interior import Interior
from smallworlds.papers.checks.quick_fits import MIN_PLANETS, quick_fits
from smallworlds.papers.stellar_type.host_types import rocky_reweighting
from smallworlds.papers.stellar_type.quoted import core_fraction
from smallworlds.papers.waterfall.class_shares import class_shares, other_levels
from smallworlds.papers.waterfall.mass_radius_map import MassRadiusMap
from smallworlds.population.specs import DensityModel
from smallworlds.seeds import stream

Row = dict[str, object]
CORE = "core fraction, {hosts} hosts (%)"
SIGNIFICANCE = "FGK against M (sigma)"
SHARES = {"rocky": "rocky", "water": "water-rich", "hydrogen": "H/He-rich"}
WATERFALL = {"mu_mw": "water worlds' median (Earth masses)", "mu_wmf": "water mass fraction"}
WATERFALL |= {"f_star": "planets per star"}


@dataclass(frozen=True)
class _DensityHeadlines:
    catalog: pd.DataFrame
    interiors: dict[str, Interior]
    cuts: dict[str, Cuts]
    rocky: DensityModel
    core_models: list[DensityModel]
    sampler: Dynesty
    seed: int

    def _planets(self, hosts: str, valley: tuple[float, float] | None) -> pd.DataFrame:
        """With the radius cut that each planet passed."""
        cuts = self.cuts[hosts]
        planets = select(self.catalog, cuts.replace(max_radius_re=None)).kept
        limit = 10 ** valley[0] * planets["period_d"] ** valley[1] if valley else cuts.max_radius_re
        planets = planets.assign(limit_re=np.inf if limit is None else limit)
        return with_densities(planets.query("radius_re < limit_re"), self.interiors["rock"])

    def rows(
        self, sigma_dex: float | None = None, valley: tuple[float, float] | None = None
    ) -> Iterator[Row]:
        rocky, *models = (
            model.with_priors(sigma_R=(model.ranges["rock"].sigma_dex.low, sigma_dex))
            if sigma_dex
            else model
            for model in (self.rocky, *self.core_models)
        )
        cores: dict[str, dict[str, pd.Series]] = {"reproduced": {}, "corrected": {}}
        for hosts in "FGK", "M":
            if len(planets := self._planets(hosts, valley)) < MIN_PLANETS:
                return
            reweighting = rocky_reweighting(planets, rocky, self.interiors["rock"])
            nodes = 100 * 10 ** reweighting.nodes.points[:, 0]
            cores["reproduced"][hosts] = pd.Series(interval(nodes, reweighting.plain()))
            sample = Sample.from_table(planets)
            sample = replace(sample, max_radius_re=planets["limit_re"].to_numpy()[sample.position])
            rng = stream(self.seed, "choices", hosts, sigma_dex, valley)
            fits = quick_fits(sample, models, self.interiors, self.sampler, rng)
            cores["corrected"][hosts] = pd.Series(core_fraction(fits)).drop("note")
        for layer, found in cores.items():
            for hosts, core in found.items():
                yield {"headline": CORE.format(hosts=hosts), "layer": layer, **core}
            sigma = separation_sigma(found["FGK"], found["M"])
            yield {"headline": SIGNIFICANCE, "layer": layer, "value": sigma}


def _labelled(choice: str, setting: str, rows: Iterator[Row], default: bool = False) -> list[Row]:
    return [{"choice": choice, "setting": setting, "default": default, **row} for row in rows]


def _contour_rows(planets: pd.DataFrame, found: MassRadiusMap, level: float) -> Iterator[Row]:
    for name, (value, error) in class_shares(planets, found, level).items():
        if name in SHARES:
            numbers = {"value": value, "err_lo": error, "err_hi": error}
            yield {
                "headline": f"{SHARES[name]} TEPCat planets (%)",
                "layer": "reproduced",
                **numbers,
            }


def _waterfall_rows(fit: SurveyFit) -> Iterator[Row]:
    for name, headline in WATERFALL.items():
        yield {"headline": headline, "layer": "reproduced", **interval(fit.flat(name))}


def vary(
    catalog: pd.DataFrame,
    interiors: dict[str, Interior],
    classed: pd.DataFrame,
    found: MassRadiusMap,
    fits: list[SurveyFit],
    cuts: dict[str, Cuts],
    rocky: DensityModel,
    core_models: list[DensityModel],
    widest_sigma_dex: list[float],
    valley: tuple[float, float],
    sampler: Dynesty,
    seed: int,
) -> pd.DataFrame:
    """One choice at a time. `fits` are Model I, and then its variants in the lowest water mass."""
    density = _DensityHeadlines(catalog, interiors, cuts, rocky, core_models, sampler, seed)
    usual, prior = list(density.rows()), rocky.ranges["rock"].sigma_dex
    rows = []
    for sigma in sorted(filter(prior.low.__lt__, {prior.high, *widest_sigma_dex})):
        default = sigma == prior.high
        headlines = iter(usual) if default else density.rows(sigma_dex=sigma)
        rows += _labelled("widest core-fraction spread", f"{sigma:g} dex", headlines, default)
    rows += _labelled("radius cut", "flat", iter(usual), default=True)
    rows += _labelled(
        "radius cut", "valley, a fitted reading", density.rows(valley=(valley[0], valley[1]))
    )
    for level in sorted([found.level, *other_levels(found.level)]):
        setting, shares = f"{level:g} of the peak", _contour_rows(classed, found, level)
        rows += _labelled("contour level", setting, shares, default=level == found.level)
    for fit in fits:
        setting = f"{fit.spec.mass_me.water[0]:g} Earth masses" + ", rejected" * bool(fit.rejection)
        rows += _labelled("lowest water mass", setting, _waterfall_rows(fit), fit is fits[0])
    return pd.DataFrame(rows)
