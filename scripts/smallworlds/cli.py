"""`smallworlds [snakemake arguments]` runs the packaged workflow in the current folder."""

import os
import re
import sys
from pathlib import Path

from smallworlds.pipeline.bundle import BUNDLE
from smallworlds.pipeline.surroundings import put_python_first, replace_unwritable_home

_PACKAGED = re.compile(r"config/demo\.yaml|workflow/profiles/\w+")


def _located(argument: str) -> str:
    """The demo config and the profiles go by their checkout's names, unless you have your own."""
    packaged = _PACKAGED.fullmatch(argument) and not Path(argument).exists()
    return str(BUNDLE / argument) if packaged else argument


def main() -> None:
    snakefile = str(BUNDLE / "workflow" / "Snakefile")
    command = [sys.executable, "-m", "snakemake", "--snakefile", snakefile]
    # Jobs call `python`, which must be this one even if its environment is not activated.
    put_python_first()
    replace_unwritable_home()
    os.execv(sys.executable, [*command, *map(_located, sys.argv[1:])])
