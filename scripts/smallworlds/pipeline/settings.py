"""The whole configuration as one frozen spec. config/config.yaml holds the defaults."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field, field_serializer, model_validator

from smallworlds.data.specs import Cuts, Naming, Split, SurveySpec
from smallworlds.inference.specs import Dynesty, Emcee
from smallworlds.interiors.spec import InteriorSpec
from smallworlds.population.joint_spec import JointModel
from smallworlds.population.specs import Composition, DensityModel, SurveyModel
from smallworlds.population.truths import MixtureTruth, Simulation, SurveyTruth
from smallworlds.spec import Count, Fraction, Keyed, Named, Positive, Spec, merged, require

Some = Annotated[tuple[str, ...], Field(min_length=1)]


def _entries(section: Any, defaults: Any, **fixed: object) -> Any:
    """Each entry laid over the defaults. One that is null is switched off."""
    if not isinstance(section, Mapping) or not isinstance(defaults, Mapping):
        return section  # for validation to refuse
    return {
        name: merged(defaults, entry) | fixed if isinstance(entry, Mapping) else entry
        for name, entry in section.items()
        if entry is not None
    }


class _Section(Spec):
    @classmethod
    def _completed(cls, values: Mapping[str, Any]) -> dict[str, Any]:
        """Its groups of named entries, with each entry laid over their defaults."""
        raise NotImplementedError

    @model_validator(mode="before")
    @classmethod
    def _over_defaults(cls, values: Any) -> Any:
        return {**values, **cls._completed(values)} if isinstance(values, Mapping) else values


class Download(Spec):
    timeout_s: Positive
    """The longest wait for a server's next bytes."""
    retries: Annotated[int, Field(ge=0)]
    """Further tries after a failed download."""


class GenesisSource(Spec):
    url: str
    git_blob: Annotated[str, Field(pattern=r"^[0-9a-f]{40}$")]
    """What the file is checked against."""


class Surveys(Spec):
    cks: SurveySpec
    dr25: SurveySpec
    own: SurveySpec


class Waterfall(_Section):
    defaults: Keyed[Any]
    """Every model starts from these."""
    models: Named[SurveyModel]
    """Fitted by default."""
    check_models: Named[SurveyModel]
    """Fitted by the checks target."""
    own_models: Named[SurveyModel]
    """Fitted to your own survey, under the corrected recipe."""
    tepcat_cuts: Cuts
    """The comparison planets of Figures 7 and 8."""
    contour_level: Fraction
    """The water worlds' outer contour, over their peak density."""
    snowline_au: Positive
    """Genesis bodies that start beyond it are half water."""
    genesis_sets: tuple[str, ...]
    """The library's migration sets."""
    scatter: Annotated[
        tuple[tuple[Annotated[int, Field(ge=100)], Annotated[int, Field(ge=2)]], ...],
        Field(min_length=1),
    ]
    """Figure 2's numbers of simulated planets, each with its repeats."""

    @classmethod
    def _completed(cls, values: Mapping[str, Any]) -> dict[str, Any]:
        own = {"survey": "own", "recipe": "corrected"}
        groups = {"models": {}, "check_models": {}, "own_models": own}
        return {
            key: _entries(values[key], values["defaults"], **fixed) for key, fixed in groups.items()
        }


class SampleSpec(Spec):
    catalog: str
    """luque, or a key of catalog_files."""
    label: str | None = None
    """Its name in figures."""
    hosts: Literal["M", "FGK"] | None = None
    """Keeps one kind of host."""
    apply_cuts: bool = True
    """Whether the top-level cuts apply."""
    cuts: Cuts = Cuts()
    """Further cuts."""
    without: tuple[str, ...] = ()
    """Systems to leave out."""
    models: tuple[str, ...] | None = None
    """The models to fit, if not all."""
    hierarchical_models: tuple[str, ...] | None = None
    """The hierarchical models to fit, if not the usual ones."""

    @field_serializer("cuts")
    def _only_those_given(self, cuts: Cuts) -> dict[str, object]:
        """A cut that is given as null lifts the top-level one, so a copy must not gain any."""
        return cuts.model_dump(mode="json", exclude_unset=True)

    @property
    def host_type(self) -> str | None:
        """Luque & Pallé list only M dwarfs' planets, so their sample needs no cut."""
        return self.hosts or ("M" if self.catalog == "luque" else None)


class StellarType(_Section):
    m_dwarf_below_k: Positive
    """Hosts below it are M and the rest FGK."""
    min_planets: Annotated[int, Field(ge=3)]
    """The smallest sample that is fitted."""
    samples: Named[SampleSpec]
    """The planet samples."""
    compositions: Named[Composition]
    """The range and the priors of each composition."""
    defaults: Keyed[Any]
    """Every model starts from these."""
    models: Named[DensityModel]
    """Pseudo-likelihood fits."""
    hierarchical_samples: Some
    """The samples that get every hierarchical fit. Others get those that a core fraction needs."""
    hierarchical_models: Named[DensityModel]
    """Fits with a per-planet likelihood."""
    predictive_draws: Count
    """Posterior-predictive samples behind f_KS and f_AD."""
    resamples: Count
    """Resamplings of the systems behind calibrated intervals."""
    permutations: Count
    """Shuffles of the hosts in the permutation test."""

    @classmethod
    def _completed(cls, values: Mapping[str, Any]) -> dict[str, Any]:
        if not isinstance(values["defaults"], Mapping):
            return {}  # for validation to refuse
        defaults = merged({"ranges": values["compositions"]}, values["defaults"])
        return {
            "samples": _entries(values["samples"], {}),
            "models": _entries(values["models"], defaults, likelihood="cvm"),
            "hierarchical_models": _entries(
                values["hierarchical_models"], defaults, likelihood="hierarchical"
            ),
        }

    @property
    def all_models(self) -> dict[str, DensityModel]:
        return self.models | self.hierarchical_models


class Joint(_Section):
    defaults: Keyed[Any]
    """Every model starts from these."""
    models: Named[JointModel]
    """full has all three compositions, and steam_only no H/He. Any others are rivals too."""
    check_models: Named[JointModel]
    """Fitted by the checks target, each beside a copy without H/He."""
    truth: Keyed[float]
    """The parameters of the recovery check's populations."""
    truths: Named[Keyed[float]]
    """Those populations, each laid over truth."""
    datasets: Count
    """Simulated from each of them."""

    @classmethod
    def _completed(cls, values: Mapping[str, Any]) -> dict[str, Any]:
        groups = {
            key: _entries(values[key], values["defaults"]) for key in ("models", "check_models")
        }
        return {**groups, "truths": _entries(values["truths"], values["truth"])}


class Checks(_Section):
    datasets: Count
    """Simulated surveys."""
    period_radius_truth: SurveyTruth
    density_truth: MixtureTruth
    """Every case starts from this."""
    density_cases: Named[MixtureTruth]
    """The parent populations of the density recovery."""
    density_datasets: Count
    """Simulated planet samples of each kind."""
    density_samples: Some
    """The samples that they imitate."""
    radius_cuts_re: Annotated[tuple[Positive, ...], Field(min_length=1)]
    """The radius cuts to try."""
    widest_sigma_dex: tuple[Positive, ...]
    """Other upper limits for the prior on the core fractions' dispersion."""
    valley_cut: tuple[float, float]
    """a and b of another radius cut, log R < a + b log P."""
    alternative_grids: Keyed[str]
    """A second grid for each composition."""
    grid_models: Some
    """The models to refit with them."""
    grid_samples: Some
    """The samples to refit with them."""

    @classmethod
    def _completed(cls, values: Mapping[str, Any]) -> dict[str, Any]:
        return {"density_cases": _entries(values["density_cases"], values["density_truth"])}


class Config(Spec):
    """The smallworlds configuration. config/config.yaml holds the defaults."""

    seed: Annotated[int, Field(ge=0)]
    """Each fit's random stream comes from this and its name."""
    results: Annotated[str, Field(min_length=1)]
    """The folder for everything computed."""
    checkpoint_seconds: Annotated[float, Field(ge=0)]
    """How often a fit saves its state."""
    table_style: Literal["tabular", "deluxetable"]
    """The LaTeX of the tables: plain, or for AASTeX."""
    mirror: str | None
    """A folder to copy the inputs from. SMALLWORLDS_MIRROR sets it too."""
    manifest: str | None
    """Replaces resources/sources.tsv."""
    catalogs: Annotated[str, Field(pattern=r"^(pinned|current|\d{4}-\d\d-\d\d)$")]
    """The pinned DACE and TEPCat, today's, or those that a run fetched on a date."""
    current_urls: Keyed[str]
    """Where today's catalogues are."""
    genesis_source: GenesisSource
    download: Download
    simulation: Simulation | None
    """The true parameters of simulated inputs. Null means real data."""
    catalog_files: Named[str]
    """The file of each planet catalogue that a sample can name."""
    grid_files: Keyed[tuple[str, ...]]
    """The files that each reader in interiors/grids.py takes."""
    planets: str | None
    """Your own masses and radii."""
    split: str | None
    """COLUMN:VALUE compares your planets below that value with the rest."""
    reference: str | None
    """A joint fit that classes planets, in place of the reference population."""
    survey_planets: str | None
    """Your own survey's periods and radii."""
    survey_stars: str | None
    """The stars that it searched."""
    survey_completeness: str | None
    """Its completeness map, in place of the stars."""
    survey_stars_searched: Count | None
    """The number of stars behind that map."""
    rock_table: str | None
    """Your own rocky interior models."""
    water_table: str | None
    """Your own water-rich interior models."""
    gas_table: str | None
    """Your own gas-rich interior models."""
    columns: Keyed[Keyed[int | str]]
    """By a file's key, above or in catalog_files: our headers, each with the file's own."""
    genesis: str | None
    """Your own copy of the Genesis library, in place of genesis_source."""
    emcee: Emcee
    dynesty: Dynesty
    surveys: Surveys
    waterfall: Waterfall
    cuts: Cuts
    """For the DACE samples and your own planets."""
    interiors: Named[InteriorSpec]
    """The interior grid of each composition."""
    stellar_type: StellarType
    joint: Joint
    checks: Checks

    @property
    def mode(self) -> Literal["papers", "planets", "survey", "joint"]:
        if self.planets and self.survey_planets:
            return "joint"
        return "planets" if self.planets else "survey" if self.survey_planets else "papers"

    @property
    def own_split(self) -> Split | None:
        if self.split is None:
            return None
        column, _, value = map(str.strip, self.split.rpartition(":"))
        words = f"From {column} = {value} on, minus below it"
        values = {"column": column, "value": value, "samples": ["below", "above"]}
        require(column, f"{self.split!r} is not COLUMN:VALUE, such as teq_k:800")
        return Split.of(values | {"id": "split", "difference": words}, "its")

    def naming(self, setting: str) -> Naming:
        return Naming(columns=self.columns.get(setting, {}), setting=setting)

    @property
    def survey_namings(self) -> dict[str, Naming]:
        return {key: self.naming(key) for key in self.columns if key.startswith("survey_")}

    def survey(self, name: str) -> SurveySpec:
        if name == "own":
            return self.surveys.own.replace(stars_searched=self.survey_stars_searched)
        return getattr(self.surveys, name)

    def interior(self, composition: str, grid: str | None = None) -> InteriorSpec:
        """With a user's table in its place if one is given, or else with another `grid`."""
        spec = self.interiors[composition]
        if grid not in (None, "table"):
            return spec.replace(grid=grid)
        table = getattr(self, f"{composition}_table", None)
        spec = InteriorSpec(grid="table", file=table) if table else spec
        naming = self.naming(f"{composition}_table")
        return spec.model_copy(update={"naming": naming}) if spec.file else spec

    def files_of(self, interior: InteriorSpec) -> list[str]:
        """Each is a name in the manifest, or a path."""
        if interior.grid == "table":
            return [str(interior.file)]
        # The tracks take their continuation in temperature from the 2021 grid.
        also = self.grid_files["aguichine2021"][:1] if interior.grid == "aguichine2024" else ()
        return [*self.grid_files[interior.grid], *also]

    def cuts_of(self, sample: SampleSpec) -> Cuts:
        cuts = self.cuts if sample.apply_cuts else Cuts()
        if sample.hosts:
            key, stricter = ("max_teff_k", min) if sample.hosts == "M" else ("min_teff_k", max)
            boundary = self.stellar_type.m_dwarf_below_k
            cuts = cuts.replace(**{key: stricter(boundary, getattr(cuts, key) or boundary)})
        further = sample.cuts.model_dump(exclude_unset=True)
        without = [*cuts.without, *sample.cuts.without, *sample.without]
        return cuts.replace(**further | {"without": without})
