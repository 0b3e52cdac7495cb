"""What a config's sections must agree on, so that every job of its mode can run."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from smallworlds.errors import UserError
from smallworlds.interiors.spec import GRIDS
from smallworlds.pipeline.settings import Config
from smallworlds.population.mixture import fraction_law
from smallworlds.spec import require, require_known

# The settings as they were written, where a null still shows what was switched off.
Written = Mapping[str, Any]


@contextmanager
def _at(where: str) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(f"{where}: {str(error).rstrip('.')}.".replace("?.", "?")) from None


def _check_mode(config: Config, written: Written, defaults: Written) -> None:
    with _at("simulation"):
        real = config.mode != "papers" or config.catalogs != "pinned"
        problem = "the demo simulates every input, so it cannot be given real planets"
        require(not (config.simulation and real), problem)
    with _at("catalogs"):
        unused = config.mode != "papers" and config.catalogs != "pinned"
        require(not unused, "your own planets or survey are fitted without those catalogues")
    with _at("survey_planets"):
        stars, completeness = config.survey_stars, config.survey_completeness
        if config.survey_planets:
            one = bool(stars) != bool(completeness)
            require(one, "it needs one of survey_stars and survey_completeness")
            counted = stars or config.survey_stars_searched
            require(counted, "survey_completeness needs survey_stars_searched, the number of stars")
        else:
            require(not (stars or completeness), "survey_stars and survey_completeness need it")
    with _at("cuts"):
        unused = config.mode == "joint" and written["cuts"] != defaults["cuts"]
        require(not unused, "the joint fit has its own, so set joint.defaults.cuts")
    with _at("split"):
        require(not config.own_split or config.mode == "planets", "it needs planets=FILE alone")
    with _at("columns"):
        files = ["planets", "survey_planets", "survey_stars", "survey_completeness"]
        given = [key for key in files if getattr(config, key)]
        given += [f"{name}_table" for name in config.interiors if config.interior(name).file]
        require_known(config.columns, [*given, *config.catalog_files], "its keys name your files")
    if config.mode == "planets":
        for name in config.stellar_type.samples:
            entry = written["stellar_type"]["samples"][name]
            with _at(f"stellar_type.samples.{name}"):
                require(
                    entry == defaults["stellar_type"]["samples"].get(name),
                    "planets=FILE fits that file alone. Choose its planets with the top-level "
                    "cuts, or list the file in catalog_files and run without planets",
                )


def _check_waterfall(config: Config, written: Written, defaults: Written) -> None:
    section, used = config.waterfall, set(defaults["waterfall"]["defaults"]["priors"])
    for group in "models", "check_models", "own_models":
        fitted = config.mode == ("survey" if group == "own_models" else "papers")
        for name, model in getattr(section, group).items():
            entry, window = written["waterfall"][group][name], config.survey(model.survey).radius_re
            used |= set(model.parameter_names())
            with _at(f"waterfall.{group}.{name}"):
                require_known(entry.get("priors", {}), model.parameter_names(), "priors")
                if not fitted:
                    continue
                if model.recipe == "corrected":
                    literal = entry.get("engine") == "literal"
                    require(not literal, "the corrected recipe has no literal engine")
                else:
                    model.require_grid_to_hold(window)
                require(model.confined, "confined is not a setting")
                own = model.survey == "own"
                require(own == (group == "own_models"), "only own_models fit your own survey")
                heated = not (own and model.hosts == "survey" and config.survey_completeness)
                require(heated, "hosts: survey needs survey_stars")
                twice = group == "check_models" and name in section.models
                require(not twice, "waterfall.models has that name too")
    with _at("waterfall.defaults.priors"):
        require_known(section.defaults["priors"], used)
    group = "own_models" if config.mode == "survey" else "models"
    with _at(f"waterfall.{group}"):
        models = getattr(section, group)
        require("I" in models, "the figures need Model I, so it cannot be switched off")
        corrected = any(model.recipe == "corrected" for model in models.values())
        require(corrected, "the scorecard needs a model with the corrected recipe")
    with _at("surveys.cks"):
        require(config.surveys.cks.stars_searched, "it needs stars_searched")


def _check_interiors(config: Config) -> None:
    alternatives = list(config.checks.alternative_grids.items())
    for name, grid in [*((name, None) for name in config.interiors), *alternatives]:
        with _at(f"checks.alternative_grids.{name}" if grid else f"interiors.{name}"):
            require_known([name], config.interiors)
            require_known([grid] if grid else [], GRIDS)
            if (grid := grid or config.interior(name).grid) != "table":
                require((grid == "exoplex") == (name == "rock"), f"{grid} is not a grid for {name}")


def _check_density(config: Config, written: Written) -> None:
    section = config.stellar_type
    for group in "models", "hierarchical_models":
        for name, model in getattr(section, group).items():
            with _at(f"stellar_type.{group}.{name}"):
                require(model.compositions, "it needs compositions")
                require_known(model.compositions, config.interiors, "interiors")
                require(model.unexplained or group == "models", "it needs a prior in unexplained")
                twice = group != "models" and name in section.models
                require(not twice, "stellar_type.models has that name too")
                for part in model.compositions:
                    held = GRIDS.get(config.interior(part).grid)
                    fraction_law(model, part, held.fractions if held else (1e-12, 1))
    rocky = [name for name, model in section.models.items() if model.is_single_rock]
    with _at("stellar_type.models"):
        require(rocky, "the figures need one model of rock alone with a log-normal law")
    with _at("stellar_type.hierarchical_models"):
        quotable = any(model.gives_core_fraction for model in section.hierarchical_models.values())
        require(quotable, "the core fraction needs at least one with rock, log-normal and no slope")
    with _at("catalog_files"):
        require("luque" not in config.catalog_files, "the name luque is taken")
    for name, sample in section.samples.items():
        with _at(f"stellar_type.samples.{name}"):
            require_known([sample.catalog], ["luque", *config.catalog_files], "catalog")
            if (chosen := sample.hierarchical_models) is not None:
                require_known(chosen, section.hierarchical_models, "hierarchical_models")
                quotable = any(section.hierarchical_models[k].gives_core_fraction for k in chosen)
                require(quotable, "hierarchical_models: none gives a core fraction")
            if sample.models is not None:
                require_known(sample.models, section.models, "models")
                require(rocky[0] in sample.models, f"models: Table 2 needs {rocky[0]} among them")
    samples, models = (written["stellar_type"][key] for key in ("samples", "models"))
    for where, names, known in (
        ("stellar_type.hierarchical_samples", section.hierarchical_samples, samples),
        ("checks.density_samples", config.checks.density_samples, samples),
        ("checks.grid_samples", config.checks.grid_samples, samples),
        ("checks.grid_models", config.checks.grid_models, models),
    ):
        with _at(where):
            require_known(names, known)
    with _at("stellar_type.hierarchical_samples"):
        left = set(section.hierarchical_samples) & set(section.samples)
        require(left or config.mode != "papers", "all of them are switched off")


def _check_joint(config: Config, written: Written) -> None:
    section = config.joint
    with _at("joint.models"):
        for name, parts in {
            "full": ("rock", "water", "gas"),
            "steam_only": ("rock", "water"),
        }.items():
            kept = name in section.models and section.models[name].compositions == parts
            require(kept, f"the limits need {name}, with the compositions {', '.join(parts)}")
        data = {(model.survey, model.catalog, model.cuts) for model in section.models.values()}
        require(len(data) == 1, "rivals must share their data, so set those in joint.defaults")
    known = section.models["full"].replace(without=[]).parameter_names()
    with _at("joint.defaults.priors"):
        require_known(section.defaults["priors"], known)
    for group in "models", "check_models":
        for name, model in getattr(section, group).items():
            with _at(f"joint.{group}.{name}"):
                priors = written["joint"][group][name].get("priors", {})
                require_known(priors, model.parameter_names(), "priors")
                require_known([model.catalog], ["luque", *config.catalog_files], "catalog")
                require(model.survey != "own", "give your own survey as survey_planets")
                for part in model.compositions:
                    config.interior(part, model.grids.get(part))
                if group == "check_models":
                    require(name not in section.models, "joint.models has that name too")
                    require(len(model.compositions) == 3, "it needs all three compositions")
    for name, truth in section.truths.items():
        with _at(f"joint.truths.{name}"):
            require_known(truth, known)


def check(config: Config, written: Written, defaults: Written) -> None:
    _check_mode(config, written, defaults)
    _check_waterfall(config, written, defaults)
    _check_interiors(config)
    _check_density(config, written)
    _check_joint(config, written)
