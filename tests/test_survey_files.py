"""A survey's planets, stars and map go through the same reader as any other table."""

import numpy as np
import pandas as pd
import pytest

import smallworlds as sw
from conftest import CONFIG
from smallworlds.data.specs import Naming
from smallworlds.data.surveys.planet_list import read_planet_list
from smallworlds.data.surveys.tabulated import build_tabulated
from smallworlds.errors import UserError
from smallworlds.interiors.own_table import read_own_table

OWN = CONFIG.survey("own")
PLANETS = pd.DataFrame({"period_d": np.geomspace(4, 90, 30), "radius_re": 2.0})


@pytest.fixture
def read(tmp_path):
    def read_text(text, **columns):
        (tmp_path / "p.csv").write_text(text, encoding="utf-8")
        return read_planet_list(tmp_path / "p.csv", OWN, Naming(columns=columns))

    return read_text


@pytest.mark.parametrize(
    "text",
    [
        "period_d,Radius [R_Earth],radius_re_err\n5,1.5,0.3",
        "P (days),Rp,e_Rp\n5,1.5,0.3",
        "period radius err\n5 1.5 0.3",
        "period,radius\n5,1.5 ± 0.3",
        "period,radius,radius_err_frac\n5,1.5,0.2",
        "koi_period,koi_prad,koi_prad_err1,koi_prad_err2\n5,1.5,0.4,-0.2",
        "toi,pl_orbper,pl_rade,pl_radeerr1,pl_radeerr2\n1.01,5,1.5,0.3,-0.3",
        "Period [hours],radius_rj,radius_err\n120,0.133821,0.0267642",
    ],
)
def test_radius_errors_are_kept_however_they_are_written(read, text):
    found = read(text).loc[0, ["period_d", "radius_re", "radius_err_re"]]
    assert list(found) == pytest.approx([5, 1.5, 0.3], rel=1e-4)


def test_a_spreadsheets_error_is_no_comment(read):
    with pytest.raises(UserError, match="row 3: period = '#DIV/0!' is not a number"):
        read("period,radius\n5,1.5\n#DIV/0!,2")


@pytest.mark.parametrize(
    "header, rows, names",
    [
        ("TIC ID,TOI,Planet Name", ["7,1.01,A b", "7,1.02,"], ["A b", "1.02"]),
        ("kepid", ["7", "7"], ["7", "7"]),
    ],
)
def test_a_stars_planets_are_told_apart_whatever_names_they_lack(read, header, rows, names):
    lines = [f"{row},{period},1.5" for period, row in enumerate(rows, 5)]
    table = read("\n".join([f"{header},period,radius", *lines]))
    assert list(table["name"][table["reason"] == ""]) == names


def test_errors_under_an_unknown_header_are_not_replaced_by_the_default(read, caplog):
    text = "period,radius,radius_err_total\n5,1.5,0.3"
    with pytest.raises(UserError, match="radius_err_total.* may hold the radius errors"):
        read(text)
    assert read(text, radius_err="radius_err_total")["radius_err_re"][0] == pytest.approx(0.3)
    assert read("period,radius\n5,1.5")["radius_err_frac"][0] == 0.05 and "5%" in caplog.text


@pytest.mark.parametrize(
    "header, marks",
    [
        ("koi_disposition", ["CONFIRMED", "FALSE POSITIVE", "NOT DISPOSITIONED"]),
        ("TFOPWG Disposition", ["PC", "FP", "FA"]),
        ("disposition", ["", "refuted", "false positive"]),
    ],
)
def test_what_is_no_planet_is_left_out(read, header, marks):
    table = read("\n".join([f"period,radius,{header}", *(f"5,1.5,{mark}" for mark in marks)]))
    assert list(table["reason"] == "") == [True, False, False]


def test_the_real_koi_table_loses_its_false_positives(exports, mirror):
    listed = exports / "koi_cumulative.csv"
    _, cuts, kept, rejected = build_tabulated(listed, OWN, mirror / "dr25_stars.csv")
    raw = pd.read_csv(listed, comment="#")
    wanted = raw.query("3 <= koi_period < 100 and 0.9 <= koi_prad < 6")
    wanted = wanted[wanted["koi_disposition"] != "FALSE POSITIVE"]
    assert list(kept["name"]) == list(wanted["kepoi_name"]) and len(kept) == 156
    np.testing.assert_allclose(kept["koi_smet"], wanted["koi_smet"])
    assert len(rejected) == cuts["removed"].sum() == len(raw) - len(kept)


def test_a_star_table_may_have_blanks_and_other_headers_but_no_star_twice(tmp_path):
    def survey(stars, **settings):
        stars.to_csv(tmp_path / "s.csv", index=False)
        return sw.read_survey(tmp_path / "p.csv", tmp_path / "s.csv", **settings).selection

    PLANETS.to_csv(tmp_path / "p.csv", index=False)
    stars = pd.DataFrame({"kepid": range(2000), "radius": 1.0, "mass": 1.0, "teff": 5772.0})
    stars = stars.assign(rrmscdpp03p0=90, rrmscdpp04p5=60.0)
    clean = survey(stars)
    stars.loc[0, "teff"] = stars.loc[1, "mass"] = np.nan
    named = {"survey_stars": {"cdpp_ppm": "noise"}}
    found = survey(stars.rename(columns={"rrmscdpp04p5": "noise"}), columns=named)
    np.testing.assert_allclose(found.completeness_map, clean.completeness_map)
    assert (found.stars_searched, len(found.host_heating)) == (1999, 1998)
    with pytest.raises(UserError, match="duplicate '0'"):
        survey(pd.concat([stars, stars]))


def test_an_interior_table_in_stated_units_is_converted(tmp_path):
    rows = [(m, f, m**0.27 * (1.07 - f / 400)) for m in (1, 2, 4) for f in (10, 50)]
    lines = [f"{m / 317.828} {f} {r * 6378.1}" for m, f, r in rows]
    (tmp_path / "t.dat").write_text("\n".join(["# M [Mjup] cmf [%] R [km]", *lines]))
    models = read_own_table(tmp_path / "t.dat", volatile=False)
    found = np.column_stack([models.mass_me, 100 * models.fraction, models.radius_re])
    np.testing.assert_allclose(found, rows)
