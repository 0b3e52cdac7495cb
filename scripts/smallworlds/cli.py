"""`smallworlds [snakemake arguments]` runs the packaged workflow in the current folder.

    smallworlds --cores 2                           both papers and the joint analysis
    smallworlds --cores 2 --config planets=FILE     your own masses and radii
    smallworlds --cores 2 --configfile config/demo.yaml
    smallworlds planet --help                       one planet, or a list

`snakemake --help` lists its arguments.
"""

import os
import re
import sys
from pathlib import Path

from smallworlds.pipeline.bundle import BUNDLE
from smallworlds.pipeline.surroundings import put_python_first, replace_unwritable_home

_PACKAGED = re.compile(r"(--[\w-]+=|)(config/demo\.yaml|workflow/profiles/\w+)")


def _located(argument: str) -> str:
    """The demo config and the profiles go by their checkout's names, unless you have your own."""
    found = _PACKAGED.fullmatch(argument)
    return found[1] + str(BUNDLE / found[2]) if found and not Path(found[2]).exists() else argument


def main() -> None:
    replace_unwritable_home()
    if sys.argv[1:2] == ["planet"]:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # threads only slow such small products
        from smallworlds import planet_command

        planet_command.main(sys.argv[2:])
        return
    if sys.argv[1:] == ["--version"]:
        from importlib.metadata import version

        print(version("smallworlds"))
        return
    if sys.argv[1:] in (["--help"], ["-h"]):
        print(__doc__)
        return
    snakefile = str(BUNDLE / "workflow" / "Snakefile")
    # -P: a user's file in this folder must not pass for a library.
    command = [sys.executable, "-P", "-m", "snakemake", "--snakefile", snakefile]
    # Jobs call `python`, which must be this one even if its environment is not activated.
    put_python_first()
    os.execv(sys.executable, [*command, *map(_located, sys.argv[1:])])
