"""What a header means: which field, which part of its measurement, and in what unit."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from smallworlds.data.tables import units
from smallworlds.data.tables.latex import plain_text

LONGEST_HEADER = 90
DOUBTFUL = 100  # added to a rank
_ERROR = r"(?:err(?:ors?)?|unc(?:ert(?:aint(?:y|ies))?)?|sig(?:ma)?|st(?:d_?)?dev|std|sd|pm|e)"
_PARTS = {
    "limit": r"(?:upper_?)?lim(?:it)?(?:_?flag)?",
    "upper": rf"{_ERROR}?_?(?:upper|up|u|high|hi|plus|pos|max)|{_ERROR}_?[1p]|1",
    "lower": rf"{_ERROR}?_?(?:lower|low|lo|l|down|dn|d|minus|neg|min)|{_ERROR}(?:_?2|m)|2",
    "error": _ERROR,
    "value": "value",
}
_SIGNS = {"⊕": " earth ", "♁": " earth ", "♃": " jup ", "⊙": " sun ", "☉": " sun "}
_SIGNS |= dict.fromkeys("*★⋆∗", " star ") | dict.fromkeys("±σδΔ", " err ")
_SIGNS |= {"+": " plus ", "%": " percent "}
_SHORTHAND = {
    "^E_": "upper ",  # VizieR's, whose e_ is the lower error or both
    "^l_(?=[A-Z])": "limit ",
    "^d(?=[MRmr])": "err ",
    "(?i)^(teq|teff|period)([kd])$": r"\1 \2",
    "(?i)^((?:pl_)?(?:mass|rad)|[mr])([ej])(?![a-z])": r"\1 m\2",  # masse, RJ
}
_BRACKETS = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]")


class Field(NamedTuple):
    """`names` are patterns, the likeliest first, in which a space is any separator or none.

    A field without a `dimension` is text. Numbers are read in `unit`, which is also what a header
    without one means. Only a `measured` field has errors.
    """

    names: tuple[str, ...]
    dimension: str = ""
    unit: str = ""
    measured: bool = False


class Meaning(NamedTuple):
    """`field` is empty for a bare `err`, which belongs to the column before it.

    Of two columns for one field, that of lower `rank` is read.
    """

    field: str
    part: str = "value"
    unit: str | None = None
    rank: int = 0


def header_key(text: str) -> str:
    """A header's words, in lower case: `Mass [M_⊕]` is `mass_m_earth`."""
    text = plain_text(text).strip().replace("+/-", "±")
    text = re.sub(r"^-(?=\s*\w)|(?<![-\d])-(?=\s*($|[()\[]))|(?<=[(\[])-", " minus ", text)
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text.translate(str.maketrans(_SIGNS)))
    # Anywhere but at the end, this m would start a unit, and not mean minus.
    return re.sub("_err_m$", "_errm", "_".join(re.findall(r"[^\W_]+", text.casefold())))


def stated_unit(header: str) -> str | None:
    """What its last brackets hold."""
    return next(reversed(_BRACKETS.findall(header)), None)


def without_unit(header: str) -> str:
    return _BRACKETS.sub("", header).strip()


class Vocabulary:
    """The fields of one kind of table. Each one's key is the header that the manual gives it."""

    def __init__(self, fields: Mapping[str, Field]) -> None:
        self.fields = fields
        self.interpret = cache(self._interpret)
        self._exact = {
            header: Meaning(key, part, field.unit, -1)
            for key, field in fields.items()
            if field.measured
            for header, part in ((key, "value"), (key.replace("_", "_err_", 1), "error"))
        }

    def _interpret(self, header: str) -> Meaning | None:
        """`Mass error, upper [M_Jup]` is the upper error of mass_me, in Jupiter masses."""
        if len(header) > LONGEST_HEADER:
            return None
        for short, words in _SHORTHAND.items():
            header = re.sub(short, words, header)
        if found := self._exact.get(header) or self._match(header_key(header)):
            return found
        brackets = _BRACKETS.findall(header)
        unread = not all(units.spelled(header_key(text)) for text in brackets)
        if unread and (found := self._match(header_key(without_unit(header)))):
            if found.field and not self.fields[found.field].dimension:
                return found
            # Astropy may know the unit. If not, the column is refused, unless there is a better.
            return found._replace(unit=" ".join(brackets), rank=found.rank + DOUBTFUL)
        return None

    def _match(self, key: str) -> Meaning | None:
        for name, field in self.fields.items():
            for rank, stem in enumerate((re.escape(name), *field.names)):
                found = _pattern(stem, field.dimension).fullmatch(key)
                words = _words(f"{found['before']}_{found['after']}", field) if found else None
                if words and (field.measured or words[0] == "value"):
                    own_unit = field.unit if rank == 0 and field.dimension else None
                    return Meaning(name, words[0], words[1] or own_unit, rank)
                if words:
                    return None
        bare = re.sub(r"_\d+$", "", key)  # pandas numbers a header that is repeated
        if bare and not re.fullmatch(r"[a-z\d](_.*)?", bare):  # e and d are other quantities
            for dimension in "mass", "length":
                if (words := _words(bare, Field((), dimension))) and words[0] != "value":
                    return Meaning("", *words)
        return None


def _modifiers(dimension: str) -> dict[str, str]:
    """Patterns of the words that may stand beside a field's name. An error may be a share."""
    names = [*units.SIZES[dimension], "one", "%"] if dimension else []
    return {name: units.SPELLINGS[name] for name in names} | (_PARTS if dimension else {})


@cache
def _pattern(stem: str, dimension: str) -> re.Pattern[str]:
    words = "|".join(_modifiers(dimension).values()) or "(?!)"
    before = "|".join([*_PARTS.values(), units.SPELLINGS["one"]]) if dimension else "(?!)"
    # A word of one letter needs a separator, or `md` would be an error of `m`.
    after = f"(?:(?:_|(?=[a-z]{{2}}))(?:{words})(?![a-z]))*"
    return re.compile(
        f"(?P<before>(?:(?:{before})_)*)(?:{stem.replace(' ', '_?')})(?P<after>{after})"
    )


def _words(text: str, field: Field) -> tuple[str, str | None] | None:
    """The part and the unit that they name. None if one of them is unknown."""
    words, found = list(filter(None, text.split("_"))), []
    patterns = _modifiers(field.dimension)
    while words:
        for count in range(len(words), 0, -1):
            start = "_".join(words[:count])
            if name := next((k for k, x in patterns.items() if re.fullmatch(x, start)), None):
                found.append(name)
                del words[:count]
                break
        else:
            return None
    part = next((name for name in _PARTS if name in found), "value")
    return part, next((name for name in found if name not in _PARTS), None)
