"""The units of users' tables, and how people spell them."""

import re

from smallworlds import physics

_BODY = r"(?:[mr]_?)?(?:{})(?:_?(?:mass(?:es)?|rad(?:ius|ii)?))?"
# In a header's key, as `headers.header_key` writes it.
SPELLINGS = {
    "earth": _BODY.format("earths?|terra|geo") + "|[mr]_?e",
    "jupiter": _BODY.format("jup(?:iter)?s?|jov(?:ian)?") + "|[mr]_?j|j",
    "sun": _BODY.format("sun|sol(?:ar)?"),
    "kg": "kg",
    "km": "km",
    "cm": "cm",
    "au": "au",
    "d": "days?|d",
    "h": "hours?|hrs?|h",
    "yr": "years?|yrs?",
    "K": "kelvin|k",
    "one": "frac(?:tion(?:al)?)?|rel(?:ative)?",
    "%": "per_?cent|pct",
    "ppm": "ppm",
    "ppt": "ppt",
}
SIZES: dict[str, dict[str, float]] = {
    "mass": {"earth": 1, "jupiter": physics.JUPITER_MASS_ME, "sun": 332_946, "kg": 1 / 5.9722e24},
    "length": {
        "earth": 1,
        "jupiter": physics.JUPITER_RADIUS_RE,
        "sun": physics.SUN_RADIUS_RE,
        "km": 1 / 6378.1,
        "cm": 1 / 6378.1e5,
        "au": physics.SUN_RADIUS_RE / physics.SUN_RADIUS_AU,
    },
    "time": {"d": 1, "h": 1 / 24, "yr": physics.YEAR_D},
    "temperature": {"K": 1},
    "share": {"one": 1, "%": 1e-2, "ppt": 1e-3, "ppm": 1e-6},
}
_ONE_IN_ASTROPY = {"mass": "earthMass", "length": "earthRad", "time": "d", "temperature": "K"}


def spelled(key: str, dimension: str | None = None) -> str | None:
    """The unit that a whole key names."""
    names = SIZES[dimension] if dimension else SPELLINGS
    return next((name for name in names if re.fullmatch(SPELLINGS[name], key)), None)


def size(unit: str, dimension: str) -> float | None:
    """On the scale of `SIZES`. None if it is no unit of that dimension."""
    if unit in SIZES[dimension]:
        return SIZES[dimension][unit]
    from astropy import units  # slow to import, and few files need it

    try:
        return float(units.Unit(unit).to(_ONE_IN_ASTROPY.get(dimension, "")))
    except ValueError, TypeError:
        return None
