"""Scores predicted masses, ours and two peers', on planets that none of them was fitted to.

python -m smallworlds.benchmarks.predictions MIRROR PEERS_PYTHON

The score is the log density of the measured ln M, its error included. The test planets are cut on
σ_M over a mass guessed from the radius, which favours no predictor.
"""

import argparse
import re
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats

import smallworlds
from smallworlds.data.catalogs.cuts import select
from smallworlds.data.catalogs.names import name_key, system_of
from smallworlds.data.catalogs.planets import read_planets
from smallworlds.data.specs import Cuts
from smallworlds.physics import M_DWARF_BELOW_K, Array
from smallworlds.pipeline.config import load_config
from smallworlds.pipeline.inputs import Inputs

CUTS = Cuts(max_mass_err_over_guess=0.4, max_radius_err_frac=0.1, max_radius_re=4)
FORECASTER_YEAR = 2016  # it was fitted to the planets known by then
SAMPLES = 5000
LEAST_SIGMAS = (0, 3)  # a weak detection is often published as a limit, and so drops out


def _key(name: str) -> str:
    """TEPCat pads its numbers with zeros, and has changed how."""
    return re.sub(r"(?<!\d)0+", "", name_key(system_of(name)))


def unseen(planets: pd.DataFrame, peers: dict[str, Array]) -> Array:
    """Those whose system spright knows neither by name nor by a planet's mass and radius."""
    alike = np.ones((len(planets), len(peers["trained_name"])), dtype=bool)
    for ours, theirs in ("mass_me", "trained_mass"), ("radius_re", "trained_radius"):
        alike &= np.isclose(planets[ours].to_numpy()[:, None], peers[theirs], rtol=0.003)
    system = planets["name"].map(_key)
    known = {*map(_key, peers["trained_name"]), *system[alike.any(axis=1)]}
    year = pd.to_numeric(planets["Discovery_reference"].str[:4], errors="coerce")
    return (~system.isin(known) & ~(year <= FORECASTER_YEAR)).to_numpy()


def without_their_systems(catalog: pd.DataFrame, planets: pd.DataFrame) -> pd.DataFrame:
    """Two catalogues' names for a star may differ, so periods are matched as well."""
    same = np.isclose(catalog["period_d"].to_numpy()[:, None], planets["period_d"], rtol=2e-3)
    same &= np.isclose(catalog["radius_re"].to_numpy()[:, None], planets["radius_re"], rtol=0.3)
    matched = same.any(axis=1) | catalog["name"].map(_key).isin(planets["name"].map(_key))
    return catalog[~catalog["system"].isin(catalog["system"][matched])]


def scores(planets: pd.DataFrame, masses: Array, least_sigmas: float) -> pd.DataFrame:
    """For each planet, from draws of its true mass. The cut on M_obs is divided out."""
    measured, error = planets[["mass_me", "mass_err_me"]].to_numpy().T[..., None]
    law = stats.norm(masses, error)
    positive = np.nanmean(law.sf(least_sigmas * error), axis=1)
    density = np.nanmean(law.pdf(measured) * measured, axis=1) / positive
    level = 1 - np.nanmean(law.sf(measured), axis=1) / positive
    miss = np.abs(np.log(np.nanmedian(masses, axis=1) / measured[:, 0]))
    inside = {f"in_{x}": 100 * (np.abs(level - 0.5) < x / 200) for x in (68, 95)}
    table = pd.DataFrame({"score": np.log(density), "miss": miss, **inside})
    return table[(measured > least_sigmas * error)[:, 0]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirror")
    parser.add_argument("peers_python")
    given = parser.parse_args()
    inputs = Inputs(load_config({"mirror": given.mirror}))
    planets = select(read_planets(inputs.file("tepcat_allplanets.csv"), carry=True), CUTS).kept
    with tempfile.TemporaryDirectory() as folder:
        radii = planets["radius_re"], planets["radius_err_re"], planets["teff_k"] < M_DWARF_BELOW_K
        np.save(Path(folder, "radii.npy"), np.array(radii, dtype=float))
        script = Path(__file__).with_name("peers.py")
        done = subprocess.run(
            [given.peers_python, "-P", script, folder], capture_output=True, text=True
        )
        if done.returncode:  # otherwise all that they print is a warning for each planet
            raise SystemExit(done.stderr[-3000:])
        peers = dict(np.load(Path(folder, "peers.npz")))
    planets = planets[chosen := unseen(planets, peers)]

    others = without_their_systems(inputs.catalog("dace"), planets)
    fit = smallworlds.fit(["cks", others], "full", mirror=given.mirror)
    assert isinstance(fit, smallworlds.JointFit)
    reference = smallworlds.reference_population(fit)
    print(f"{len(planets)} test planets; our population is refitted to {len(fit.sample)} others")
    unweighed = planets[["name", "radius_re", "radius_err_re", "teq_k", "teff_k"]]
    reference.planets(unweighed[:1])
    start = time.perf_counter()
    reference.planets(unweighed)
    seconds = {"smallworlds": (time.perf_counter() - start) / len(planets)}
    ours = [
        reference.planet(radius=(r, error), teq=teq, teff=teff).draw_masses(SAMPLES)
        for _, r, error, teq, teff in unweighed.astype(object)
        .where(unweighed.notna(), None)
        .to_numpy()
    ]
    masses = {"smallworlds": np.array(ours)}
    for name in [key.removeprefix("seconds_") for key in peers if key.startswith("seconds_")]:
        masses[name], seconds[name] = peers[name][chosen], peers[f"seconds_{name}"]
    for least in LEAST_SIGMAS:
        found, rows = {name: scores(planets, x, least) for name, x in masses.items()}, {}
        for name, each in found.items():
            lead = found["smallworlds"]["score"] - each["score"]
            rows[name] = {**each.mean(), "miss": each["miss"].median(), "our_lead": lead.mean()}
            rows[name] |= {"paired_error": lead.sem(), "ms_a_planet": 1000 * seconds[name]}
        errors = (100 * np.sqrt(p * (1 - p) / len(lead)) for p in (0.68, 0.95))
        print(f"\n{len(lead)} planets with a mass above {least} errors")
        print(pd.DataFrame(rows).T.round(3).to_string())
        print("The coverages' binomial errors are {:.1f} and {:.1f} points.".format(*errors))


if __name__ == "__main__":
    main()
