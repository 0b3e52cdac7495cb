"""`smallworlds [snakemake arguments]` runs the packaged workflow in the current folder.

`smallworlds planet` answers for single planets instead.
"""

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
    replace_unwritable_home()
    if sys.argv[1:2] == ["planet"]:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # threads only slow such small products
        from smallworlds import planet_command

        planet_command.main(sys.argv[2:])
        return
    snakefile = str(BUNDLE / "workflow" / "Snakefile")
    command = [sys.executable, "-m", "snakemake", "--snakefile", snakefile]
    # Jobs call `python`, which must be this one even if its environment is not activated.
    put_python_first()
    os.execv(sys.executable, [*command, *map(_located, sys.argv[1:])])
