"""The text of summary.md: what a run found, and what its folder comes from."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from smallworlds.pipeline.plan import Plan
from smallworlds.pipeline.record.audit import Audit
from smallworlds.pipeline.record.words import Sections

MOST_CHANGES = 6  # on a terminal
_MODES = {
    "papers": "the two papers' analyses, and the joint one",
    "planets": "your own masses and radii",
    "survey": "your own survey",
    "joint": "your own survey, and your own masses and radii, in one fit",
}


def release() -> str:
    try:
        return version("smallworlds")
    except PackageNotFoundError:
        return "(a checkout that is not installed)"


def _one_line(words: str) -> str:
    return "; ".join(filter(None, map(str.strip, words.splitlines())))


def _text(words: str) -> str:
    """One line in which nothing is markup."""
    line = _one_line(words)
    return re.sub(r"[\\`*_\[\]<>&|~#$]|^[-+]|(?<=\d)[.)](?= )", r"\\\g<0>", line)


def _code(words: str) -> str:
    words = " ".join(words.splitlines())
    fence = "`" * (1 + max(map(len, re.findall("`+", words)), default=0))
    return f"{fence} {words} {fence}" if "`" in words else f"`{words}`"


def _list(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _origin(plan: Plan, file: str) -> str:
    name = Path(file).name
    if name in plan.manifest and file == plan.source(name):
        return "simulated" if plan.simulated else plan.manifest[name].get("credit") or "pinned"
    if file.startswith(f"resources/current/{plan.catalog_date}/"):
        return f"the edition of {plan.catalog_date} from {plan.config.current_urls.get(name)}"
    return "your file"


def _warnings(plan: Plan, changes: Sequence[str]) -> list[str]:
    blocks = []
    if plan.simulated:
        blocks.append("**SIMULATED DATA.** Nothing here describes real planets.")
    if changes:
        blocks += ["**The settings differ from the defaults:**", _list(map(_code, changes))]
    return blocks


def _run(plan: Plan, changes: Sequence[str]) -> list[str]:
    mode = f"smallworlds {release()}, mode {_code(plan.mode)}: {_MODES[plan.mode]}"
    mode += "." if changes else ", with the default settings."
    return ["## What was run", mode]


def _inputs(plan: Plan, audit: Audit) -> list[str]:
    lines = [
        f"{_code(file)}: {_text(_origin(plan, file))}. SHA-256 {_code(checksum)}"
        for file, checksum in audit.sources().items()
    ]
    return ["## Inputs", _list(lines) or "No file here comes from an input yet."]


def _edited(audit: Audit) -> list[str]:
    lines = [
        _code(name) + (", made from earlier inputs or settings" if name in audit.stale else "")
        for name in sorted(filter(audit.is_edited, audit.receipts))
    ]
    return ["## Files edited since they were made", _list(lines)] if lines else []


def summary(plan: Plan, changes: Sequence[str], audit: Audit, words: Sections) -> str:
    blocks = [
        *_warnings(plan, changes),
        "# Summary",
        *(f"## {heading}\n\n{_list(map(_text, lines))}" for heading, lines in words.items()),
        "# The record of this folder",
        "Each run rewrites this page. It covers the files that the workflow made here, but not "
        "your own, nor a folder that has its own record.",
        *_run(plan, changes),
        *_inputs(plan, audit),
        *_edited(audit),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def in_plain_text(plan: Plan, changes: Sequence[str], words: Sections) -> str:
    """The page's opening, for a terminal and for the report."""
    shown = [
        *changes[:MOST_CHANGES],
        *[f"and {len(changes) - MOST_CHANGES} more"] * (len(changes) > MOST_CHANGES),
    ]
    sections = {"The settings differ from the defaults": shown} if changes else {}
    blocks = ["SIMULATED DATA. Nothing here describes real planets."] * plan.simulated
    for heading, lines in (sections | words).items():
        wrapped = (
            textwrap.fill(
                _one_line(x),
                100,
                initial_indent="  - ",
                subsequent_indent="    ",
                break_long_words=False,
                break_on_hyphens=False,
            )
            for x in lines
        )
        blocks.append("\n".join([heading, *wrapped]))
    return "\n\n".join(blocks)
