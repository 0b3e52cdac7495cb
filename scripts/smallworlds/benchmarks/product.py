"""Times what people type, each from nothing in an empty folder.

python -m smallworlds.benchmarks.product MIRROR [CASE ...] [--against CHECKOUT]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from smallworlds.physics import rocky_radius_re
from smallworlds.pipeline.bundle import BUNDLE

PLANET_COUNTS = (30, 1000, 5000, 10_000)
_SURVEY = ["survey_planets={mirror}/dr25_planets.csv", "survey_stars={mirror}/dr25_stars.csv"]
WORKFLOW = {
    "default": [],
    "both_papers": ["waterfall", "stellar_type"],
    "joint": ["joint"],
    "checks": ["checks"],
    "demo": ["--configfile", "{checkout}/config/demo.yaml"],
    "survey": ["--config", *_SURVEY],
    "survey_one_core": ["--cores", "1", "--config", *_SURVEY],
    **{f"planets_{count}": ["--config", f"planets={count}.csv"] for count in (30, 1000, 10_000)},
}
_COMMAND = ["-c", "from smallworlds.cli import main; main()", "planet"]
_PYTHON = {
    "planet": "sw.reference_population().planet(radius=(1.72, 0.06))",
    "list_5000": "sw.reference_population().planets('5000.csv')",
    **{f"fit_{n}": f"sw.fit(sw.read_planets('{n}.csv'), 'h2')" for n in (30, 10_000)},
    "fit_cks": "sw.fit('cks', 'I_corrected')",
}
_ONE = ["--mass", "4.1", "0.5", "--radius", "1.72", "0.06", "--teq", "620"]
LIBRARY = {
    "planet": [*_COMMAND, *_ONE],
    "planet_figure": [*_COMMAND, *_ONE, "--out", "answers"],
    "list_5000": [*_COMMAND, "5000.csv", "--out", "answers"],
    "radii_5000": [*_COMMAND, "radii.csv", "--out", "answers"],
    **{f"python_{k}": ["-c", f"import smallworlds as sw; {code}"] for k, code in _PYTHON.items()},
}


def simulated_planets(count: int) -> pd.DataFrame:
    """Rocky planets, with one in seven swollen."""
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
    return pd.DataFrame(table)


def python_of(checkout: Path) -> str:
    """Another release has its own libraries, which this builds if it must."""
    command = [str(checkout / "run"), "python", "-c", "import sys; print(sys.executable)"]
    return subprocess.check_output(command, text=True).strip()


def seconds(case: str, checkout: Path, mirror: Path) -> float:
    python = sys.executable if checkout == BUNDLE else python_of(checkout)
    arguments = LIBRARY.get(case) or [
        *("-m", "snakemake", "--snakefile", str(checkout / "workflow/Snakefile"), "--cores", "2"),
        *(word.format(mirror=mirror, checkout=checkout) for word in WORKFLOW[case]),
    ]
    environment = os.environ | {"SMALLWORLDS_MIRROR": str(mirror)}
    with tempfile.TemporaryDirectory() as folder:
        for count in PLANET_COUNTS:
            simulated_planets(count).to_csv(f"{folder}/{count}.csv", index=False)
        radii = simulated_planets(5000).drop(columns=["mass_me", "mass_err"])
        radii.assign(radius_re=2 * radii["radius_re"]).to_csv(f"{folder}/radii.csv", index=False)
        start = time.perf_counter()
        done = subprocess.run(
            [python, *arguments],
            cwd=folder,
            env=environment,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            sys.exit(done.stderr[-3000:])
        return time.perf_counter() - start


def main() -> None:
    cases = [*WORKFLOW, *LIBRARY]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirror", type=Path)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"any of {', '.join(cases)}")
    parser.add_argument(
        "--against", type=Path, help="another checkout, whose workflow is timed too"
    )
    given = parser.parse_args()
    if unknown := set(given.cases) - set(cases):
        parser.error(f"unknown case {', '.join(unknown)}")
    print("case,seconds,other_seconds,ratio")
    for case in given.cases or cases:
        ours, other = seconds(case, BUNDLE, given.mirror.absolute()), np.nan
        if given.against and case in WORKFLOW and case != "joint":
            other = seconds(case, given.against.absolute(), given.mirror.absolute())
        print(f"{case},{ours:.1f},{other:.1f},{ours / other:.2f}".replace("nan", ""), flush=True)


if __name__ == "__main__":
    main()
