"""Text whose columns are separated by spaces, which a planet's name may hold as well."""

import re

import numpy as np

from smallworlds.data.tables.cells import is_number

BATCH_LINES = 10_000
_COMMENT = re.compile(r"(?<=\S)\s+#.*")
_WORD = re.compile(r'"[^"]*"|\S+(?:\s+[(\[][^()\[\]]*[)\]]|\s*(?:±|\+/-)\s*\S+)*')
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


def _with_whole_name(cells: list[str], width: int) -> list[str]:
    name = cells[: max(len(cells) - width + 1, 1)]
    return cells if all(map(is_number, name)) else [" ".join(name), *cells[len(name) :]]


def split_rows(lines: list[str], width: int) -> list[list[str]]:
    """Into `width` cells. Columns that line up may have blanks; extra words are the name's."""
    rows = list(map(words, lines))
    data = [i for i, row in enumerate(rows) if any(map(is_number, row)) and row[0][:1] != "#"]
    spans = _spans([lines[i] for i in data])
    for i in data:
        if len(spans) == width:
            rows[i] = [lines[i][start:end].strip().strip('"') for start, end in spans]
        elif len(rows[i]) != width:
            found = phrases(lines[i])
            rows[i] = found if len(found) == width else _with_whole_name(rows[i], width)
    return rows
