"""Where each public catalogue keeps its columns. A new catalogue is one more `Layout`."""

import re
from dataclasses import dataclass, field

from smallworlds.data.catalogs.sheets import header_key


@dataclass(frozen=True)
class Layout:
    """`columns` maps our fields to headers; `M_b+1:errup` is the `errup` next after `M_b`.

    A field that ends in `_alias` is the same field under another edition's header.
    A file has this layout if it holds all of `signature`. `unusable` gives, for a flag
    field, the values that keep a row out of every fit, and why.
    """

    name: str
    signature: tuple[str, ...]
    columns: dict[str, str]
    jupiter_units: bool
    required: tuple[str, ...] = ()
    missing_value: float | None = None
    unusable: dict[str, dict[str, str]] = field(default_factory=dict)

    def matches(self, header: list[str]) -> bool:
        return set(map(header_key, self.signature)) <= set(map(header_key, header))

    def positions(self, header: list[str]) -> dict[str, int]:
        keys = [header_key(cell) for cell in header]
        found = {}
        for name, column in self.columns.items():
            anchor, offset, own = re.split("[+:]", column) if "+" in column else (column, 0, column)
            if header_key(anchor) in keys:
                position = keys.index(header_key(anchor)) + int(offset)
                if keys[position : position + 1] == [header_key(own)]:
                    found[name] = position
        return found


def _measured(quantity: str, value: str, upper: str, lower: str) -> dict[str, str]:
    return {quantity: value, f"{quantity}_upper": upper, f"{quantity}_lower": lower}


def _archive(mass: str, radius: str, jupiter_units: bool) -> Layout:
    return Layout(
        "NASA Exoplanet Archive",
        ("pl_name", mass, radius),
        {
            "name": "pl_name",
            "host": "hostname",
            "host_alias": "pl_hostname",
            **_measured("mass", mass, f"{mass}err1", f"{mass}err2"),
            **_measured("radius", radius, f"{radius}err1", f"{radius}err2"),
            "period_d": "pl_orbper",
            "distance_au": "pl_orbsmax",
            "teq_k": "pl_eqt",
            "teff_k": "st_teff",
            "star_radius_rsun": "st_rad",
            "star_mass_msun": "st_mass",
            "default": "default_flag",
            "provenance": "pl_bmassprov",
            "mass_limit": f"{mass}lim",
            "radius_limit": f"{radius}lim",
        },
        jupiter_units,
        # Without it a calculated mass cannot be told from a measured one.
        required=("provenance",),
        unusable={
            "default": {"0": "not the archive's default solution"},
            "provenance": {
                "m-r relationship": "mass comes from a mass-radius relation",
                "msini": "mass is M sin i",
                "msin(i)/sin(i)": "mass is derived from M sin i",
            },
            "mass_limit": dict.fromkeys(["1", "-1"], "mass is a limit"),
            "radius_limit": dict.fromkeys(["1", "-1"], "radius is a limit"),
        },
    )


def _dace(quantity: str, title: str, unit: str) -> dict[str, str]:
    sides = (f"{title} - {side} Unc {unit}" for side in ("Upper", "Lower"))
    return _measured(quantity, f"{title} {unit}", *sides)


LAYOUTS = (
    _archive("pl_bmasse", "pl_rade", jupiter_units=False),
    _archive("pl_bmassj", "pl_radj", jupiter_units=True),
    Layout(
        "TEPCat",
        ("System", "M_A"),
        {
            "name": "System",
            **_measured("mass", "M_b", "M_b+1:errup", "M_b+2:errdn"),
            **_measured("radius", "R_b", "R_b+1:errup", "R_b+2:errdn"),
            "period_d": "Period",
            "period_d_alias": "Period(day)",
            "distance_au": "a(AU)",
            "teq_k": "Teq",
            "teff_k": "Teff",
            "star_radius_rsun": "R_A",
            "star_mass_msun": "M_A",
        },
        jupiter_units=True,
        missing_value=-1,
    ),
    Layout(
        "DACE PlanetS",
        ("Planet Name", "Host Name", "Relative Mass Error"),
        {
            "name": "Planet Name",
            "host": "Host Name",
            **_dace("mass", "Planet Mass", "[Mjup]"),
            **_dace("radius", "Planet Radius", "[Rjup]"),
            "period_d": "Orbital Period [days]",
            "distance_au": "Orbit Semi-Major axis [au]",
            "teq_k": "Equilibrium Temperature [K]",
            "teff_k": "Stellar Effective Temperature [K]",
            "star_radius_rsun": "Stellar Radius [Rsun]",
            "star_mass_msun": "Stellar Mass [Msun]",
        },
        jupiter_units=True,
    ),
    Layout(
        "dace-query",
        ("planet_name", "planet_mass_rel_err"),
        {
            "name": "planet_name",
            "host": "host_name",
            **_measured("mass", "planet_mass", "planet_mass_upper", "planet_mass_lower"),
            **_measured("radius", "planet_radius", "planet_radius_upper", "planet_radius_lower"),
            "period_d": "period",
            "distance_au": "semi_major_axis",
            "teq_k": "equilibrium_temp",
            "teff_k": "stellar_eff_temp",
            "star_radius_rsun": "stellar_radius",
            "star_mass_msun": "stellar_mass",
        },
        jupiter_units=True,
    ),
)
