"""Makes and checks the plan of a run. Each rule file starts from `plan_of(config)`."""

import datetime
import json
import os
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from smallworlds.errors import UserError
from smallworlds.pipeline.config import load_config
from smallworlds.pipeline.locations import DOWNLOADS, LUQUE_FILES, at_hand, manifest_of, own_file
from smallworlds.pipeline.plan import Plan


def _require_own_files(plan: Plan) -> None:
    config = plan.config
    # Another manifest may lack the usual inputs, if all that it is for is `fetch`.
    usual = manifest_of(config.model_copy(update={"manifest": None}))
    for path in plan.named_files:
        if path not in plan.manifest and path not in usual:
            own_file(path)
        if set("{}<>") & set(path):
            raise UserError(f"{path}: Snakemake cannot take {{}} or <> in a path. Rename the file.")


def _require_systems(plan: Plan) -> None:
    """Systems to leave out are looked up now if the catalogue is here, or else by its first job."""
    usual, config = load_config({}), plan.config
    known = {(s.catalog, s.without) for s in usual.stellar_type.samples.values()}
    known |= {(x.catalog, x.cuts.without) for x in usual.joint.check_models.values()}
    cases = {"waterfall.tepcat_cuts": ("tepcat", config.waterfall.tepcat_cuts.without)}
    for name, sample in plan.samples.items():
        cases[f"stellar_type.samples.{name}"] = sample.catalog, config.cuts_of(sample).without
    for group in "models", "check_models":
        for name, model in getattr(config.joint, group).items():
            cases[f"joint.{group}.{name}"] = model.catalog, model.cuts.without
    for where, (catalog, systems) in cases.items():
        unchanged = plan.catalog_files.get(catalog) == usual.catalog_files.get(catalog)
        if not systems or plan.simulated or (unchanged and (catalog, systems) in known):
            continue
        file = LUQUE_FILES["selection"] if catalog == "luque" else plan.catalog_source(catalog)
        pinned = file.removeprefix(f"{DOWNLOADS}/")
        path = at_hand(pinned, plan.config) if pinned in plan.manifest else Path(file)
        if path and path.is_file():
            from smallworlds.data.catalogs.cuts import require_systems
            from smallworlds.data.catalogs.planets import read_planets

            require_systems(read_planets(path, plan.naming(catalog)), systems, f"Config {where}")


def make_plan(given: Mapping[str, Any]) -> Plan:
    config = load_config(given)
    results, section = config.results.rstrip("/"), config.stellar_type
    tables = list(filter(None, [config.rock_table, config.water_table, config.gas_table]))
    interior = "/interior/" + "+".join(Path(table).stem for table in tables) if tables else ""
    plan = Plan(
        config=config,
        root=results + interior,
        models=config.waterfall.models,
        check_models=config.waterfall.check_models,
        samples=section.samples,
        hierarchical_models=section.hierarchical_models,
        hierarchical_samples=tuple(k for k in section.hierarchical_samples if k in section.samples),
        catalog_files=config.catalog_files,
    )
    _require_own_files(plan)
    if config.planets:
        # Imported here: pandas would add half a second to every other run's start.
        from smallworlds.pipeline.own_planets import plan_own_planets

        path = Path(config.planets)
        # A relative path outlives a move of the folder, but must not pass for a pinned input.
        own = path.absolute() if str(path) in plan.manifest else path
        plan = replace(plan, catalog_files={**config.catalog_files, "own": str(own)})
        if config.survey_planets:
            return replace(
                plan, root=f"{results}/own/{Path(config.survey_planets).stem}+{path.stem}"
            )
        asked_for = given.get("stellar_type", {}).get("hierarchical_models", {})
        found = plan_own_planets(config, path, asked_for)
        return replace(
            plan,
            root=f"{results}/own/{path.stem}",
            samples=found.samples,
            hierarchical_models=found.models,
            hierarchical_samples=("all",),
            notes=tuple(found.notes),
            comparisons=found.comparisons,
            fitted=found.fitted,
        )
    if config.survey_planets:
        root = f"{results}/own/{Path(config.survey_planets).stem}"
        return replace(plan, root=root, models=config.waterfall.own_models, check_models={})
    if config.catalogs != "pinned":
        # Through the environment, cluster jobs that start after midnight see the same date.
        today = os.environ.setdefault("SMALLWORLDS_TODAY", datetime.date.today().isoformat())
        date = today if config.catalogs == "current" else config.catalogs
        plan = replace(plan, root=f"{plan.root}/current/{date}", catalog_date=date)
        for name in config.current_urls if config.catalogs != "current" else ():
            own_file(f"resources/current/{date}/{name}")
    _require_systems(plan)
    return plan


@cache
def _cached_plan(written: str) -> Plan:
    return make_plan(json.loads(written))


def plan_of(config: Mapping[str, Any]) -> Plan:
    """Snakemake's `config` is checked once, however many rule files ask."""
    return _cached_plan(json.dumps(config, default=str))
