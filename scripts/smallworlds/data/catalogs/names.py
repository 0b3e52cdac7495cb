"""Which names are one planet's, and which planets share a star."""

import re

from smallworlds.data.tables.columns import Columns

ONE_STAR = "one star"  # the system of planets that go by their letters alone
_LETTER = re.compile(r"[b-z]|\.?0\d", re.IGNORECASE)


def name_key(name: str) -> str:
    """Spellings of one name that differ in spacing or letter case share a key."""
    return re.sub(r"[\s_-]+", "", name).casefold()


def system_of(name: str, flags: int = re.IGNORECASE) -> str:
    letter = r"([\s_]+[b-z]|(?<=\d)[b-z]|(?-i:(?<=[\d\s_][A-C])[b-z])|\.0\d)$"
    return name_key(re.sub(letter, "", name, flags=flags))


def names_and_systems(columns: Columns) -> tuple[list[str], list[str]]:
    """A name may be whole, or a star's beside a letter. A star is often written only once."""
    names, systems, star = [], [], ""
    texts = map(columns.text, ("name", "planet", "host", "id"))
    for name, planet, host, number in zip(*texts, strict=True):
        if _LETTER.fullmatch(name) and columns.has("host"):
            name, planet = "", name
        if not _LETTER.fullmatch(planet):
            name = planet or name or host or number
        elif not re.search(rf"[\W\d_A-Z]{re.escape(planet)}$", name):
            host = star = host or name or star
            name = f"{star} {planet}".strip()
        names.append(name)
        # A host's capital letter is that of a star in a binary.
        system = system_of(host, 0) if host and host != name else system_of(name)
        systems.append(ONE_STAR if _LETTER.fullmatch(planet) and planet == name else system or name)
    return names, systems
