"""The cells of a LaTeX table, as plain text.

Astropy's reader takes one header line and leaves mathematics as it is, which few papers suit.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

_SIGNS = {"pm": "±", "oplus": "⊕", "Earth": "⊕", "odot": "⊙", "Sun": "⊙", "star": "*", "ast": "*"}
_SIGNS |= {"lesssim": "<", "leq": "<", "le": "<", "gtrsim": ">", "geq": ">", "ge": ">"}
_SIGNS |= {"textless": "<", "textgreater": ">", "textpm": "±", "sim": "~", "approx": "~"}
_SIGNS |= dict.fromkeys(["nodata", "dots", "ldots", "cdots"], "...")
_DROPPED = re.compile(
    r"\\(tablenotemark|footnote(mark)?|tnote|tablefootmark|textsuperscript|phantom|[hv]space"
    r"|(row|cell)color|rule\{[^{}]*\}|addlinespace)"
    r"\*?(\[[^]]*\])?(\{[^{}]*\})?"
    r"|\^\{?(\\(rm|mathrm|text) ?)?\{?\(?([a-z](,[a-z])*|\\d?dagger)\)?\}*(?![a-z])"  # note marks
    r"|(?<!10)\^\{\(?\d+(,\d+)*\)?\}(?!_)"
    r"|\\(math(rm|bf|it|sf)|text(rm|bf|it|sc)?|rm|bf|it|colhead|mbox|left|right|ph[dnms]|substack"
    r"|ensuremath|boldmath|object(name)?)(?![A-Za-z])|\\multirow\{\w+\}(\*|\{[^{}]*\})"
)
_RULES = re.compile(
    r"\\(hline|(top|mid|bottom)rule|tableline|end(first)?head|end(last)?foot|(start|end)data"
    r"|(small|med|big)skip|(cline|cmidrule(\(\w+\))?|noalign|cutinhead|sidehead|caption|label)"
    r"\{(?:[^{}]|\{[^{}]*\})*\})"
)
_MEASUREMENT = re.compile(r"[<>~]? ?\d")
_TABLE = re.compile(
    r"(?:\\tablehead|\\begin\{(?:tabular|longtable)\}(?:\[\w\])?\s*\{(?:[^{}]|\{[^{}]*\})*\}"
    r"|\\begin\{tabular[*x]\}\{[^{}]*\}\{(?:[^{}]|\{[^{}]*(?:\{[^{}]*\})?\})*\})"
    r"(.*?)(?:\\enddata|\\end\{(?:tabular|longtable))",
    re.DOTALL,
)


def is_latex(text: str) -> bool:
    return (
        re.search(
            r"\\end\{(tabular|longtable|deluxetable)|\\(start|end)data|(?m:^)\\begin\{(tabular|longtable)",
            text,
        )
        is not None
    )


def plain_text(source: str) -> str:
    r"""`$M_p$ (\mearth)` is `M_p ( mearth )`. A paper's own macro is kept, as it names a unit."""
    if not re.search(r"[\\${]", source):
        return source
    text = re.sub(r"\\[,;:! ]|~", " ", _DROPPED.sub("", source))
    text = re.sub(r"\\([A-Za-z]+)", lambda m: _SIGNS.get(m[1], f" {m[1]} "), text)
    return " ".join(re.sub(r"[\\${}]", "", text).split())


def _rows(body: str, first_line: int) -> Iterator[tuple[int, list[str]]]:
    # A header's last row ends at \startdata, and a stacked error holds a line break of its own.
    body = re.sub(r"\\substack\{[^{}]*\}", lambda m: m[0].replace("\\\\", " "), body)
    line = first_line
    for row in re.split(r"\\\\(?:\[[\d.-]+\w\w\])?|(?=\\startdata)", body):
        cells = []
        for cell in re.split(r"(?<!\\)&", _RULES.sub("", row)):
            wide = re.match(r"\s*\{?\s*\\multicolumn\{(\d+)\}\{(?:[^{}]|\{[^{}]*\})*\}", cell)
            text = plain_text(cell[wide.end() if wide else 0 :].replace("--", "-") + "{}")
            # A heading stands for each of its columns, and a value for the first.
            rest = "" if re.search(r"\d", text) else text
            cells += [text, *[rest] * (int(wide[1]) - 1 if wide else 0)]
        yield line + row.partition("&")[0].count("\n"), cells if "&" in row else cells[:1]
        line += row.count("\n")


def tables(text: str) -> list[list[tuple[int, list[str]]]]:
    """Each table's rows, with the lines on which they start. One that is continued is joined."""
    text, found = re.sub(r"(?<!\\)%.*", "", text), dict[str, list[tuple[int, list[str]]]]()
    for table in _TABLE.finditer(text):
        rows = list(_rows(table[1], 1 + text.count("\n", 0, table.start(1))))
        head = list(takewhile(lambda row: not any(map(_MEASUREMENT.match, row[1])), rows))
        found.setdefault(str([cells for _, cells in head if len(cells) > 1]), head).extend(
            rows[len(head) :]
        )
    return list(found.values())
