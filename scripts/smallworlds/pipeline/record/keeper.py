"""Ends a run: removes what is stale from its folder, and writes the folder's record."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from logging import INFO, WARNING
from pathlib import Path
from typing import Any

from smallworlds.files import atomic, sha256
from smallworlds.pipeline.config import NO_EFFECT_ON_RESULTS
from smallworlds.pipeline.plan import Plan
from smallworlds.pipeline.record.audit import Audit
from smallworlds.pipeline.record.receipt import digest_of, name_in
from smallworlds.pipeline.record.removal import remove
from smallworlds.pipeline.record.rule_book import RuleBook
from smallworlds.pipeline.record.summary import in_plain_text, release, summary
from smallworlds.pipeline.record.words import Words

_INCOMPLETE = "**The last run failed, so some results may be missing.**\n\n"
_UNDONE = (
    "**The last run failed before it had any result. This folder still holds the earlier results, "
    "and this page describes them.** Files that the run began to remake may be missing.\n\n"
)


def _some(names: Sequence[str], shown: int = 3) -> str:
    more = f" and {len(names) - shown} more" if len(names) > shown else ""
    return ", ".join(names[:shown]) + more


def _write(path: Path, text: str) -> None:
    with atomic(path) as scratch:
        scratch.write_text(text, encoding="utf-8", errors="backslashreplace")


@dataclass(frozen=True)
class Keeper:
    """`changes` are the settings that differ from the defaults."""

    plan: Plan
    changes: Sequence[str]

    @property
    def page(self) -> str:
        return f"{self.plan.root}/summary.md"

    @property
    def stamp(self) -> str:
        """A file that exists only while the record is that of these settings and user's files."""
        config = self.plan.config
        own = [*self.plan.named_files, config.manifest]
        own += [file for files in config.grid_files.values() for file in files]
        checksums = [sha256(Path(file)) for file in own if file and Path(file).is_file()]
        settings = config.model_dump(mode="json", exclude=set(NO_EFFECT_ON_RESULTS))
        digest = digest_of([settings, self.plan.notes, checksums, release()])
        return f"{self.plan.root}/logs/record/{digest}.stamp"

    @property
    def _copy(self) -> Path:
        """Snakemake deletes the page itself before it is known whether the run will fail."""
        return Path(self.plan.root, "logs/record/last.json")

    def _last_record(self) -> dict[str, Any]:
        try:
            return json.loads(self._copy.read_bytes())
        except OSError, ValueError:
            return {}

    def recorded_words(self) -> str:
        """The summary of the folder's files, whose settings need not be this invocation's."""
        return self._last_record().get("words", "")

    def close(
        self, rules: RuleBook, asked_for: Sequence[str], failed: bool
    ) -> Iterator[tuple[int, str]]:
        """Yields what to tell the user, each with its logging level."""
        if not any(name_in(Path(self.plan.root), file) for file in asked_for):
            return  # a run that only fetches is no reason to remove results
        for stamp in self._copy.parent.glob("*.stamp"):
            stamp.unlink()
        audit, last = Audit(self.plan, rules, asked_for), self._last_record()
        new = [name for name, receipt in audit.receipts.items() if receipt.planned is None]
        only_prepared_data = all(name.startswith("data/") for name in new)
        at_risk = any(audit.exists(name) and not audit.is_edited(name) for name in audit.stale)
        if failed and last and only_prepared_data and at_risk:
            # Most likely a mistake in a file or a setting. Either the old files or the new must
            # go, and the new are quick to make again.
            removed = remove(audit, new)
            _write(Path(self.page), _UNDONE + last["text"])
            kept = f"{self.plan.root} keeps its earlier results, since this run failed."
            yield (
                WARNING,
                kept + f" Removed what it had prepared: {_some(removed)}." * bool(removed),
            )
        else:
            yield from ((WARNING, text) for text in self._remove_stale(audit))
            words = self._record(audit, failed)
            if not failed:
                yield (
                    INFO,
                    f"\n{words}\n\nThis summary and the inputs' checksums are in {self.page}",
                )

    def _remove_stale(self, audit: Audit) -> Iterator[str]:
        for checkpoint in audit.abandoned:
            checkpoint.unlink()
        if removed := remove(audit, audit.stale):
            yield (
                f"Removed from {self.plan.root}, as not from today's inputs and settings: "
                f"{_some(removed)}."
            )
        if edited := sorted(filter(audit.is_edited, audit.stale)):
            yield (
                f"Kept in {self.plan.root} because you edited them, though they are not from "
                f"today's inputs and settings: {_some(edited)}."
            )

    def _record(self, audit: Audit, failed: bool) -> str:
        """Gives the summary as plain text."""
        for name in filter(lambda x: x in audit.current or audit.is_edited(x), audit.receipts):
            if audit.receipts[name].planned != (planned := name in audit.planned):
                replace(audit.receipts[name], planned=planned).write(audit.root)
        sections = Words(self.plan, audit).sections()
        text = summary(self.plan, self.changes, audit, sections)
        words = in_plain_text(self.plan, self.changes, sections)
        _write(self._copy, json.dumps({"words": words, "text": text}))
        _write(Path(self.page), _INCOMPLETE * failed + text)
        if not failed:
            Path(self.stamp).touch()
        return words
