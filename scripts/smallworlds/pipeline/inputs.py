"""A config's catalogues, surveys and interior models, built in memory and without Snakemake."""

from pathlib import Path

import pandas as pd

from smallworlds.data.catalogs.luque import read_luque
from smallworlds.data.catalogs.planets import read_planets
from smallworlds.data.sources.download import fetch_pinned
from smallworlds.data.surveys.survey import Survey
from smallworlds.files import sha256
from smallworlds.interiors.build import build_look_up
from smallworlds.interiors.densities import build_sample
from smallworlds.interiors.interior import Interior
from smallworlds.interiors.interpolator import GridInterior
from smallworlds.interiors.spec import STEAM_GRID
from smallworlds.interiors.steam import SteamInterior, build_steam
from smallworlds.pipeline.locations import (
    LUQUE_FILES,
    STEAM_FILES,
    at_hand,
    manifest_of,
    own_file,
    user_cache,
)
from smallworlds.pipeline.settings import Config
from smallworlds.population.joint_spec import JointModel
from smallworlds.population.specs import DensityModel, SurveyModel
from smallworlds.spec import require, require_known


class Inputs:
    def __init__(self, config: Config) -> None:
        require(
            not config.simulation and config.catalogs == "pinned",
            "simulation and catalogs are settings of the workflow. Pass a catalogue by its path.",
        )
        self.config, self.manifest = config, manifest_of(config)
        self.checksums: dict[str, str] = {}
        self._interiors: dict[tuple[str, str | None], GridInterior] = {}

    def _pinned(self, name: str) -> Path:
        """From the mirror, the workflow's downloads or the user's cache; fetched if in none."""
        path, source = at_hand(name, self.config), self.manifest[name]
        if path is None or sha256(path) != source["sha256"]:
            path, settings = user_cache() / name, self.config.download.plain()
            fetch_pinned(path, source["sha256"], source["url"], self.config.mirror, **settings)
        return path

    def file(self, name: str) -> Path:
        """A file of the manifest by its name, or a user's by its path."""
        path = self._pinned(name) if name in self.manifest else own_file(name)
        self.checksums[path.name] = sha256(path)
        return path

    def interior(self, composition: str, grid: str | None = None) -> GridInterior:
        require_known([composition], self.config.interiors, "interiors")
        if (composition, grid) not in self._interiors:
            spec = self.config.interior(composition, grid)
            files = list(map(self.file, self.config.files_of(spec)))
            rock = None if composition == "rock" else self.interior("rock")
            self._interiors[composition, grid] = build_look_up(files, spec, rock)[0]
        return self._interiors[composition, grid]

    def steam(self) -> SteamInterior:
        return build_steam(**{key: self.file(name) for key, name in STEAM_FILES.items()})

    def interiors_of(self, model: SurveyModel | DensityModel | JointModel) -> dict[str, Interior]:
        if isinstance(model, JointModel):
            return {name: self.interior(name, model.grids.get(name)) for name in model.compositions}
        if isinstance(model, DensityModel):
            return {name: self.interior(name) for name in model.compositions}
        water: Interior = self.interior("water", STEAM_GRID) if model.stays_inside else self.steam()
        return {"water": water} | ({"gas": self.interior("gas")} if model.hydrogen else {})

    def survey(self, name: str) -> Survey:
        # Imported here: one planet's answer should not wait for them.
        from smallworlds.data.surveys.cks import build_cks
        from smallworlds.data.surveys.tabulated import build_tabulated

        config, settings = self.config, self.config.survey(name)
        if name == "cks":
            files = (self.file(f"cks_{part}.csv") for part in ("planets", "stars", "weights"))
            return build_cks(next(files), next(files), next(files), settings)[0]
        names = ["dr25_planets.csv", "dr25_stars.csv", None]
        if name == "own":
            names = [config.survey_planets, config.survey_stars, config.survey_completeness]
        planets, stars, completeness = (self.file(name) if name else None for name in names)
        assert planets
        return build_tabulated(planets, settings, stars, completeness, config.survey_namings).survey

    def catalog(self, name: str, *numeric: str) -> pd.DataFrame:
        if name == "luque":
            return read_luque(**{key: self.file(file) for key, file in LUQUE_FILES.items()})
        file = self.file(self.config.catalog_files[name])
        return read_planets(file, self.config.naming(name), numeric=numeric)

    def sample(self, name: str) -> pd.DataFrame:
        """A sample of stellar_type.samples, after its cuts and with its relative densities."""
        section = self.config.stellar_type
        entry = section.samples[name]
        cuts = self.config.cuts_of(entry)
        planets = self.catalog(entry.catalog, *cuts.between)
        return build_sample(planets, self.interior("rock"), name, cuts, section.min_planets).kept
