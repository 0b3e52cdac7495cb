"""Text whose columns are separated by spaces, which a planet's name may hold as well."""

import re
from itertools import takewhile

import numpy as np

from smallworlds.data.tables.cells import is_number

BATCH_LINES = 10_000
_COMMENT = re.compile(r"(?<=\S)\s+#.*")
_CATALOGUES = "GJ|Gl|Gliese|HD|HIP|HR|LHS|LTT|LP|TOI|TIC|KOI|KIC|EPIC|Kepler|Wolf|Ross"
_WORD = re.compile(
    rf"(?:{_CATALOGUES}) \d\S*|" r'"[^"]*"|\S+(?:\s+[(\[][^()\[\]]*[)\]]|\s*(?:±|\+/-)\s*\S+)*'
)
_TEPCAT_GROUP = re.compile(r"-{2,}(\w+)(?:-(\w+))?-{2,}")


def words(line: str) -> list[str]:
    """A unit in brackets stays with its word, and an error with its value."""
    if line.startswith("#") and len(_TEPCAT_GROUP.findall(line)) > 5:
        line = _TEPCAT_GROUP.sub(_tepcat_columns, line)
    found = [word.strip('"') for word in _WORD.findall(_COMMENT.sub("", line))]
    return ["#" + found[1], *found[2:]] if found[1:] and set(found[0]) == {"#"} else found


def _tepcat_columns(group: re.Match[str]) -> str:
    """In TEPCat's ASCII, ---M2-Mjup--- heads a value and its two errors."""
    return group[1] + " errup errdn" * (group[1] != "Porb" and group[2] != "ref")


def phrases(line: str) -> list[str]:
    """Split only where there are two spaces or a tab."""
    found = re.split(r"\s{2,}|\t", _COMMENT.sub("", line.lstrip("#")).strip())
    return ["#" * line.startswith("#") + found[0], *found[1:]]


def _spans(lines: list[str]) -> list[tuple[int, int]]:
    """Between the gutters that run through every line."""
    filled = np.zeros(max(map(len, lines), default=0) + 2, dtype=bool)
    for batch in range(0, len(lines), BATCH_LINES):
        letters = np.array(lines[batch : batch + BATCH_LINES])[:, None].view(np.uint32)
        filled[1 : letters.shape[1] + 1] |= (letters > ord(" ")).any(axis=0)
    return list(map(tuple, np.flatnonzero(np.diff(filled)).reshape(-1, 2)))


def _with_whole_texts(cells: list[str], width: int) -> list[str]:
    """Extra words join the first cell or the last, but a measurement never joins them."""
    start = list(
        takewhile(
            lambda x: not ("." in x and is_number(x)), cells[: max(len(cells) - width + 1, 1)]
        )
    )
    name = max((place for place, word in enumerate(start, 1) if not is_number(word)), default=1)
    cells = [" ".join(cells[:name]), *cells[name:]]
    if len(cells) > width and not is_number(cells[width - 1]):
        return [*cells[: width - 1], " ".join(cells[width - 1 :])]
    return cells


def split_rows(lines: list[str], width: int) -> list[list[str]]:
    """Into `width` cells. Columns that line up may have blanks."""
    rows = list(map(words, lines))
    data = [i for i, row in enumerate(rows) if any(map(is_number, row)) and row[0][:1] != "#"]
    spans = _spans([lines[i] for i in data])
    # Names of one length leave a gutter before their letters.
    while len(spans) > width and not any(is_number(lines[i][slice(*spans[1])]) for i in data):
        spans[:2] = [(spans[0][0], spans[1][1])]
    for i in data:
        if len(spans) == width and len(rows[i]) <= width + lines[i][: spans[0][1]].count(" "):
            rows[i] = [lines[i][start:end].strip().strip('"') for start, end in spans]
        elif len(rows[i]) != width:
            found = phrases(lines[i])
            rows[i] = found if len(found) == width else _with_whole_texts(rows[i], width)
    return rows
