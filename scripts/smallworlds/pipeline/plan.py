"""What one invocation runs and where it writes: the papers, or a user's own files."""

import datetime
import os
from dataclasses import dataclass, field
from pathlib import Path

from smallworlds.errors import UserError
from smallworlds.files import sha256
from smallworlds.pipeline.models import Config, entries, merged, sample_cuts


@dataclass
class Plan:
    """`mode` is papers, planets or survey. `notes` tell the user what was cut or left out."""

    config: Config
    root: str
    mode: str = "papers"
    catalog_date: str | None = None
    notes: list[str] = field(default_factory=list)


def own_file(path: str) -> Path:
    if not Path(path).is_file():
        raise UserError(f"{path}: no such file.")
    if set("{}") & set(path):
        raise UserError(f"{path}: Snakemake cannot take braces in a path. Rename the file.")
    return Path(path)


def checksums(paths: list[str | None]) -> list[str]:
    """A user's file may be swapped for an older one, which its time stamp would not show."""
    return [sha256(own_file(path)) for path in paths if path]


def _plan_planets(plan: Plan) -> None:
    """Reads the file now, so that a bad one is refused before any job starts."""
    # Imported here: pandas would add half a second to every other run's start.
    from smallworlds.data.catalogs.cuts import require_size, select
    from smallworlds.data.catalogs.planets import read_planets

    config, section = plan.config, plan.config["stellar_type"]
    path, fewest = own_file(config["planets"]), section["min_planets"]
    planets = read_planets(path)
    selection = select(planets, config["cuts"])
    require_size(selection, path, fewest)
    plan.notes.append(f"{path}: {selection.report()}")
    samples: Config = {"all": {"catalog": "own", "label": path.stem}}
    section["hierarchical_samples"] = ["all"]
    section["hierarchical_models"]["h2_mass"] = None

    by_host = {kind: {"catalog": "own", "hosts": kind} for kind in ("M", "FGK")}
    sizes = {k: len(select(planets, sample_cuts(config, e)).kept) for k, e in by_host.items()}
    if min(sizes.values()) >= fewest:
        for kind, entry in by_host.items():
            samples[kind.lower()] = entry | {"label": f"{kind} hosts", "models": ["rock"]}
    else:
        plan.notes.append(
            f"Left out: the comparison of M with FGK hosts. It needs host temperatures (teff_k) "
            f"for {fewest} planets of each, and there are {sizes['M']} and {sizes['FGK']}."
        )
    known = int(selection.kept["teq_k"].notna().sum())
    if known < fewest:
        samples["all"]["models"] = ["rock"]
        section["hierarchical_models"] = {"h1": section["hierarchical_models"]["h1"]}
        plan.notes.append(
            "Left out: the fits with water or gas, and the class probabilities. They need "
            f"equilibrium temperatures (teq_k) for {fewest} planets, and there are {known}."
        )
    elif unknown := len(selection.kept) - known:
        plan.notes.append(f"{unknown} planets have no teq_k and take the others' distribution.")
    section["samples"] = samples
    config["catalog_files"]["own"] = str(path.absolute())
    plan.mode, plan.root = "planets", f"{config['results']}/own/{path.stem}"


def _plan_survey(plan: Plan) -> None:
    config, section = plan.config, plan.config["waterfall"]
    if bool(config["survey_stars"]) == bool(config["survey_completeness"]):
        raise UserError("survey_planets needs one of survey_stars and survey_completeness.")
    if config["survey_completeness"] and not config["survey_stars_searched"]:
        raise UserError("survey_completeness needs survey_stars_searched, the number of stars.")
    config["surveys"]["own"]["stars_searched"] = config["survey_stars_searched"]
    own = {"survey": "own", "recipe": "corrected"}
    section["models"] = {name: e | own for name, e in entries(section["own_models"]).items()}
    plan.mode = "survey"
    plan.root = f"{config['results']}/own/{own_file(config['survey_planets']).stem}"


def make_plan(config: Config) -> Plan:
    plan = Plan(config := merged(config, {}), config["results"].rstrip("/"))
    own_data = config["planets"] or config["survey_planets"]
    if config["simulation"] and (own_data or config["catalogs"] != "pinned"):
        raise UserError("The demo simulates every input, so it cannot be given real planets.")
    if config["planets"] and config["survey_planets"]:
        raise UserError("Give planets or survey_planets, one in each run.")
    if not config["survey_planets"] and (config["survey_stars"] or config["survey_completeness"]):
        raise UserError("survey_stars and survey_completeness need survey_planets.")

    tables = {name: config[f"{name}_table"] for name in ("rock", "water", "gas")}
    if tables := {name: own_file(path) for name, path in tables.items() if path}:
        config["interiors"] |= {k: {"grid": "table", "file": str(v)} for k, v in tables.items()}
        plan.root += "/interior/" + "+".join(path.stem for path in tables.values())
    if config["planets"]:
        _plan_planets(plan)
    elif config["survey_planets"]:
        _plan_survey(plan)
    elif config["catalogs"] != "pinned":
        # Through the environment, cluster jobs that start after midnight see the same date.
        today = os.environ.setdefault("SMALLWORLDS_TODAY", datetime.date.today().isoformat())
        plan.catalog_date = today if config["catalogs"] == "current" else config["catalogs"]
        if config["catalogs"] != "current":
            for name in config["current_urls"]:
                own_file(f"resources/current/{plan.catalog_date}/{name}")
        plan.root += f"/current/{plan.catalog_date}"
    return plan
