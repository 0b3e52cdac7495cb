"""Where input files are."""

from pathlib import Path

import platformdirs

from smallworlds.data.sources.manifest import read_manifest
from smallworlds.errors import UserError
from smallworlds.pipeline.bundle import BUNDLE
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
