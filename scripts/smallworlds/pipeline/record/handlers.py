"""Ties a folder's keeper to the end of a Snakemake run."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from smallworlds.pipeline.record.keeper import Keeper
from smallworlds.pipeline.record.rule_book import RuleBook

Handler = Callable[[object], None]


@dataclass(frozen=True)
class Handlers:
    """`refusal` is as for a `RuleBook`."""

    keeper: Keeper
    workflow: Any
    refusal: type[Exception]
    tell: Callable[[int, str], None]

    def close(self, failed: bool) -> None:
        rules = RuleBook(self.workflow.rules, self.refusal)
        asked_for = [str(file) for job in self.workflow.dag.jobs for file in job.output]
        for level, message in self.keeper.close(rules, asked_for, failed):
            self.tell(level, message)

    def _before(self, handler: Handler, failed: bool) -> Handler:
        def both(log: object) -> None:
            self.close(failed)
            handler(log)

        return both

    def register_if_module(self) -> None:
        """Snakemake ignores a module's handlers, and has no public way to add one."""
        workflow = self.workflow
        if not workflow.modifier.is_main_snakefile():
            workflow._onsuccess = self._before(workflow._onsuccess, failed=False)
            workflow._onerror = self._before(workflow._onerror, failed=True)
