"""Which column of a header holds each part of each field."""

from collections.abc import Collection

from smallworlds.data.specs import Naming
from smallworlds.data.tables import units
from smallworlds.data.tables.headers import (
    DOUBTFUL,
    Meaning,
    Vocabulary,
    header_key,
    stated_unit,
    without_unit,
)
from smallworlds.data.tables.sheets import Sheet
from smallworlds.errors import UserError

Meanings = list[Meaning | None]
NAMED = -100  # the rank of a column that a catalogue's layout names
SHOWN_HEADERS = 30


def found_in(header: list[str], naming: Naming) -> int:
    wanted = [theirs for theirs in naming.columns.values() if isinstance(theirs, str)]
    return sum(position_of(theirs, header) is not None for theirs in wanted)


def position_of(name: str, header: list[str]) -> int | None:
    for plain in str, without_unit, lambda text: header_key(without_unit(text)).replace("_", ""):
        if (wanted := plain(name)) in (names := list(map(plain, header))):
            return names.index(wanted)
    return None


def refusal(sheet: Sheet, problem: str, naming: Naming, example: Collection[str]) -> UserError:
    """With the header that was found, and how to say what its columns are."""
    shown = ", ".join(sheet.header[:SHOWN_HEADERS]) + ", …" * (len(sheet.header) > SHOWN_HEADERS)
    found = f"Its header is: {shown}" if any(sheet.header) else "Its columns have no names"
    pairs = ", ".join(f"{name}: COLUMN" for name in example)
    how = f'--config "columns={{{naming.setting}: {{{pairs}}}}}", or with columns= in Python'
    if naming.setting == "--column":
        how = " ".join(f"--column {name}=COLUMN" for name in example)
    return UserError(
        f"{sheet.path}: {problem}. {found}. Name the columns, by header or by number, with {how}."
    )


def with_stated_unit(meaning: Meaning, header: str, vocabulary: Vocabulary) -> Meaning:
    """With the unit in the header's brackets, if it suits the field."""
    dimension, unit = vocabulary.fields[meaning.field].dimension, stated_unit(header)
    if unit and dimension:
        unit = units.spelled(header_key(unit), dimension) or unit
        return meaning._replace(unit=unit) if units.size(unit, dimension) else meaning
    return meaning


def with_names(
    meanings: Meanings, sheet: Sheet, vocabulary: Vocabulary, naming: Naming
) -> Meanings:
    """The user's word comes before any guess, and before any unit in the file."""
    meanings = list(meanings)
    for ours, theirs in naming.columns.items():
        meaning = vocabulary.interpret(ours)
        if not (meaning and meaning.field):
            known = ", ".join(vocabulary.fields)
            raise UserError(f"columns.{naming.setting}: {ours!r} is unknown. Known: {known}.")
        place = theirs - 1 if isinstance(theirs, int) else position_of(theirs, sheet.header)
        if place is None or not 0 <= place < len(meanings):
            raise refusal(sheet, f"it has no column {theirs!r}", naming, [ours])
        if meaning.unit is None:
            guess = meanings[place]
            meaning = meaning._replace(unit=guess.unit if guess and guess.rank < DOUBTFUL else None)
            meaning = with_stated_unit(meaning, sheet.header[place], vocabulary)
        meanings[place] = meaning._replace(rank=NAMED - 1)
    return meanings


def _attached(meanings: Meanings, vocabulary: Vocabulary) -> Meanings:
    """A bare error column belongs to the value before it. Two alike are its upper and lower."""
    found: Meanings = []
    owner = None
    for meaning in meanings:
        if meaning is None or meaning.field:
            measured = meaning and vocabulary.fields[meaning.field].measured
            owner = meaning if meaning and measured and meaning.part == "value" else None
        elif owner:
            meaning = meaning._replace(field=owner.field, rank=owner.rank)
            if meaning.part == "error" and found[-1] == meaning:
                found[-1], meaning = meaning._replace(part="upper"), meaning._replace(part="lower")
        found.append(meaning if meaning and meaning.field else None)
    return found


def best_columns(
    meanings: Meanings, vocabulary: Vocabulary
) -> dict[tuple[str, str], dict[int, Meaning]]:
    """For each field and part, the columns of the best rank by their positions.

    Text keeps all its columns, the best first, since the next stands in where one is blank.
    """
    known = {i: x for i, x in enumerate(_attached(meanings, vocabulary)) if x}
    values = {(x.field, x.rank) for x in known.values() if x.part == "value"}
    first = {name: min(rank for other, rank in values if other == name) for name, _ in values}
    found: dict[tuple[str, str], dict[int, Meaning]] = {}
    for place, meaning in sorted(known.items(), key=lambda item: item[1].rank):
        is_text = not vocabulary.fields[meaning.field].dimension
        # Beside Rp, e_Radius is the error of the column Radius.
        beaten = (meaning.field, meaning.rank) in values and meaning.rank > first[meaning.field]
        if beaten and not is_text:
            continue
        rivals = found.setdefault((meaning.field, meaning.part), {})
        if is_text or all(rival.rank == meaning.rank for rival in rivals.values()):
            rivals[place] = meaning
    return found
