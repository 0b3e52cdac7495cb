"""Which files of a results folder still come from today's inputs and settings."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from smallworlds.files import sha256
from smallworlds.inference.checkpoint import is_intact
from smallworlds.pipeline.plan import Plan
from smallworlds.pipeline.record.receipt import name_in, read_receipts
from smallworlds.pipeline.record.rule_book import RuleBook


def _checksum(path: Path) -> str | None:
    return sha256(path) if path.is_file() else None


class Audit:
    """Changes nothing. Files go by their names in the root; `asked_for` are this run's."""

    def __init__(self, plan: Plan, rules: RuleBook, asked_for: Iterable[str]) -> None:
        self.root = Path(plan.root)
        self.receipts = read_receipts(self.root)
        self._checksum = cache(_checksum)
        self._listed = {plan.source(name): row["sha256"] for name, row in plan.manifest.items()}
        self._recipes = {name: rules.recipe(f"{plan.root}/{name}") for name in self.receipts}
        self.planned = self._names(rules.planned())
        # A rule may still match a fit that the settings have dropped. Such a file goes, unlike
        # one that no target ever needed, which the user must have asked for by its path.
        by_path = [f"{plan.root}/{name}" for name, r in self.receipts.items() if not r.planned]
        others = [f for f in (*asked_for, *by_path) if name_in(self.root, f) not in self.planned]
        self._wanted = self.planned | self._names(rules.needed_for(others))
        self._is_current = cache(self._judge)
        self.stale = [name for name in self.receipts if not self._is_current(name)]
        self.current = [name for name in self.receipts if self._is_current(name)]
        self.abandoned = [
            path
            for path in self.root.rglob("*.checkpoint")
            if self._is_abandoned(path, f"{plan.root}/{name_in(self.root, path)}", rules)
        ]

    def _is_abandoned(self, path: Path, file: str, rules: RuleBook) -> bool:
        """A checkpoint of this folder's, for a fit that the settings have dropped."""
        fits = [file.removesuffix("checkpoint") + suffix for suffix in ("nc", "csv")]
        unwanted = not self._names(fits) & self._wanted
        return unwanted and any(map(rules.matches, fits)) and is_intact(path.read_bytes())

    def _names(self, files: Iterable[str]) -> set[str]:
        return {name for file in files if (name := name_in(self.root, file))}

    def _judge(self, name: str) -> bool:
        receipt, recipe = self.receipts[name], self._recipes[name]
        return (
            recipe is not None
            and name in self._wanted
            and (recipe.settings, len(recipe.inputs)) == (receipt.settings, len(receipt.inputs))
            and all(map(self._is_unchanged, recipe.inputs, receipt.inputs, strict=True))
        )

    def _is_unchanged(self, file: str, used: str) -> bool:
        """By content, so that neither a move nor a rerun to the same bytes counts as a change."""
        name, found = name_in(self.root, file), self._checksum(Path(file))
        if name and name in self.receipts:
            return self._is_current(name) and used in (found, self.receipts[name].checksum)
        # A download that was deleted to save space is still the file that the manifest pins.
        return used == (found or self._listed.get(file))

    def exists(self, name: str) -> bool:
        return self._checksum(self.root / name) is not None

    def is_edited(self, name: str) -> bool:
        return self._checksum(self.root / name) not in (None, self.receipts[name].checksum)

    def sources(self) -> dict[str, str]:
        """The path and the checksum of every input that a current file comes from."""
        found, seen, waiting = {}, set(), list(filter(self.exists, self.current))
        while waiting:
            if (name := waiting.pop()) not in seen and (recipe := self._recipes[name]):
                seen.add(name)
                for file, used in zip(recipe.inputs, self.receipts[name].inputs, strict=True):
                    made = name_in(self.root, file)
                    if made and made in self.receipts and file not in self._listed:
                        waiting.append(made)
                    else:
                        found[file] = used
        return dict(sorted(found.items()))
