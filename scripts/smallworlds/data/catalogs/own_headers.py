"""What the headers of a person's own planet table mean, units included."""

import re
from typing import NamedTuple

from smallworlds.data.catalogs.sheets import header_key

# Headers are matched with their separators removed, so `T_eq [K]` and `teq_k` are the same.
_PLAIN = {
    "name": r"(pl|planet)?name|planet|object",
    "host": r"(host|star|system)(name)?",
    "teq_k": r"(pl|planet)?(teq|eqt|eqtemp|equilibriumtemp(erature)?)k?",
    "teff_k": r"(st|star|stellar|host)?(teff|effectivetemp(erature)?)k?|(host|star)temp\w*",
    "period_d": r"(orbital)?period(d|days?)?|porb(d|days?)?",
    "distance_au": r"(a|sma|semimajoraxis|distance)au|sma|semimajoraxis",
    "star_radius_rsun": r"((st|star|stellar)rad(ius)?|rstar)(rsun|solrad)?",
    "star_mass_msun": r"((st|star|stellar)mass|mstar)(msun|solmass)?",
}
_WORDS = {
    "earth": r"(?:[mr]_?)?(?:earths?|terra)(?:_?(?:mass(?:es)?|rad(?:ius|ii)?))?|[mr]_?e",
    "jupiter": r"(?:[mr]_?)?jup(?:iter)?s?(?:_?(?:mass(?:es)?|rad(?:ius|ii)?))?|[mr]_?j",
    "upper": r"(?:err|unc)?(?:u|up|upper|hi|high|plus|pos|1)",
    "lower": r"(?:err|unc)?(?:l|d|lo|low|lower|down|dn|minus|neg|2)",
    "error": r"e|err|errors?|unc|uncertainty|sig|sigma",
}
_QUANTITY = re.compile(r"(?:^|_)(?:(?:planet|pl)_?)?(mass|radius|rad|[mr]_?p|[mr])(?=_|$|err|unc)")
_WORD = re.compile("_?(?:" + "|".join(f"(?P<{k}>{v})" for k, v in _WORDS.items()) + ")(?=_|$)")


class Meaning(NamedTuple):
    field: str | None
    unit: str | None = None


def interpret(header: str) -> Meaning:
    """`Mass error, upper [M_Jup]` is `mass_upper` in Jupiter units; unknown words mean no field."""
    spelled = re.sub(r"(?<=[a-z])\s*-\s*(?=$|[(\[])", " minus ", header, flags=re.IGNORECASE)
    for sign, word in {"⊕": "earth", "♃": "jup", "+": " plus ", "%": " percent "}.items():
        spelled = spelled.replace(sign, word)
    key = header_key(spelled)
    for field, pattern in _PLAIN.items():
        if re.fullmatch(pattern, key.replace("_", "")):
            return Meaning(field)
    quantity = _QUANTITY.search(key)
    if quantity is None:
        return Meaning(None)
    rest = (key[: quantity.start()] + "_" + key[quantity.end() :].lstrip("_")).strip("_")
    words = set()
    while rest:
        found = _WORD.match(rest)
        if found is None:
            return Meaning(None)
        words.add(found.lastgroup)
        rest = rest[found.end() :]
    role = next((f"_{word}" for word in ("upper", "lower", "error") if word in words), "")
    unit = next((word for word in ("earth", "jupiter") if word in words), None)
    return Meaning(("mass" if quantity[1].startswith("m") else "radius") + role, unit)
