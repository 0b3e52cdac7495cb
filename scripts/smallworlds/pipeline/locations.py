"""Where input files are."""

import json
from pathlib import Path

import platformdirs

from smallworlds.data.sources.manifest import read_manifest
from smallworlds.errors import UserError
from smallworlds.interiors.spec import InteriorSpec
from smallworlds.pipeline.bundle import BUNDLE, REFERENCE
from smallworlds.pipeline.settings import Config

DOWNLOADS = "resources/downloads"
STEAM_FILES = {"grid": "aguichine2021_grid.dat", "fits": "aguichine2021_fits.dat"}
LUQUE_FILES = {"selection": "luque_palle_27.csv", "details": "luque_palle_stpm.csv"}


def own_file(path: str) -> Path:
    if not Path(path).is_file():
        raise UserError(f"{path}: no such file.")
    return Path(path)


def manifest_of(config: Config) -> dict[str, dict[str, str]]:
    return read_manifest(own_file(config.manifest or str(BUNDLE / "resources/sources.tsv")))


def user_cache() -> Path:
    return platformdirs.user_cache_path("smallworlds")


def at_hand(name: str, config: Config) -> Path | None:
    """A file of the manifest, if this machine already has it."""
    mirror = [Path(config.mirror).expanduser()] if config.mirror else []
    paths = [folder / name for folder in (*mirror, Path(DOWNLOADS), user_cache())]
    return next((path for path in paths if path.is_file()), None)


def reference_grids(usual: Config) -> dict[str, tuple[InteriorSpec, list[str]]]:
    """Each grid that the shipped reference was fitted with, and its files in the `usual` config."""
    grids = json.loads((BUNDLE / REFERENCE).read_bytes())["provenance"]["interiors"]
    specs = {name: InteriorSpec.of(settings) for name, settings in grids.items()}
    return {name: (spec, usual.files_of(spec)) for name, spec in specs.items()}
