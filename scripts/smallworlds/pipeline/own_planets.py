"""Which samples and fits a user's own planets allow."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd

from smallworlds.data.catalogs.cuts import require_size, select
from smallworlds.data.catalogs.planets import read_planets
from smallworlds.data.specs import Split
from smallworlds.data.tables.headers import header_key
from smallworlds.errors import UserError
from smallworlds.pipeline.settings import Config, SampleSpec
from smallworlds.population.specs import DensityModel, core_models
from smallworlds.spec import require


@dataclass
class OwnPlan:
    """`models` are the hierarchical ones, and `notes` tell what was cut or left out."""

    samples: dict[str, SampleSpec]
    models: dict[str, DensityModel]
    notes: list[str]
    comparisons: dict[str, Split] = field(default_factory=dict)
    fitted: bool = True


def _require_splittable(planets: pd.DataFrame, column: str) -> None:
    """The fits model an upper cut on the radius, but no other cut on what they predict."""
    require(pd.api.types.is_numeric_dtype(planets[column]), f"split: {column} is not a number.")
    known, follows = planets.dropna(subset=column), False
    if column not in ("period_d", "teq_k", "teff_k", "mass_me") and known[column].nunique() > 4:
        # At a given mass, a density or a core fraction is all but a function of the radius.
        values = np.log(known[column]) if (known[column] > 0).all() else known[column]
        both = np.column_stack([values, np.log(known["radius_re"])])
        of_mass = np.vander(np.log(known["mass_me"]), 2)
        rest = both - of_mass @ np.linalg.lstsq(of_mass, both)[0]
        follows = abs(np.corrcoef(rest.T)[0, 1]) > 0.98
    if follows or re.match(r"(pl(anet)?_)?(rho|dens|grav)(?!.*(star|_a$))", header_key(column)):
        raise UserError(
            f"split: {column} is the planets' radius or density, or follows from those. Its two "
            "sides would differ in composition whatever the population."
        )


def _sides(config: Config, split: Split) -> dict[str, SampleSpec]:
    low, high = config.cuts.between.get(split.column, (None, None))
    ranges = {"<": (low, split.value), "≥": (split.value, high)}
    return {
        name: SampleSpec.of(
            {
                "catalog": "own",
                "label": f"{split.column} {sign} {split.value:g}",
                "cuts": {"between": {split.column: ends}},
            }
        )
        for name, (sign, ends) in zip(split.samples, ranges.items(), strict=True)
    }


def _add_comparison(
    plan: OwnPlan,
    name: str,
    split: Split,
    sides: dict[str, SampleSpec],
    planets: pd.DataFrame,
    config: Config,
) -> str:
    """If a side is too small, adds nothing and says so."""
    fewest, rocky = config.stellar_type.min_planets, _rocky(config)
    kept = [select(planets, config.cuts_of(sample)).kept for sample in sides.values()]
    if min(map(len, kept)) < fewest:
        return f"for {fewest} planets of each, and there are {len(kept[0])} and {len(kept[1])}."
    heated = all(table["teq_k"].count() >= fewest for table in kept)
    chosen = core_models(plan.models, plan.models if heated else _dry(plan))
    changes = {
        "models": rocky,
        "hierarchical_models": chosen or core_models(plan.models, plan.models),
    }
    plan.samples |= {side: sample.replace(**changes) for side, sample in sides.items()}
    plan.comparisons[name] = split
    return ""


def _rocky(config: Config) -> list[str]:
    return [name for name, model in config.stellar_type.models.items() if model.is_single_rock][:1]


def _dry(plan: OwnPlan) -> list[str]:
    return [name for name, model in plan.models.items() if model.compositions == ("rock",)]


def plan_own_planets(config: Config, path: Path, asked_for: Collection[str]) -> OwnPlan:
    """Reads the file now, so that a bad one is refused before any job starts.

    `asked_for` names the hierarchical models that the user's own config mentions.
    """
    section, split = config.stellar_type, config.own_split
    numeric = [*config.cuts.between, *([split.column] if split else [])]
    planets = read_planets(path, config.naming("planets"), numeric=numeric)
    selected, fewest = select(planets, config.cuts), section.min_planets
    require_size(selected, path, fewest if split or planets["reason"].ne("").all() else 0)
    notes = [f"{path}: {selected.report()}", *planets.attrs["notes"]]
    whole = {"all": SampleSpec(catalog="own", label=path.stem)}
    plan = OwnPlan(whole, dict(section.hierarchical_models), notes)
    if len(selected.kept) < fewest:
        notes.append(
            f"Left out: every fit, since that needs {fewest} planets. Each is still classed."
        )
        plan.fitted = False
        return plan
    for name in [k for k, model in plan.models.items() if model.slope and k not in asked_for]:
        if len(plan.models) > 1:
            del plan.models[name]
            notes.append(
                f"Left out: {name}, whose fractions depend on mass, because it is slow. To fit it, "
                f'add "stellar_type={{hierarchical_models: {{{name}: {{}}}}}}" to --config.'
            )

    hosts = Split(
        column="teff_k",
        value=section.m_dwarf_below_k,
        samples=("m", "fgk"),
        id="difference",
        difference="FGK minus M",
    )
    by_host = {
        kind.lower(): SampleSpec(catalog="own", hosts=kind, label=f"{kind} hosts")
        for kind in ("M", "FGK")
    }
    if short := _add_comparison(plan, "hosts", hosts, by_host, planets, config):
        needs = f"It needs host temperatures (teff_k) {short}"
        notes.append(f"Left out: the comparison of M with FGK hosts. {needs}")
    if split:
        _require_splittable(selected.kept, split.column)
        short = _add_comparison(plan, "split", split, _sides(config, split), planets, config)
        require(not short, f"split: after the cuts, the two sides need {split.column} {short}")
        if unknown := selected.kept[split.column].isna().sum():
            notes.append(f"{unknown} planets have no {split.column}, and are on neither side.")
    if selected.kept["system"].nunique() == 1:
        notes.append("All planets share one star, so the results describe that system only.")

    known = int(selected.kept["teq_k"].count())
    if known < fewest:
        plan.samples["all"] = whole["all"].replace(models=_rocky(config))
        plan.models = {name: plan.models[name] for name in _dry(plan)}
        reason = f"equilibrium temperatures (teq_k) for {fewest} planets, and there are {known}."
        require(
            core_models(plan.models, plan.models),
            f"{path}: every hierarchical model has water or gas, which need {reason}",
        )
        notes.append(f"Left out: the fits with water or gas. They need {reason}")
    elif unknown := len(selected.kept) - known:
        notes.append(f"{unknown} planets have no teq_k and take the others' distribution.")
    return plan
