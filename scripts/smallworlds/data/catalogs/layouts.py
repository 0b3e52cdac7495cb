"""Where each public catalogue keeps its columns. A new catalogue is one more `Layout`."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from smallworlds.data.catalogs.fields import PLANETS
from smallworlds.data.tables.headers import Meaning, without_unit
from smallworlds.data.tables.locate import NAMED, Meanings, with_stated_unit


class Source(NamedTuple):
    """The headers of one quantity. Errors without headers of their own follow their value."""

    value: str
    unit: str | None = None
    upper: str = ""
    lower: str = ""
    limit: str = ""
    needs: str = ""


class Flag(NamedTuple):
    """A column, and the starts of cells that keep a row out. It counts if `field` is needed."""

    headers: tuple[str, ...]
    values: dict[str, str]
    field: str = "radius_re"


@dataclass(frozen=True)
class Layout:
    """A file has this layout if it holds all the headers of one of the `signatures`.

    Each field is read from the first of its sources that the file holds.
    """

    name: str
    signatures: tuple[tuple[str, ...], ...]
    columns: dict[str, list[Source]]
    flags: tuple[Flag, ...] = ()
    missing_value: float | None = None

    def meanings(self, header: list[str]) -> Meanings:
        found = [None if x and x.field else x for x in map(PLANETS.interpret, header)]
        for key, sources in self.columns.items():
            held = [x for x in sources if holds(header, x.value, *filter(None, [x.needs]))]
            # An export may have Earth's units without their errors, and Jupiter's with them.
            held.sort(key=lambda x: place(x.upper, header) is None)
            for rank, source in enumerate(
                held[:1] if PLANETS.fields[key].dimension else held, NAMED
            ):
                for part in "value", "upper", "lower", "limit":
                    if (at := place(getattr(source, part), header)) is not None:
                        meaning = Meaning(key, part, source.unit, rank)
                        found[at] = with_stated_unit(meaning, header[at], PLANETS)
        return found


def _key(header: str) -> str:
    return "".join(filter(str.isalnum, without_unit(header).casefold()))


def place(name: str, header: list[str]) -> int | None:
    """By its exact header, or else whatever its unit, punctuation and letter case."""
    if name in header:
        return header.index(name) if name else None
    return _places(tuple(header)).get(_key(name)) if name else None


@lru_cache(maxsize=8)
def _places(header: tuple[str, ...]) -> dict[str, int]:
    return {_key(cell): at for at, cell in reversed(list(enumerate(header)))}


def holds(header: list[str], *names: str) -> bool:
    return all(place(name, header) is not None for name in names)


def _plain(*headers: str) -> list[Source]:
    return list(map(Source, headers))


def _editions(*stems: str) -> list[str]:
    """The retired composite and multiple-solution tables put f and m before each header."""
    return [prefix + stem for stem in stems for prefix in ("", "f", "m")]


def _archive(*stems: str) -> list[Source]:
    return [
        # Without its provenance, a best mass may have been calculated from the radius.
        Source(x, "earth" if x[-1] == "e" else "jupiter", f"{x}err1", f"{x}err2", f"{x}lim", needs)
        for x in _editions(*stems)
        for needs in [f"{x[:-1]}prov" if "bmass" in x else ""]
    ]


def _dace(title: str, unit: str) -> list[Source]:
    errors = (f"{title} - {side} Unc {unit}" for side in ("Upper", "Lower"))
    return [Source(f"{title} {unit}", "jupiter", *errors)]


def _suffixed(header: str, upper: str, lower: str) -> list[Source]:
    return [Source(header, "jupiter", header + upper, header + lower)]


_ARCHIVE_RADII = _archive("pl_rade", "pl_radj")
LAYOUTS = (
    Layout(
        "NASA Exoplanet Archive",
        tuple((x.value, other) for x in _ARCHIVE_RADII for other in (x.upper, "default_flag")),
        {
            "name": _plain(*_editions("pl_name"), "toi", "epic_candname"),
            "host": _plain("hostname", *_editions("pl_hostname"), "tid", "epic_name"),
            "planet": _plain(*_editions("pl_letter")),
            "disposition": _plain("disposition", "tfopwg_disp", "k2c_disp"),
            "controversial": _plain("pl_controv_flag", *_editions("pl_controvflag")),
            "mass_me": _archive("pl_bmasse", "pl_bmassj", "pl_masse", "pl_massj"),
            "radius_re": _ARCHIVE_RADII,
            "period_d": _plain(*_editions("pl_orbper")),
            "distance_au": _plain(*_editions("pl_orbsmax"), "fpl_smax"),
            "teq_k": _plain(*_editions("pl_eqt")),
            "teff_k": _plain(*_editions("st_teff")),
            "star_radius_rsun": _plain(*_editions("st_rad")),
            "star_mass_msun": _plain(*_editions("st_mass")),
        },
        (
            Flag(
                ("default_flag", "mpl_def", "k2c_recentflag"),
                {"0": "not the archive's default solution"},
            ),
            Flag(("pl_masslim",), dict.fromkeys(["1", "-1"], "mass is a limit"), "mass_me"),
            Flag(("pl_radlim",), dict.fromkeys(["1", "-1"], "radius is a limit")),
            Flag(("mpl_status",), {"-1": "retracted"}),
            Flag(
                tuple(_editions("pl_bmassprov")),
                {
                    "m-r relationship": "mass comes from a mass-radius relation",
                    "msini": "mass is M sin i",
                    "msin(i)/sin(i)": "mass is derived from M sin i",
                },
                "mass_me",
            ),
            Flag(("tran_flag", *_editions("pl_tranflag")), {"0": "does not transit"}, "period_d"),
        ),
    ),
    Layout(
        "TEPCat",
        (("System", "M_A"), ("System", "M1", "M2", "errup")),
        {
            "name": _plain("System"),
            "mass_me": [Source("M_b", "jupiter"), Source("M2", "jupiter")],
            "radius_re": [Source("R_b", "jupiter"), Source("R2", "jupiter")],
            "period_d": _plain("Period", "Porb"),
            "distance_au": _plain("a(AU)", "sep"),
            "teq_k": _plain("Teq"),
            "teff_k": _plain("Teff"),
            "star_radius_rsun": _plain("R_A", "R1"),
            "star_mass_msun": _plain("M_A", "M1"),
        },
        missing_value=-1,
    ),
    Layout(
        "DACE PlanetS",
        (("Planet Name", "Host Name", "Relative Mass Error"),),
        {
            "name": _plain("Planet Name"),
            "host": _plain("Host Name"),
            "mass_me": _dace("Planet Mass", "[Mjup]"),
            "radius_re": _dace("Planet Radius", "[Rjup]"),
            "period_d": _plain("Orbital Period [days]"),
            "distance_au": _plain("Orbit Semi-Major axis [au]"),
            "teq_k": _plain("Equilibrium Temperature [K]"),
            "teff_k": _plain("Stellar Effective Temperature [K]"),
            "star_radius_rsun": _plain("Stellar Radius [Rsun]"),
            "star_mass_msun": _plain("Stellar Mass [Msun]"),
        },
    ),
    Layout(
        "dace-query",
        (("planet_name", "planet_mass_rel_err"),),
        {
            "name": _plain("planet_name"),
            "host": _plain("host_name"),
            "mass_me": _suffixed("planet_mass", "_upper", "_lower"),
            "radius_re": _suffixed("planet_radius", "_upper", "_lower"),
            "period_d": _plain("period"),
            "distance_au": _plain("semi_major_axis"),
            "teq_k": _plain("equilibrium_temp"),
            "teff_k": _plain("stellar_eff_temp"),
            "star_radius_rsun": _plain("stellar_radius"),
            "star_mass_msun": _plain("stellar_mass"),
        },
    ),
    Layout(
        "exoplanets.org",
        (("MASSUPPER", "UMASS"), ("RUPPER", "UR")),
        {
            "name": _plain("NAME"),
            "host": _plain("STAR"),
            "mass_me": _suffixed("MASS", "UPPER", "LOWER"),
            "radius_re": _suffixed("R", "UPPER", "LOWER"),
            "period_d": _plain("PER"),
            "distance_au": _plain("A"),
            "teff_k": _plain("TEFF"),
            "star_radius_rsun": _plain("RSTAR"),
            "star_mass_msun": _plain("MSTAR"),
        },
        (Flag(("MASSREF",), {"estimated": "mass comes from a mass-radius relation"}, "mass_me"),),
    ),
    Layout(
        "Exoplanet.eu",
        tuple(
            ("radius_error_min", other)
            for other in ("planet_status", "mass_sini", "detection_type", "star_alternate_names")
        ),
        {
            "name": _plain("name", "target_name"),
            "host": _plain("star_name"),
            "disposition": _plain("planet_status"),
            "mass_me": _suffixed("mass", "_error_max", "_error_min"),
            "radius_re": _suffixed("radius", "_error_max", "_error_min"),
            "period_d": _plain("orbital_period", "period"),
            "distance_au": _plain("semi_major_axis"),
            "teq_k": _plain("temp_calculated"),
            "teff_k": _plain("star_teff"),
            "star_radius_rsun": _plain("star_radius"),
            "star_mass_msun": _plain("star_mass"),
        },
        tuple(
            Flag(
                (f"{noun}_measurement_type", f"{noun}_detection_type"),
                {"theoretical": f"{noun} is theoretical"},
                key,
            )
            for noun, key in (("mass", "mass_me"), ("radius", "radius_re"))
        ),
    ),
)


def layout_of(header: list[str]) -> Layout | None:
    """None for a person's own table, and for one of ours that carries a catalogue's columns."""
    if {"radius_re", "radius_err_re"} <= set(header):
        return None
    return next((x for x in LAYOUTS if any(holds(header, *y) for y in x.signatures)), None)


def interpret(header: list[str]) -> Meanings:
    layout = layout_of(header)
    return layout.meanings(header) if layout else list(map(PLANETS.interpret, header))
