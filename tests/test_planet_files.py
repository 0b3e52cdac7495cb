import io
import re

import numpy as np
import pandas as pd
import pytest
from astropy.table import Table
from hypothesis import given
from hypothesis import strategies as st

import smallworlds as sw
from conftest import CONFIG
from smallworlds.data.catalogs import planets as catalogs
from smallworlds.data.catalogs.changes import list_changes
from smallworlds.data.catalogs.cuts import select
from smallworlds.data.catalogs.fields import PLANETS
from smallworlds.data.catalogs.names import name_key
from smallworlds.data.catalogs.planets import from_frame, read_planets
from smallworlds.data.specs import Cuts, Naming
from smallworlds.data.tables import formats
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
FPL = "fpl_name,fpl_bmasse,fpl_bmasseerr1,fpl_bmasseerr2,fpl_bmassprov"


@pytest.fixture
def read(tmp_path):
    def read_text(text, **columns):
        (tmp_path / "planets.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_planets(tmp_path / "planets.csv", Naming(columns=columns)).drop(columns="row")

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
        "# name, mass, radius, and their errors\n" + CLEAN,
        CLEAN + "#Dropped c,1,0.1,1,0.1,3000\n",
        CLEAN + "Total,8.25,0.85,3.925,0.15,\nMean:,2.75,0.28,1.3,0.05,4067\nMade on a Monday\n",
        CLEAN + "All planets,2,1,1,1,\n",
        CLEAN + CLEAN.splitlines()[0],
        CLEAN.replace("5600", "5 600"),
        CLEAN.replace("mass_err", "err").replace("radius_err", "err"),
        CLEAN.replace("teff_k\n", "teff\n,(M_Earth),,[Rearth],,K\n"),
        CLEAN.replace(",", " "),
        "# " + CLEAN.replace(",", "   "),
        CLEAN.replace(",", "  ").replace("k\n", "k\n# none of these orbits the Sun\n"),
        re.sub(r"(.+)", r"| \1 |", CLEAN.replace(",", " | ")).replace("|\n", "|\n|---|---|\n", 1),
        """Planet Name   Mass (M_E)   Radius (R_E)   T_eff
Alpha-1 b     1.5 ± 0.15   1.125 ± 0.05   3300  # the first
Alpha-1 c     2.5 ± 0.2    1.3 ± 0.04     3300
Beta 2 b      4.25 ± 0.5   1.5 ± 0.06     5600""",
        """Star,Planet,M_p,R_p,Teff
Alpha-1,b,1.50(15),1.125 (0.05),3300
,c,2.5 +0.3 -0.1,1.3+/-0.04,3300 ± 50
Beta 2,b,4.25 −0.4 +0.6,"1.5 (+0.07, -0.05)",~5600""",
        """name,mass,mass_min,mass_max,radius,radius_err (%),teff
Alpha-1 b,1.5,1.35,1.65,1.125,4.4444444,3300
Alpha-1 c,2.5,2.4,2.8,1.3,3.0769231,3300
Beta 2 b,4.25,3.75,4.75,1.5,4,5600""",
        r"""\begin{table}\caption{Masses \& radii}
\begin{tabular}{@{}lccc@{}} \hline\hline
Planet & $M_{\rm p}$ & $R_\mathrm{p}$ & $T_{\rm eff}$ \\  % 5% & more
 & (\mearth) & [$R_{\oplus}$] & (K) \\ (1) & (2) & (3) & (4) \\ \hline
Alpha-1~b\tablefootmark{a} & $1.5\pm0.15$ & 1.125 $\pm$ 0.05$^{b}$ & 3300 \\[2pt]
\multicolumn{4}{c}{Others} \\
\textbf{Alpha-1 c} & $2.5_{-0.1}^{+0.3}$ & $1.3\substack{+0.05\\-0.03}$ & 3300 \\
% Dropped b & 1 & 1 & 1 \\
Beta 2\,b & 4.25$^{+0.5}_{-0.5}$ & $1.5 \pm 0.06$ & 5600 \\ \hline
\end{tabular}\end{table}""",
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
    "kind, suffix",
    [("fits", "fits"), ("votable", "xml"), ("ascii.ipac", "txt"), ("ascii.mrt", "txt")],
)
def test_astropys_formats_give_their_units_and_blanks(read, tmp_path, kind, suffix):
    clean, table = read(CLEAN), pd.read_csv(io.StringIO(CLEAN + "Gamma b,,,1,0.1,\n"))
    table[["mass", "mass_err"]] /= 332946
    table = table.rename(columns={"mass": "Mp", "mass_err": "e_Mp"})
    table[["radius", "radius_err"]] *= 6378.1
    units = {"Mp": "solMass", "e_Mp": "solMass", "radius": "km", "radius_err": "km", "teff_k": "K"}
    Table.from_pandas(table, units=units).write(tmp_path / f"p.{suffix}", format=kind)
    found = read_planets(tmp_path / f"p.{suffix}").drop(columns="row")
    pd.testing.assert_frame_equal(found[:3], clean, rtol=1e-3)
    assert found["reason"][3] == "no mass"


@pytest.mark.parametrize(
    "header, meaning",
    [
        ("mass_me", "mass_me value earth"),
        ("M_p [M_J]", "mass_me value jupiter"),
        ("Mass (Jupiter masses)", "mass_me value jupiter"),
        ("mass_err_me", "mass_me error earth"),
        ("radius_rj_err", "radius_re error jupiter"),
        ("Planet Radius (R_Earth) err", "radius_re error earth"),
        ("radius_err_lo", "radius_re lower None"),
        ("mass_err1", "mass_me upper None"),
        ("mass err +", "mass_me upper None"),
        ("mass err -", "mass_me lower None"),
        ("Mass error (M⊕)", "mass_me error earth"),
        ("mass_err_m", "mass_me lower None"),
        ("dM", "mass_me error None"),
        ("MJ", "mass_me value jupiter"),
        ("pl_rade_err", "radius_re error earth"),
        ("E_Mp", "mass_me upper None"),
        ("l_Mp", "mass_me limit None"),
        ("edM_Mterra", "mass_me lower earth"),
        ("σ_R", "radius_re error None"),
        ("mass [kg]", "mass_me value kg"),
        ("mass_err (%)", "mass_me error %"),
        ("rho_ratio_err", None),
        ("Msini", None),
        ("logM", None),
        ("stellar mass", "star_mass_msun value None"),
        ("M*", "star_mass_msun value None"),
        ("Radius [Rsun]", "star_radius_rsun value sun"),
        ("e_Radius [Rsun]", None),
        ("T_eq [K]", "teq_k value K"),
        ("Per [yr]", "period_d value yr"),
    ],
)
def test_headers(header, meaning):
    found = PLANETS.interpret(header)
    assert (found and " ".join(map(str, found[:3]))) == meaning


@given(
    value=st.floats(0.5, 20).map(lambda x: round(x, 2)),
    errors=st.tuples(*[st.floats(0.01, 0.4).map(lambda x: round(x, 2))] * 2),
    form=st.sampled_from(["{0} +{1} -{2}", "${0}^{{+{1}}}_{{-{2}}}$", "{0} -{2}/+{1}"]),
    separator=st.sampled_from([";", "\t", "|", "    "]),
)
def test_any_two_sided_cell_gives_its_mean_error(tmp_path_factory, value, errors, form, separator):
    rows = [["name", "mass_me", "radius_re"], ["A b", form.format(value, *errors), "1±0.1"]]
    path = tmp_path_factory.mktemp("cells") / "p.txt"
    path.write_text("\n".join(map(separator.join, rows)), encoding="utf-8")
    found = read_planets(path).loc[0, ["mass_me", "mass_err_me"]]
    assert list(found) == pytest.approx([value, np.mean(errors)])


def test_the_planets_column_is_read_and_not_the_stars(read):
    header = "Name,Mass,e_Mass,Rad,e_Rad,l_Mp,Mp,e_Mp,Rp,e_Rp,Mp [Mjup]\n"
    planets = read(
        header + "a,.9,.01,.8,.02,,3,.3,1.4,.1,.0094\nb,.9,.01,.8,.02,<,3,.3,1.4,.1,.0094"
    )
    assert list(planets.iloc[0, 2:6]) == [3, 0.3, 1.4, 0.1]
    assert list(planets["reason"]) == ["", "mass is a limit"]


def test_a_range_or_a_probability_does_not_overrule_what_is_stated(read):
    header = "name,mass,mass_err,mass_min,mass_max,radius,radius_err,teq,teff,st_rad,st_mass,p\n"
    planets = read(header + "a,2.4,0.3,1.5,3.3,1.3,0.05,650,3400,0.4,0.4,0.03")
    assert list(planets.loc[0, ["mass_err_me", "teq_k"]]) == [0.3, 650]


def test_a_continued_table_is_joined_and_another_is_not(read):
    latex = r"\begin{tabular}{lcc} Planet & $M_p$ & $R_p$ \\ A~@ & 2(1) & 1.3(1) \end{tabular}"
    planets = read(latex.replace("@", "b") + latex.replace("@", "c"))
    assert list(planets["name"]) == ["A b", "A c"] and set(planets["system"]) == {"a"}
    vizier = "#Table\tt:\nName\tMp\tRp\n \tMgeo\tRgeo\nA\t2(1)\t1.3(1)\n"
    planets = read(vizier + vizier.replace("geo", "jup"))
    assert list(planets["mass_me"]) == [2] and "several tables" in planets.attrs["notes"][0]


def test_lined_up_columns_may_have_blanks(read):
    lines = "name mass mass_err teq radius radius_err", "GJ 357  1.8 0.3     1.2 0.1"
    planets = read("\n".join([*lines, "Other_b 2.8 0.2 700 1.3 0.1"]))
    assert planets[["name", "mass_me", "radius_re"]].to_numpy().tolist()[0] == ["GJ 357", 1.8, 1.2]


def test_the_user_names_columns_and_units_that_we_do_not_know(read):
    rows = "Alpha-1 b,0.01,0.001,1.125,0.05\nBeta b,0.02,0.001,1.5,0.06\n"
    with pytest.raises(
        UserError, match=r"missing column mass_me.*is: Who, M2, .*columns=\{planets"
    ):
        read("Who,M2,dM2,Size,Doubt\n" + rows)
    ours = "name", "mass_mj", "mass_err", "radius", "radius_err"
    theirs = dict(zip(ours, ["Who", "M2", "dM2", "size", 5], strict=True))
    planets = read("Who,M2,dM2,Size [R_Earth],Doubt\n" + rows, **theirs)
    assert list(planets.iloc[0, 2:6]) == pytest.approx([3.17828, 0.317828, 1.125, 0.05])
    numbered = dict(zip(ours, range(1, 6), strict=True))
    pd.testing.assert_frame_equal(read(rows, **numbered), planets)
    with pytest.raises(UserError, match="no column 'M3'"):
        read(CLEAN, mass="M3")


def test_other_columns_are_carried_whole_and_overrule_nothing(tmp_path):
    header = "name;mass;mass_err;radius;radius_err;[Fe/H];gaia;flags;st_rad;st_mass;teff;period\n"
    rows = "a;2;0,2;1,2;0,05;-0,15;1234567890123456789;x;1;1;5772;365,25\nb;2;0,2;1,2;0,05;;;;;;;\n"
    (tmp_path / "p.csv").write_text(header + rows)
    planets = sw.read_planets(tmp_path / "p.csv")
    assert planets.loc[0, ["[Fe/H]", "gaia", "flags (column 8)"]].tolist() == [
        -0.15,
        "1234567890123456789",
        "x",
    ]
    assert list(planets["reason"]) == ["", ""]
    assert list(from_frame(planets.assign(teq_k=500))["teq_k"]) == [500, 500]


@pytest.mark.parametrize(
    "header, row, reason",
    [
        ("pl_name,pl_masse,pl_masseerr1,pl_masseerr2,pl_controv_flag", "A b,2,.3,-.1,0", ""),
        ("pl_name,pl_masse,pl_masseerr1,pl_masseerr2,pl_controv_flag", "A b,2,.3,-.1,1", "controv"),
        ("pl_hostname,pl_letter,pl_massj,pl_massjerr1,pl_massjerr2", "A,b,.0062927,.001,0", ""),
        (FPL, "A b,2,.3,-.1,Mass", ""),
        (FPL, "A b,2,.3,-.1,M-R relationship", "mass comes from"),
    ],
)
def test_the_archives_tables_old_and_new(read, header, row, reason):
    radius = "fpl_rade" if header == FPL else "pl_rade"
    (planet,) = read(f"{header},{radius},{radius}err1,{radius}err2\n{row},1.2,.1,-.1").itertuples()
    assert (planet.name, planet.mass_me) == ("A b", pytest.approx(2, rel=1e-4))
    assert planet.reason.startswith(reason) and bool(planet.reason) == bool(reason)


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
        ("<html>Moved</html>", "holds no table"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (CLEAN.replace("mass_err", "other"), "missing column mass_err"),
        (CLEAN.replace("teff_k", "mass_mj"), "both give mass"),
        (CLEAN.replace(",mass,", ",mass (predicted),"), "'predicted' in .* is no unit of mass"),
        (CLEAN.replace(",", " ").replace("2.5", "2.5 0.1"), "row 3.*cells under a header of 6"),
        (CLEAN.replace(",", " ").replace("k\n", "k\n# Mjup Rjup\n"), "2 units under a header"),
        ("# Masses are in Jupiter masses\n" + CLEAN, "says 'Jupiter mass'"),
        ("planet,Mp,Rp\nAlpha\nb,2(1),1.3(1)\nBeta\nc,2(1),1.3(1)\n", "missing column host"),
        ("a,b,c\n1,2,3\n", "Its header is: a, b, c"),
        (CLEAN.replace(",", " ").replace("Beta 2 b 4.25", "Beta_b"), "row 4.*Write nan"),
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
        file.truncate(formats.MAX_BYTES + 1)
    with pytest.raises(UserError, match="size limit of 200 MB"):
        read_planets(tmp_path / "huge.csv")
    monkeypatch.setattr(formats, "MAX_ROWS", 2)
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
    files.append(mirror / "luque_palle_stpm.csv")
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


@pytest.mark.parametrize(
    "file, count", [("exoplanet_eu.csv", 38), ("nasa_ps.tab", 46), ("tepcat_ascii.txt", 23)]
)
def test_real_exports_give_the_planets_that_an_independent_reading_gave(exports, file, count):
    assert len(select(read_planets(exports / file), CONFIG.cuts).kept) == count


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


def test_a_column_to_cut_on_may_not_be_ambiguous(tmp_path):
    path = tmp_path / "p.csv"
    path.write_text('name,mass,mass_err,radius,radius_err,pc\na b,1.1,0.1,1.0,0.05,"1,250"\n')
    with pytest.raises(UserError, match="row 2: pc = '1,250' could hold a decimal mark"):
        catalogs.read_planets(path, numeric=["pc"])


@pytest.mark.parametrize(
    "cell, wanted", [("1,250", 1.25), ("1250", 1250), ("-999", np.nan), ("1.250", None)]
)
def test_python_cuts_on_a_column_of_a_decimal_comma_file_as_the_workflow_does(
    tmp_path, cell, wanted
):
    path = tmp_path / "p.csv"
    path.write_text(f"name;mass;mass_err;radius;radius_err;pc\na b;1,1;0,1;1,0;0,05;{cell}\n")
    carried = catalogs.read_planets(path, carry=True)
    assert carried["pc"][0] != -999
    for read in (
        lambda: catalogs.read_planets(path, numeric=["pc"]),
        lambda: catalogs.from_frame(carried, numeric=["pc"]),
    ):
        if wanted is None:
            with pytest.raises(UserError, match="could hold a decimal mark"):
                read()
        else:
            np.testing.assert_equal(read()["pc"][0], wanted)


@pytest.mark.parametrize("orbit, columns", [(",,", 1), ("3,5700,1", 2)])
def test_a_given_temperature_is_carried_only_where_the_orbit_overrules_it(tmp_path, orbit, columns):
    path = tmp_path / "p.csv"
    header = "name,mass,mass_err,radius,radius_err,teq_k,period_d,teff_k,st_rad,st_mass"
    path.write_text(f"{header}\na b,1.1,0.1,1.0,0.05,600,{orbit},1\n")
    found = catalogs.read_planets(path, carry=True).filter(like="teq_k").iloc[0]
    assert len(found) == columns and found.iloc[-1] == 600
