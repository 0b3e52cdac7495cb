"""The functions that a notebook calls. They run the same code as the workflow's rules."""

import logging
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import reduce
from operator import add
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from smallworlds.data.catalogs import planets as catalogs
from smallworlds.data.sample import Sample
from smallworlds.data.specs import Naming
from smallworlds.data.surveys.survey import Survey
from smallworlds.errors import UserError
from smallworlds.inference.density_fit import DensityFit
from smallworlds.inference.fit import Provenance, library_versions
from smallworlds.inference.joint_fit import JointFit
from smallworlds.inference.loading import AnyFit
from smallworlds.inference.survey_fit import SurveyFit
from smallworlds.interiors.densities import build_sample, with_densities
from smallworlds.likelihoods.likelihood import Likelihood
from smallworlds.likelihoods.of_sample import samples_likelihood
from smallworlds.pipeline.config import load_config
from smallworlds.pipeline.digest import code_digest
from smallworlds.pipeline.inputs import Inputs
from smallworlds.pipeline.settings import Config
from smallworlds.population.joint_spec import JointModel
from smallworlds.population.period_radius import orbits_of, survey_population
from smallworlds.population.specs import DensityModel, SurveyModel
from smallworlds.spec import require, require_known

Model = SurveyModel | DensityModel | JointModel
type Data = pd.DataFrame | Sample | Survey | str


def read_planets(path: str | Path, columns: Mapping[str, str | int] | None = None) -> pd.DataFrame:
    """Reads measured masses and radii from a table or a catalogue export.

    Gives one row for each row of the file, with the columns name, system, mass_me, mass_err_me,
    radius_re and radius_err_re (Earth units; two-sided errors averaged), period_d (days), teq_k
    and teff_k (kelvin), row (in the file) and reason (why no fit can use the row, or empty). The
    file's other columns follow. `columns` names any that we do not know, by header or by number:
    `{"mass_mj": "M2", "mass_err": 4}`.
    """
    naming = Naming.of({"columns": columns or {}}, "read_planets")
    planets = catalogs.read_planets(Path(path).expanduser(), naming, carry=True)
    for note in planets.attrs.pop("notes"):
        logging.getLogger(__name__).warning("%s", note)
    return planets


def read_survey(
    planets: str | Path,
    stars: str | Path | None = None,
    completeness: str | Path | None = None,
    stars_searched: int | None = None,
    **settings: object,
) -> Survey:
    """A transit survey: "cks", "dr25", or your own planet list with its stars or its map.

    A `completeness` map needs `stars_searched`. `settings` are keys of the config, such as
    `surveys={"own": {"period_d": (1, 50)}}` for the window in days, or
    `columns={"survey_stars": {"cdpp_ppm": "noise"}}`.
    """
    require(isinstance(planets, str | Path), "read_survey takes paths. Save the table first.")
    if planets in ("cks", "dr25") and not (stars or completeness):
        return Inputs(load_config(settings)).survey(str(planets))
    files = {"survey_planets": planets, "survey_stars": stars, "survey_completeness": completeness}
    own = files | {"survey_stars_searched": stars_searched}
    return Inputs(load_config(settings | own)).survey("own")


def _models(config: Config, own_survey: bool = False) -> dict[str, Model]:
    section = config.waterfall
    surveys = {**section.check_models, **section.models}
    if own_survey:
        surveys = {name: spec.replace(recipe="corrected") for name, spec in surveys.items()}
        surveys |= section.own_models
    return {
        **config.joint.check_models,
        **config.joint.models,
        **surveys,
        **config.stellar_type.all_models,
    }


def model(name: str, **changes: Any) -> Model:
    """The spec of a model in config/config.yaml, such as "h2", "I_corrected" or "full".

    `changes` are keys of a model's entry there, such as `wmf="uniform"` or `priors={...}`.
    """
    models = _models(load_config({}))
    require_known([name], models, "model")
    return models[name].replace(**changes)


def _require_effect(settings: Collection[str], data: list[Data], chosen: str | Model) -> None:
    """A setting that could change nothing here is refused, not ignored."""
    named = [part for part in data if isinstance(part, str)]
    samples = load_config({}).stellar_type.samples
    uncut = any(isinstance(part, Sample | Survey) for part in data) or any(
        name not in samples or not samples[name].apply_cuts for name in named
    )
    for key, problem in {
        "cuts": uncut and "these data take no cuts. Pass a table from read_planets",
        "surveys": len(named) < len(data) and "pass it to read_survey",
        **dict.fromkeys(
            ["waterfall", "joint"],
            not isinstance(chosen, str) and "change the spec with its replace method",
        ),
    }.items():
        require(key not in settings or not problem, f"{key} would have no effect: {problem}.")


def _sample(data: Data, inputs: Inputs) -> Sample:
    section, rock = inputs.config.stellar_type, inputs.interior("rock")
    if isinstance(data, str):
        require_known([data], section.samples, "sample (for a file, call read_planets first)")
        return Sample.from_table(
            inputs.sample(data), inputs.config.cuts_of(section.samples[data]).max_radius_re
        )
    if isinstance(data, Sample):  # its densities follow the rock that is in force
        table = data.table().assign(system=data.system[data.position.argsort()])
        return Sample.from_table(with_densities(table, rock), float(np.max(data.max_radius_re)))
    if not isinstance(data, pd.DataFrame):
        raise UserError("This model fits masses and radii. Give it the table of read_planets.")
    cuts = inputs.config.cuts
    planets = catalogs.from_frame(data, cuts.between)
    return Sample.from_table(
        build_sample(planets, rock, "planets", cuts, section.min_planets).kept, cuts.max_radius_re
    )


def _survey(data: Data, inputs: Inputs) -> Survey:
    if isinstance(data, str):
        require_known([data], ["cks", "dr25"], "survey (for a file, call read_survey first)")
        return inputs.survey(data)
    if not isinstance(data, Survey):
        raise UserError("This model fits periods and radii. Give it the result of read_survey.")
    return data


def _joint_likelihood(parts: list[Data], spec: JointModel, inputs: Inputs) -> Likelihood:
    from smallworlds.likelihoods.joint import Joint, weighed_sample  # Numba is slow to import

    advice = 'The joint model takes a survey and then planets with masses: ["cks", "dace"].'
    require(len(parts) == 2 and isinstance(parts[1], str | pd.DataFrame), advice)
    survey, planets = parts
    detected = _survey(survey, inputs)
    spec = spec.replace(
        survey=survey if isinstance(survey, str) else "own",
        catalog=planets if isinstance(planets, str) else "own",
    )
    if isinstance(planets, str):
        require_known([planets], inputs.config.catalog_files, "catalogue")
        catalog = inputs.catalog(planets, *spec.cuts.between)
    else:
        catalog = catalogs.from_frame(planets, spec.cuts.between)
    interiors = inputs.interiors_of(spec)
    return Joint(spec, interiors, detected, weighed_sample(catalog, spec, interiors["rock"]))


def _likelihood(
    data: Data | list[Data], chosen: str | Model, inputs: Inputs, settings: Collection[str] = ()
) -> Likelihood:
    parts, seed = data if isinstance(data, list) else [data], inputs.config.seed
    require(parts, "There are no data to fit.")
    _require_effect(settings, parts, chosen)
    if isinstance(chosen, str):
        models = _models(inputs.config, own_survey=isinstance(parts[0], Survey))
        require_known([chosen], models, "model")
        chosen = models[chosen]
    if isinstance(chosen, JointModel):
        require("cuts" not in settings, "cuts would have no effect: the joint model has its own.")
        return _joint_likelihood(parts, chosen, inputs)
    if isinstance(chosen, DensityModel):
        samples = [_sample(part, inputs) for part in parts]
        return samples_likelihood(chosen, inputs.interiors_of(chosen), samples, seed)
    from smallworlds.likelihoods.of_survey import survey_likelihood  # Numba is slow to import

    surveys = [_survey(part, inputs) for part in parts]
    chosen = chosen.replace(survey=parts[0] if isinstance(parts[0], str) else "own")
    planets = survey_population(chosen, inputs.interiors_of(chosen), orbits_of(surveys[0], chosen))
    return reduce(add, [survey_likelihood(planets, survey, seed) for survey in surveys])


def likelihood(data: Data | list[Data], model: str | Model, **settings: object) -> Likelihood:
    """What `fit` samples, for a sampler of your own. The arguments are those of `fit`.

    Call it with one point for ln L, or `log_likelihood` with a (points, parameters) array.
    `population.parameters`
    names the columns, with their units and priors, and `from_unit` is their prior transform.
    """
    return _likelihood(data, model, Inputs(load_config(settings)), settings)


def fit(
    data: Data | list[Data] | Likelihood, model: str | Model | None = None, **settings: object
) -> AnyFit:
    """Samples p(θ | data) ∝ p(θ) L(data | θ) until it has converged, or raises `NotConverged`.

    `data` is a table from `read_planets`, which gets the config's cuts; a survey from
    `read_survey`; the name of a sample or survey of the papers, such as "dace_m" or "cks"; a
    list of independent data sets, whose likelihoods add; or a likelihood. The joint model takes
    a survey and then a table or a catalogue: `["cks", "dace"]`.

    `model` is a spec, or the name of one. As in the workflow, a name means the corrected
    recipe for a survey that you read yourself. `settings` are keys of the config, such as
    `seed=2`, `cuts={"max_radius_re": 2}` or `mirror="folder"`.
    """
    inputs = Inputs(load_config(settings))
    if isinstance(data, Likelihood):
        require(model is None, "A likelihood already has its model.")
        found = data
    elif model is None:
        raise UserError('Name a model, such as "h2" for planets or "I_corrected" for a survey.')
    else:
        found = _likelihood(data, model, inputs, settings)
    name, config = model if isinstance(model, str) else "custom", inputs.config
    result: AnyFit
    # Named as the workflow names its fits, since the name seeds the sampler.
    if isinstance(found.population.spec, SurveyModel):
        result = SurveyFit.of(found, name, config.emcee, config.seed)
    elif isinstance(found.population.spec, JointModel):
        result = JointFit.of(found, name, config.emcee, config.seed)
    else:
        name = f"{data}-{name}" if isinstance(data, str) else name
        result = DensityFit.of(found, name, config.dynesty, config.seed)
    code = code_digest(type(result).__module__.removeprefix("smallworlds."), "fit")
    return replace(result, provenance=Provenance(inputs.checksums, code, library_versions()))
