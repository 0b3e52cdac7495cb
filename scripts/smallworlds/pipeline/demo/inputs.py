"""Every input of the demo, and the truth that its scorecard compares with."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from smallworlds.data.specs import SurveySpec
from smallworlds.interiors.build import build
from smallworlds.interiors.spec import InteriorSpec
from smallworlds.interiors.steam import build_steam
from smallworlds.pipeline.demo.catalogs import write_catalogs
from smallworlds.pipeline.demo.grids import write_grids
from smallworlds.pipeline.demo.surveys import write_surveys
from smallworlds.population.period_radius import survey_population
from smallworlds.population.places import Orbits
from smallworlds.population.specs import SurveyModel
from smallworlds.population.truths import Simulation
from smallworlds.seeds import stream


def simulate(
    files: list[str],
    truth: Simulation,
    model: SurveyModel,
    surveys: dict[str, SurveySpec],
    limits: tuple[float, float],
    hosts: dict[str, str],
    seed: int,
) -> tuple[pd.DataFrame | str, ...]:
    """The truth, then the text of each of `files`. `hosts` gives each sample's kind of star."""
    rng, planets = stream(seed, "demo"), truth.period_radius.plain()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_grids(folder)
        steam = build_steam(folder / "aguichine2021_grid.dat", folder / "aguichine2021_fits.dat")
        rock, _ = build([folder / "exoplex_rocky.csv"], InteriorSpec(grid="exoplex"))
        orbits = Orbits(np.array(surveys["cks"].period_d), np.ones(1))
        population = survey_population(model, {"water": steam}, orbits)
        point = np.array([planets[name] for name in population.parameters.names])
        derived = write_surveys(folder, population, point, surveys, rng)
        weighed = population.draw(point, 120, rng)
        write_catalogs(folder, rock, weighed, truth.density, limits, rng)
        texts = [(folder / name).read_text(encoding="utf-8") for name in files]

    known = {f"waterfall.I.{name}": value for name, value in planets.items() if "_none" not in name}
    known["waterfall.I.corrected.f_star"] = planets["f_star"]
    known |= {"waterfall.I.f_star": derived["per_star"], "waterfall.I.r_f": derived["r_f"]}
    known["joint.hydrogen_share_min"] = 0  # every volatile planet is a steam world
    for sample, kind in hosts.items():
        known[f"stellar_type.{sample}.mu_R"] = 100 * getattr(truth.density, kind).core_fraction
    table = pd.DataFrame({"id": list(known), "published": list(known.values())}).assign(
        published_err_lo=np.nan,
        published_err_hi=np.nan,
        kind=["at_most" if name.startswith("joint") else "value" for name in known],
        source="SIMULATED: compared with the injected truth",
        likely_cause="chance, or the bias and narrow errors of our readings of the papers",
    )
    return table, *texts
