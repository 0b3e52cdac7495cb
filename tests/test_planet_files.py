import re

import numpy as np
import pandas as pd
import pytest
from astropy.table import Table

from conftest import CONFIG
from smallworlds.data.catalogs import sheets
from smallworlds.data.catalogs.changes import list_changes
from smallworlds.data.catalogs.cuts import select
from smallworlds.data.catalogs.own_headers import interpret
from smallworlds.data.catalogs.planets import name_key, read_planets
from smallworlds.data.specs import Cuts
from smallworlds.errors import UserError

CLEAN = """name,mass,mass_err,radius,radius_err,teff_k
Alpha-1 b,1.5,0.15,1.125,0.05,3300
Alpha-1 c,2.5,0.2,1.3,0.04,3300
Beta 2 b,4.25,0.5,1.5,0.06,5600
"""
ARCHIVE = """# A comment with a "quotation mark, and commas
pl_name,hostname,default_flag,pl_bmassprov,pl_bmasse,pl_bmasseerr1,pl_bmasseerr2,pl_bmasselim,pl_rade,pl_radeerr1,pl_radeerr2,note
A b,A,1,Mass,2.0,0.3,-0.1,0,1.2,0.05,-0.03,<a href=x#y>
A b,A,0,Mass,2.2,0.3,-0.1,0,1.2,0.05,-0.03,
B b,B,1,M-R relationship,2.0,0.3,-0.1,0,1.2,0.05,-0.03,
C b,C,1,Msini,2.0,0.3,-0.1,0,1.2,0.05,-0.03,
D b,D,1,Mass,2.0,0.3,-0.1,1,1.2,0.05,-0.03,
"""  # noqa: E501


@pytest.fixture
def read(tmp_path):
    def read_text(text, name="planets.csv"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_planets(tmp_path / name).drop(columns="row")

    return read_text


def test_a_clean_file(read):
    planets = read(CLEAN)
    assert list(planets["mass_me"]) == [1.5, 2.5, 4.25]
    assert list(planets["radius_err_re"]) == [0.05, 0.04, 0.06]
    assert list(planets["system"]) == ["alpha1", "alpha1", "beta2"]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n,,,,,\n"),
        CLEAN.replace("\n", ",,\n"),
        "\ufeff" + CLEAN,
        "# " + CLEAN,
        "My planets: mass, radius\nName,Jane's list\n\n" + CLEAN,
        re.sub(r"(\d+)\.(\d+)", r'"\1,\2"', CLEAN),
        CLEAN.replace(
            CLEAN.splitlines()[0], "Planet,Mass (M⊕),e_Mass,RADIUS [R_Earth],Radius error,Teff"
        ),
    ],
)
def test_files_as_people_save_them_read_like_the_clean_one(read, text):
    pd.testing.assert_frame_equal(read(text), read(CLEAN))


def test_spreadsheets_and_ecsv(read, tmp_path):
    clean, table = read(CLEAN), pd.read_csv(tmp_path / "planets.csv")
    table.to_excel(tmp_path / "p.xlsx", index=False, startrow=2, startcol=1)
    pd.testing.assert_frame_equal(read_planets(tmp_path / "p.xlsx").drop(columns="row"), clean)
    units = Table.from_pandas(table, units={"mass": "jupiterMass", "radius": "earthRad"})
    units.write(tmp_path / "p.ecsv")
    np.testing.assert_allclose(
        read_planets(tmp_path / "p.ecsv")["mass_err_me"], clean["mass_err_me"] * 317.828
    )


@pytest.mark.parametrize(
    "header, field, unit",
    [
        ("mass_me", "mass", "earth"),
        ("M_p [M_J]", "mass", "jupiter"),
        ("Mass (Jupiter masses)", "mass", "jupiter"),
        ("mass_err_me", "mass_error", "earth"),
        ("radius_rj_err", "radius_error", "jupiter"),
        ("radius_err_lo", "radius_lower", None),
        ("mass_err1", "mass_upper", None),
        ("mass err +", "mass_upper", None),
        ("mass err -", "mass_lower", None),
        ("mass [kg]", None, None),
        ("mass_err (%)", None, None),
        ("rho_ratio_err", None, None),
        ("stellar mass", "star_mass_msun", None),
        ("T_eq [K]", "teq_k", None),
    ],
)
def test_headers(header, field, unit):
    assert interpret(header) == (field, unit)


def test_two_sided_errors_are_averaged_and_temperatures_computed(read):
    planets = read(
        "name,mass,mass_err_up,mass_err_down,radius,radius_err,period,st_teff,st_rad,st_mass\n"
        "Earth,1,0.3,-0.1,1,0.05,365.25,5772,1,1\nLimit,<5,,,1,0.05,,,,\nBlank,,,,1,0.05,,,,\n"
    )
    assert planets.loc[0, ["mass_err_me", "teq_k"]].tolist() == pytest.approx([0.2, 278.3])
    assert list(planets["reason"]) == ["", "mass is a limit", "no mass"]


def test_a_computed_temperature_comes_before_a_listed_one_and_kepler_before_a_distance(read):
    header = "name,mass,mass_err,radius,radius_err,teq_k,period,sma,st_teff,st_rad,st_mass\n"
    rows = "a,1,.1,1,.05,255,365.25,4,5772,1,1\nb,1,.1,1,.05,255,,4,5772,1,\nc,1,.1,1,.05,255,,,,,"
    assert list(read(header + rows)["teq_k"]) == pytest.approx([278.3, 278.3 / 2, 255])


def test_the_archives_unmeasured_masses_are_rejected(read):
    planets = read(ARCHIVE)
    assert (planets["reason"] == "").tolist() == [True, False, False, False, False]
    assert planets.loc[0, ["mass_err_me", "radius_err_re"]].tolist() == pytest.approx([0.2, 0.04])


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "is empty"),
        (CLEAN.splitlines()[0], "no rows"),
        ("<html>Moved</html>", "no header row"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (CLEAN.replace("mass_err", "other"), "missing column mass_err"),
        (CLEAN.replace("teff_k", "mass_mj"), "both give mass"),
        (CLEAN.replace("Alpha-1 c", "alpha-1b"), "row 3: duplicate 'alpha-1b', already in row 2"),
        (CLEAN.replace("0.2,", "-0.2,"), "row 3: mass_err = '-0.2' is a negative error"),
        (CLEAN.replace("2.5", "2.q"), "row 3: mass = '2.q' is not a number"),
        (CLEAN.replace("2.5", "2,5"), "row 3: 7 cells"),
        (CLEAN.replace("5600", '"5,600"'), "row 4.*thousands separator"),
        (CLEAN.replace("5600", "5.600"), "row 4.*not a temperature"),
        (CLEAN.replace("Beta 2", '"Beta 2'), "quotation mark"),
        (CLEAN.replace("1.3,", "0.116,"), "row 3.*Jupiter"),
        (CLEAN.replace("1.5,0.15", "0.005,0.001").replace("2.5,0.2", "0.008,0.001"), "Jupiter"),
        ("name,mass,mass_err,radius,radius_err\na,0.7,.1,1.36,.1\nb,1.1,.1,1.4,.1\n", "Jupiter"),
        (ARCHIVE.replace("pl_bmassprov", "other"), "missing column pl_bmassprov"),
    ],
)
def test_bad_files_get_a_message_with_the_file_and_the_cause(read, text, message):
    with pytest.raises(UserError, match=f"planets.csv.*{message}"):
        read(text)


def test_size_limits(read, tmp_path, monkeypatch):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(sheets.MAX_BYTES + 1)
    with pytest.raises(UserError, match="size limit of 200 MB"):
        read_planets(tmp_path / "huge.csv")
    monkeypatch.setattr(sheets, "MAX_ROWS", 2)
    with pytest.raises(UserError, match="size limit of 2 rows"):
        read(CLEAN)


def test_every_row_is_kept_or_counted_once(read, tmp_path):
    read(CLEAN + "Gamma b,,,1,0.1,\n")
    found = select(
        read_planets(tmp_path / "planets.csv"), Cuts(max_mass_err_frac=0.1, max_radius_re=1.2)
    )
    assert list(found.kept["name"]) == ["Alpha-1 b"]
    assert found.rejected["row"].tolist() == [3, 4, 5] and found.counts["removed"].tolist() == [
        1,
        1,
        1,
    ]


def test_changes_between_editions(read):
    changes = list_changes(read(CLEAN), read(CLEAN.replace("Beta", "Gamma").replace("2.5", "2.6")))
    assert changes.to_numpy().tolist() == [
        ["Gamma 2 b", "came", ""],
        ["Beta 2 b", "went", ""],
        ["Alpha-1 c", "changed", "mass_me 2.5 to 2.6"],
    ]


def test_every_real_layout_gives_trappist_1e_its_mass_and_radius(mirror, exports):
    files = [
        mirror / name
        for name in ("dace_planets.vot", "tepcat_allplanets.csv", "luque_palle_27.csv")
    ]
    files += [
        exports / name for name in ("nasa_pscomppars.csv", "dace_query.csv", "tepcat_allinfo.csv")
    ]
    for file in files:
        kept = select(read_planets(file), CONFIG.cuts).kept
        planet = kept[kept["name"].map(name_key) == "trappist1e"].iloc[0]
        assert [planet["mass_me"], planet["radius_re"]] == pytest.approx([0.69, 0.92], rel=0.03), (
            file
        )
        assert (kept["system"] == planet["system"]).sum() == 7


def test_only_measured_masses_of_the_real_archive_can_be_used(exports):
    raw = pd.read_csv(exports / "nasa_pscomppars.csv", skiprows=88)
    usable = raw[read_planets(exports / "nasa_pscomppars.csv")["reason"] == ""]
    assert (
        len(usable) > 1000
        and set(usable["pl_bmassprov"]) == {"Mass"}
        and set(usable["pl_bmasselim"]) == {0}
    )


def test_moved_columns_change_nothing(exports, tmp_path):
    raw = pd.read_csv(exports / "dace_query.csv", dtype=str)
    raw[raw.columns[::-1]].to_csv(tmp_path / "moved.csv", index=False)
    pd.testing.assert_frame_equal(
        read_planets(tmp_path / "moved.csv"), read_planets(exports / "dace_query.csv")
    )
