"""How today's rules would make a file, whether or not this run asked for it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from smallworlds.pipeline.record.receipt import data_among, settings_of


@dataclass(frozen=True)
class Recipe:
    settings: str
    inputs: list[str]


class RuleBook:
    """`refusal` is the error that Snakemake raises when a rule's function cannot take a wildcard,
    such as a model that is switched off. Any other error must not pass for a rule that is gone.
    """

    def __init__(self, rules: Iterable[Any], refusal: type[Exception]) -> None:
        self._rules, self._refusal = list(rules), refusal

    def _producers(self, file: str) -> Iterator[tuple[Any, dict[str, str]]]:
        """Found by the file and not by name, so that a rule may be renamed."""
        for rule in self._rules:
            if rule.is_producer(file):
                yield rule, rule.get_wildcards(file)

    def _inputs(self, rule: Any, wildcards: dict[str, str]) -> list[str]:
        with suppress(self._refusal):
            return list(map(str, rule.expand_input(wildcards)[0]))
        return []

    def matches(self, file: str) -> bool:
        return any(self._producers(file))

    def recipe(self, file: str) -> Recipe | None:
        for rule, wildcards in self._producers(file):
            with suppress(self._refusal):
                step = rule.params.get("step")
                if callable(step):
                    step = rule.apply_input_function(step, wildcards)[0]
                if step:
                    inputs = data_among(rule.expand_input(wildcards)[0], step)
                    return Recipe(settings_of(step), inputs)
        return None

    def needed_for(self, files: Iterable[str]) -> set[str]:
        """These files, those that their jobs make beside them, and all that they are made from."""
        found, waiting = set(), list(files)
        while waiting:
            if (file := waiting.pop()) not in found:
                found.add(file)
                for rule, wildcards in self._producers(file):
                    waiting += map(str, rule.expand_output(wildcards)[0])
                    waiting += self._inputs(rule, wildcards)
        return found

    def planned(self) -> set[str]:
        """All that the rules without wildcards need, since each of them is a named target."""
        named = [rule for rule in self._rules if not rule.has_wildcards()]
        return self.needed_for(
            str(file) for rule in named for file in (*rule.output, *self._inputs(rule, {}))
        )
