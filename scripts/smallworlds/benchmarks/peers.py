"""Run by an interpreter that has spright and astro-forecaster: their masses for given radii.

python peers.py FOLDER   reads radii.npy there, and writes peers.npz
"""

import sys
import time
from pathlib import Path
from typing import Any

import numpy as np

SAMPLES = 5000  # spright's default


def main(folder: Path) -> None:
    from forecaster import Rpost2M
    from spright import RMRelation

    radius, error, m_dwarf = np.load(folder / "radii.npy")
    relations = {name: RMRelation(name) for name in ("stpm", "tepcat_fgk", "tepcat_m")}
    found: dict[str, Any] = {
        f"trained_{column}": np.concatenate([x.catalog[column] for x in relations.values()])
        for column in ("name", "radius", "mass")
    }
    found["trained_name"] = found["trained_name"].astype(bytes).astype(str)
    relations["stpm"].predict_mass((2, 0.1))  # compiles

    def spright(model: str, i: int) -> Any:
        return relations[model].predict_mass((radius[i], error[i]), nsamples=SAMPLES).samples

    def forecaster(i: int) -> Any:
        radii = np.random.default_rng(i).normal(radius[i], error[i], 1000)
        return np.asarray(Rpost2M(np.abs(radii), unit="Earth"))

    np.random.seed(0)  # noqa: NPY002 - both draw from the global generator
    for name, predict in {
        "spright, by host": lambda i: spright("tepcat_m" if m_dwarf[i] else "tepcat_fgk", i),
        "spright, default": lambda i: spright("stpm", i),
        "astro-forecaster": forecaster,
    }.items():
        start = time.perf_counter()
        found[name] = np.array([np.resize(predict(i), SAMPLES) for i in range(len(radius))])
        found[f"seconds_{name}"] = (time.perf_counter() - start) / len(radius)
    np.savez(folder / "peers.npz", **found)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
