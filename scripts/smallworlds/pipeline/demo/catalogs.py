"""Simulated masses and radii, written in the layouts of DACE, TEPCat and Luque & Pallé."""

import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from astropy.table import Table

from smallworlds.data.catalogs.fields import PLANETS
from smallworlds.data.catalogs.layouts import LAYOUTS
from smallworlds.data.catalogs.planets import MEASURED
from smallworlds.data.tables.units import SIZES
from smallworlds.interiors.interior import Interior
from smallworlds.likelihoods.simulate_sample import simulate_rocky
from smallworlds.population.population import Planets
from smallworlds.population.truths import HostTruths

HOST_TEFF_K = {"M": 3300, "FGK": 5600}


def _design(label: str, mass: np.ndarray, teff_k: float, rng: np.random.Generator) -> pd.DataFrame:
    """Planets in pairs, with relative errors like the real catalogues'."""
    hosts = [f"SIMULATED {label}-{i // 2}" for i in range(len(mass))]
    return pd.DataFrame(
        {
            "name": [f"{host} {'bc'[i % 2]}" for i, host in enumerate(hosts)],
            "system": hosts,
            "mass_me": mass,
            "mass_err_me": mass * rng.uniform(0.04, 0.15, len(mass)),
            "radius_re": 1.0,
            "radius_err_re": rng.uniform(0.015, 0.04, len(mass)),
            "period_d": rng.uniform(1, 20, len(mass)),
            "teq_k": rng.uniform(300, 1200, len(mass)),
            "teff_k": teff_k,
        }
    )


def _in_layout(planets: pd.DataFrame, name: str) -> pd.DataFrame:
    layout = next(layout for layout in LAYOUTS if layout.name == name)
    planets, columns = planets.assign(host=planets["system"]), []
    for field, (source, *_) in layout.columns.items():
        if field in MEASURED:
            size = SIZES[PLANETS.fields[field].dimension]["jupiter"]
            error = planets[MEASURED[field]] / size
            columns += [(source.value, planets[field] / size)]
            columns += [(source.upper or "errup", error), (source.lower or "errdn", error)]
        elif field in planets:
            columns.append((source.value, planets[field]))
    headers, values = zip(*columns, strict=True)
    table = pd.concat(values, axis=1).set_axis(headers, axis=1)
    return table.assign(**{header: -1.0 for header in layout.signatures[0] if header not in table})


def write_catalogs(
    folder: Path,
    rock: Interior,
    population: Planets,
    truth: HostTruths,
    limits: tuple[float, float],
    rng: np.random.Generator,
) -> None:
    def rocky(label: str, hosts: str, count: int) -> pd.DataFrame:
        design = _design(label, rng.uniform(0.5, 3.5, count), HOST_TEFF_K[hosts], rng)
        return simulate_rocky(design, rock, getattr(truth, hosts), limits, rng)

    small = rocky("M", "M", 32), rocky("G", "FGK", 30)
    luque = rocky("L", "M", 26)
    weighed = _design("T", population.mass_me, HOST_TEFF_K["FGK"], rng)
    weighed = weighed.assign(
        period_d=population.period_d, radius_re=population.radius_re, teq_k=population.teq_k
    )
    weighed["radius_err_re"] *= weighed["radius_re"]
    _in_layout(weighed, "TEPCat").to_csv(folder / "tepcat_allplanets.csv", index=False)

    # Only the joint fit sees these, since the density samples are cut at smaller radii.
    larger = weighed[weighed["radius_re"] > 1.9]
    dace = _in_layout(pd.concat([*small, larger]), "DACE PlanetS")
    with warnings.catch_warnings(action="ignore"):  # DACE's names are no XML identifiers
        Table.from_pandas(dace).write(folder / "dace_planets.vot", format="votable", overwrite=True)

    own = {"name": "Planet", "mass_me": "mass", "mass_err_me": "mass_err"}
    own |= {"radius_re": "radius", "radius_err_re": "radius_err"}
    luque[list(own)].rename(columns=own).to_csv(folder / "luque_palle_27.csv", index=False)
    details = {"system": "Star", "period_d": "Porb_d", "teq_k": "Teq_K", "teff_k": "Teff_K"}
    table = luque[list(details)].rename(columns=details).assign(Planet=luque["name"].str[-1])
    table.to_csv(folder / "luque_palle_stpm.csv", index=False)
