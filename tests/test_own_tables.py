"""Interior tables that cannot be right are refused, and those from real models never are."""

import numpy as np
import pandas as pd
import pytest

from conftest import CONFIG
from smallworlds.errors import UserError
from smallworlds.interiors.build import read_models
from smallworlds.interiors.own_table import read_own_table

GRIDS = {
    "rock": ("rock", "exoplex", {}),
    "steam": ("water", "aguichine2024", {"host": "M"}),
    "water-rich": ("water", "aguichine2021", {}),
    "old gas": ("gas", "lopez_fortney2014", {}),
    "young gas": ("gas", "tang2025", {"age_gyr": 0.01, "metallicity": 1}),
}


@pytest.fixture(scope="module", params=GRIDS)
def grid(request, mirror, real):
    name, source, choice = GRIDS[request.param]
    spec = CONFIG.interior(name, source).replace(**choice)
    rock = None if name == "rock" else real.interiors["rock"]
    models = read_models([mirror / file for file in CONFIG.files_of(spec)], spec, rock)
    return pd.DataFrame(vars(models)).dropna(), name != "rock"


@pytest.fixture
def read(tmp_path):
    def write_and_read(table, volatile):
        table.to_csv(tmp_path / "mine.csv", index=False)
        return read_own_table(tmp_path / "mine.csv", volatile)

    return write_and_read


def toy(radius, masses=(0.3, 1, 5), fractions=(0.01, 0.1, 0.5)):
    rows = [(m, f, 500, radius(m, f)) for m in masses for f in fractions]
    return pd.DataFrame(rows, columns=["mass_me", "fraction", "teq_k", "radius_re"])


def test_real_grids_are_accepted_whole_and_in_part(grid, read):
    table, volatile = grid
    light = table[table["mass_me"] <= np.unique(table["mass_me"])[2] * 2]
    for part in table, light, table.sample(30, random_state=0):
        np.testing.assert_allclose(read(part, volatile).radius_re, part["radius_re"])


@pytest.mark.parametrize(
    "earth_mass, earth_radius, named",
    [
        (1, 6371, "from km"),
        (1, 6.371e6, "from m "),
        (1, 1 / 11.209, "from Jupiter radii"),
        (1, 1 / 109.08, "from solar radii"),
        (5.972e24, 1, "from kg"),
        (1 / 317.83, 1, "from Jupiter masses"),
        (1 / 332946, 1, "from solar masses"),
        (5.972e24, 6.371e6, "from kg .* from m "),
        (5.972e27, 6.371e8, "from g .* from cm "),
        (1 / 317.83, 1 / 11.209, "from Jupiter masses .* from Jupiter radii"),
        (1 / 332946, 1 / 109.08, "from solar masses .* from solar radii"),
    ],
)
def test_other_units_are_refused_by_name(grid, read, earth_mass, earth_radius, named):
    table = grid[0].sample(200, random_state=0)
    table[["mass_me", "radius_re"]] *= [earth_mass, earth_radius]
    with pytest.raises(UserError, match=rf"mine.csv, row \d+: \w+ = .*{named}"):
        read(table, grid[1])


def test_a_fraction_that_runs_the_wrong_way_is_refused(grid, read):
    table = grid[0].sample(200, random_state=0)
    with pytest.raises(UserError, match=r"mine.csv: the radius changes by .* the wrong way"):
        read(table.assign(fraction=1 - table["fraction"]), grid[1])


@pytest.mark.parametrize(
    "table, volatile",
    [
        (toy(lambda m, f: m**0.27 * (1 + f / 3)), True),
        (toy(lambda m, f: m**0.27 * (1 - f / 5)), True),
        (toy(lambda m, f: m**0.27 * (1.07 - 0.3 * f), (0.01, 1, 30), (0, 0.3, 1)), False),
        (toy(lambda m, f: m**0.27 * (1.07 - 0.21 * f), (1, 2), (0.3, 0.4)), False),
    ],
    ids=["carbon", "denser than rock", "silicate to pure iron", "four models"],
)
def test_unusual_but_possible_tables_are_accepted(read, table, volatile):
    assert len(read(table, volatile).mass_me) == len(table)


def test_jupiter_masses_are_refused_in_a_table_that_reaches_saturn(read):
    table = toy(lambda m, f: m**0.27 + 8 * f, masses=(3, 20, 100))
    with pytest.raises(UserError, match=r"too light.*from Jupiter masses"):
        read(table.assign(mass_me=table["mass_me"] / 317.83), True)


@pytest.mark.parametrize("volatile, sign", [(True, 1), (False, -1)])
def test_one_failed_model_is_named_and_no_unit_is_blamed(read, volatile, sign):
    table = toy(lambda m, f: m**0.27 * (1.07 + sign * f / 5))
    table.loc[4, "radius_re"] = 0.3
    with pytest.raises(UserError, match=r"row 6: radius_re = '0.3' is too small.*that failed"):
        read(table, volatile)
