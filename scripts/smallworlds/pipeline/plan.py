"""What one invocation fits and where it writes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from smallworlds.data.specs import Naming, Split
from smallworlds.files import sha256
from smallworlds.interiors.spec import STEAM_GRID
from smallworlds.papers.waterfall.roles import Roles
from smallworlds.pipeline.bundle import REFERENCE, shipped
from smallworlds.pipeline.config import load_config
from smallworlds.pipeline.digest import code_digest
from smallworlds.pipeline.locations import DOWNLOADS, manifest_of, own_file, reference_grids
from smallworlds.pipeline.settings import Config, SampleSpec
from smallworlds.population.joint_spec import JointModel
from smallworlds.population.specs import DensityModel, SurveyModel, core_models
from smallworlds.spec import Spec


def _plain(value: Any) -> Any:
    """Snakemake notices a change in a rule's parameters only if they are plain values."""
    if isinstance(value, Spec):
        return value.plain()
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value


@dataclass(frozen=True)
class Plan:
    """`notes` tell the user what was cut or left out. Too few own planets are not `fitted`."""

    config: Config
    root: str
    models: Mapping[str, SurveyModel]
    check_models: Mapping[str, SurveyModel]
    samples: Mapping[str, SampleSpec]
    hierarchical_models: Mapping[str, DensityModel]
    hierarchical_samples: tuple[str, ...]
    catalog_files: Mapping[str, str]
    catalog_date: str | None = None
    notes: tuple[str, ...] = ()
    comparisons: Mapping[str, Split] = field(default_factory=dict)
    fitted: bool = True

    @property
    def mode(self) -> str:
        return self.config.mode

    @property
    def simulated(self) -> bool:
        return self.config.simulation is not None

    @property
    def waterfall(self) -> str:
        """The folder of the period-radius analysis."""
        return self.root if self.mode == "survey" else f"{self.root}/waterfall"

    @property
    def stellar_type(self) -> str:
        """The folder of the density analysis."""
        return self.root if self.mode == "planets" else f"{self.root}/stellar_type"

    def step(
        self,
        task: str,
        entry_point: str = "compute",
        simulated: bool = False,
        watch: Iterable[str | None] = (),
        **settings: object,
    ) -> dict[str, object]:
        """A rule's parameters. A change to any, or to the code that the task imports, reruns it.

        `watch` lists input files: a user's may be swapped for an older one, which its time stamp
        would not show.
        """
        own = [file for file in watch if file and file not in self.manifest]
        return {
            "task": task,
            "settings": _plain(settings),
            "code": None
            if entry_point == "fetch"
            else code_digest(task.split(":")[0], entry_point),
            "simulated": self.simulated or simulated,
            "watch": [sha256(own_file(file)) for file in own],
        }

    # Inputs

    @cached_property
    def manifest(self) -> dict[str, dict[str, str]]:
        return manifest_of(self.config)

    @property
    def input_names(self) -> list[str]:
        """The demo has no published histogram to simulate."""
        return [name for name in self.manifest if not (self.simulated and "_histogram" in name)]

    @property
    def named_files(self) -> list[str]:
        """The inputs that the config names, whether a user's or the manifest's."""
        config = self.config
        paths = [config.planets, config.survey_planets, config.survey_stars, config.genesis]
        paths += [config.reference, config.survey_completeness, *self.catalog_files.values()]
        paths += [x for name in config.interiors for x in config.files_of(config.interior(name))]
        return list(filter(None, paths))

    def source(self, name: str) -> str:
        """Where an input is: a file of the manifest by its name, or a user's by its path."""
        if name not in self.manifest:
            return name
        return f"{self.root}/inputs/{name}" if self.simulated else f"{DOWNLOADS}/{name}"

    def naming(self, catalog: str) -> Naming:
        return self.config.naming(
            "planets" if catalog == "own" and self.config.planets else catalog
        )

    def columns_cut_on(self, catalog: str) -> list[str]:
        joint = {**self.joint_models, **self.joint_check_models}.values()
        cuts = [self.config.cuts_of(x) for x in self.samples.values() if x.catalog == catalog]
        cuts += [model.cuts for model in joint if model.catalog == catalog]
        cuts += [self.config.waterfall.tepcat_cuts] * (catalog == "tepcat")
        return sorted({column for each in cuts for column in each.between})

    def catalog_source(self, catalog: str) -> str:
        name = self.catalog_files[catalog]
        if self.catalog_date and name in self.config.current_urls:
            return f"resources/current/{self.catalog_date}/{name}"
        return self.source(name)

    def interior(self, composition: str, grid: str | None = None) -> str:
        grid = self.config.interior(composition, grid).grid
        return f"{self.root}/data/interiors/{grid}/{composition}.npz"

    def grid_files(self, composition: str, grid: str) -> list[str]:
        return self.config.files_of(self.config.interior(composition, grid))

    # The period-radius analysis

    @cached_property
    def roles(self) -> Roles:
        return Roles.from_models(self.models)

    def survey_model(self, name: str) -> SurveyModel:
        return {**self.check_models, **self.models}[name].trimmed()

    def survey_of(self, model: str) -> str:
        return f"{self.root}/data/surveys/{self.survey_model(model).survey}.npz"

    def survey_inputs(self, model: str) -> dict[str, str | list[str]]:
        gas = [self.interior("gas")] if self.survey_model(model).hydrogen else []
        steam = f"{self.root}/data/steam/water.npz"
        if self.survey_model(model).stays_inside:
            steam = self.interior("water", STEAM_GRID)
        return {"survey": self.survey_of(model), "interiors": [steam, *gas]}

    @property
    def shown_fit(self) -> str:
        """The figures show the paper's Model I, and for a user's survey the best model."""
        if self.mode == "survey":
            return f"{self.root}/summaries/best.nc"
        return self.survey_fits([self.roles.reference])[0]

    def survey_fits(self, models: Iterable[str]) -> list[str]:
        folders = {True: self.waterfall, False: f"{self.root}/checks"}
        return [f"{folders[name in self.models]}/fits/{name}.nc" for name in models]

    # The density analysis

    def density_model(self, name: str) -> DensityModel:
        return self.config.stellar_type.all_models[name].trimmed()

    @property
    def rocky_model(self) -> str:
        """The pseudo-likelihood fit of rock alone, which every sample gets."""
        return next(
            k for k, model in self.config.stellar_type.models.items() if model.is_single_rock
        )

    def hierarchical_of(self, sample: str) -> list[str]:
        """Beyond `hierarchical_samples`, those that give the core fraction of its compositions."""
        models = self.hierarchical_models
        if chosen := self.samples[sample].hierarchical_models:
            return list(chosen)
        if sample in self.hierarchical_samples:
            return list(models)
        known = {
            x for name in self.models_of(sample) for x in self.density_model(name).compositions
        }
        possible = [name for name, model in models.items() if set(model.compositions) <= known]
        return core_models(models, possible) or core_models(models, models)

    def core_models_of(self, sample: str) -> list[str]:
        return core_models(self.hierarchical_models, self.hierarchical_of(sample))

    def max_radius_re(self, sample: str) -> float | None:
        return self.config.cuts_of(self.samples[sample]).max_radius_re

    def models_of(self, sample: str) -> list[str]:
        return list(self.samples[sample].models or self.config.stellar_type.models)

    @property
    def labels(self) -> dict[str, str]:
        return {name: sample.label or name for name, sample in self.samples.items()}

    def with_hosts(self, host_type: str) -> list[str]:
        return [name for name, sample in self.samples.items() if sample.host_type == host_type]

    @property
    def compared_samples(self) -> list[str]:
        """The first sample of FGK hosts and all those of M hosts, if there are both."""
        fgk, m = self.with_hosts("FGK"), self.with_hosts("M")
        return [fgk[0], *m] if fgk and m else []

    def sample_files(self, samples: Iterable[str]) -> list[str]:
        return [f"{self.root}/data/samples/{name}.csv" for name in samples]

    def summaries(self, kind: str, samples: Iterable[str]) -> list[str]:
        return [f"{self.stellar_type}/summaries/{kind}/{name}.csv" for name in samples]

    def density_fits(self, sample: str, models: Iterable[str]) -> list[str]:
        return [f"{self.stellar_type}/fits/{sample}-{model}.nc" for model in models]

    def interiors_of(self, models: Iterable[str], **grids: str) -> list[str]:
        """The interior look-ups that these density models use, with any grids swapped."""
        used = [name for model in models for name in self.density_model(model).compositions]
        return [self.interior(name, grids.get(name)) for name in dict.fromkeys(used)]

    def class_inputs(self, sample: str) -> dict[str, str | list[str]]:
        """The demo's planets are classed by its own joint fit."""
        catalog = self.samples[sample].catalog
        inputs: dict[str, str | list[str]] = {
            "file": self.catalog_source(catalog)
            if catalog in self.catalog_files
            else f"{self.root}/data/catalogs/{catalog}.csv",
            "sample": f"{self.root}/sample.csv"
            if self.mode == "planets"
            else self.sample_files([sample]),
        }
        if own := self.config.reference or self.simulated and self.joint_fits(["full"]):
            return inputs | {"reference": own, "grids": []}
        grids = {file for _, files in reference_grids(load_config({})).values() for file in files}
        return inputs | {
            "reference": shipped(REFERENCE),
            "grids": list(map(self.source, sorted(grids))),
        }

    def classed_hosts(self, sample: str) -> tuple[float | None, float | None] | None:
        """A catalogue's planets are classed between these temperatures, and a user's all."""
        cuts = self.config.cuts_of(self.samples[sample])
        return None if self.mode == "planets" else (cuts.min_teff_k, cuts.max_teff_k)

    # The joint analysis

    @cached_property
    def joint_models(self) -> dict[str, JointModel]:
        own = {"survey": "own", "catalog": "own"} if self.mode == "joint" else {}
        return {name: x.replace(**own).trimmed() for name, x in self.config.joint.models.items()}

    @cached_property
    def joint_check_models(self) -> dict[str, JointModel]:
        """Each case, and its rival without H/He."""
        cases = self.config.joint.check_models if self.mode == "papers" else {}
        rivals = {
            f"{k}-steam_only": x.replace(compositions=["rock", "water"]) for k, x in cases.items()
        }
        return {name: model.trimmed() for name, model in {**cases, **rivals}.items()}

    def joint_model(self, name: str) -> JointModel:
        return self.joint_models.get(name) or self.joint_check_models[name]

    def joint_fits(self, models: Iterable[str]) -> list[str]:
        folders = {True: "joint/fits", False: "checks/fits/joint"}
        return [f"{self.root}/{folders[name in self.joint_models]}/{name}.nc" for name in models]

    def joint_inputs(self, name: str) -> dict[str, str | list[str]]:
        model = self.joint_model(name)
        return {
            "survey": f"{self.root}/data/surveys/{model.survey}.npz",
            "catalog": f"{self.root}/data/catalogs/{model.catalog}.csv",
            "interiors": [self.interior(x, model.grids.get(x)) for x in model.compositions],
        }
