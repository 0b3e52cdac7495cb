"""Times the commands that people type, each from nothing in an empty folder.

python -m smallworlds.benchmarks.product MIRROR [CASE ...]
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from smallworlds.physics import rocky_radius_re
from smallworlds.pipeline.bundle import BUNDLE

PLANET_COUNTS = (30, 100, 1000, 10_000)


def _write_planets(path: Path, count: int) -> None:
    """Simulated rocky planets, with one in seven swollen."""
    rng = np.random.default_rng(count)
    mass = rng.uniform(0.5, 2, count)
    radius = rocky_radius_re(mass) * np.where(rng.random(count) < 1 / 7, 1.2, 1)
    table = {
        "name": [f"SIMULATED {i} b" for i in range(count)],
        "mass_me": mass * rng.lognormal(0, 0.1, count),
        "mass_err": 0.1 * mass,
        "radius_re": radius * rng.lognormal(0, 0.03, count),
        "radius_err": 0.03 * radius,
        "teq_k": rng.uniform(300, 1500, count),
        "teff_k": rng.uniform(3000, 5500, count),
    }
    pd.DataFrame(table).to_csv(path, index=False)


def _time(name: str, folder: Path, mirror: Path, arguments: list[str]) -> None:
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(BUNDLE / "workflow/Snakefile")]
    command += ["--cores", "2", *arguments]
    environment = os.environ | {"SMALLWORLDS_MIRROR": str(mirror)}
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if done.returncode:
        sys.exit(done.stderr[-3000:])
    peak_mb = max(re.findall(r"peak memory (\d+)", done.stderr), key=int, default="")
    print(f"{name},{seconds:.1f},{peak_mb}", flush=True)


def main() -> None:
    cases = {
        "both_papers": [],
        "both_papers_one_core": ["--cores", "1"],
        "waterfall": ["waterfall"],
        "stellar_type": ["stellar_type"],
        "demo": ["--configfile", str(BUNDLE / "config/demo.yaml")],
        "dr25": ["results/checks/fits/I_dr25.nc"],
        **{f"planets_{count}": ["--config", f"planets={count}.csv"] for count in PLANET_COUNTS},
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirror", type=Path)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"any of {', '.join(cases)}")
    given = parser.parse_args()
    if unknown := set(given.cases) - set(cases):
        parser.error(f"unknown case {', '.join(unknown)}")
    print("case,seconds,peak_job_mb")
    for name in given.cases or cases:
        with tempfile.TemporaryDirectory() as scratch:
            folder, mirror = Path(scratch), given.mirror.absolute()
            for count in PLANET_COUNTS:
                _write_planets(folder / f"{count}.csv", count)
            _time(name, folder, mirror, cases[name])
            if name == "both_papers":
                _time("dry_run", folder, mirror, ["--dry-run"])
                for figure in "waterfall_fig5", "waterfall_fig9":
                    _time(figure, folder, mirror, ["--force", figure])


if __name__ == "__main__":
    main()
