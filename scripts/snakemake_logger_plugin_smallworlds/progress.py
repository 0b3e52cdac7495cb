"""A run's progress, and what its jobs have to tell the user."""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from tqdm import tqdm

# About how many short jobs each of these is worth, for the time left.
_COSTS = {"density_fit": 3, "grid_fit": 6, "period_radius_fit": 15, "check_fit": 25}
_COSTS |= {"joint_fit": 30, "joint_check_fit": 45, "joint_recovery": 150}
_COSTS |= {"period_radius_recovery": 70, "density_recovery": 40}


def told_in(logs: Iterable[str], level: str) -> list[str]:
    """The warnings or the errors in a job's logs. Each runs until the next line with a label."""
    texts = [path.read_text("utf-8", "replace") for path in map(Path, logs) if path.is_file()]
    return re.findall(
        rf"^\[[^\n]*?\] ({level}: .*?)\n(?=\[|\Z)", "".join(texts), re.MULTILINE | re.DOTALL
    )


class Progress:
    """One line that is redrawn on a terminal. Elsewhere, a plain line for each tenth."""

    def __init__(self, counts: Mapping[str, int], terminal: bool) -> None:
        self.total = sum(_COSTS.get(rule, 1) * n for rule, n in counts.items() if rule != "total")
        self.done, self.terminal = 0, terminal
        self.running: dict[int, str] = {}
        form = "{percentage:3.0f}% {bar:20} {elapsed}, {remaining} left  {desc}"
        self.bar = tqdm(
            total=self.total,
            bar_format=form,
            disable=not terminal,
            leave=False,
            smoothing=0,
            dynamic_ncols=True,
        )

    @staticmethod
    def write(text: str) -> None:
        tqdm.write(text, sys.stderr)

    def _show(self) -> None:
        self.bar.set_description_str(", ".join(self.running.values()))

    def start(self, job: int, rule: str, outputs: Sequence[str]) -> None:
        self.running[job] = f"fitting {Path(outputs[0]).stem}" if rule.endswith("_fit") else rule
        self._show()

    def leave(self, job: int) -> None:
        self.running.pop(job, None)
        self._show()

    def finish(self, rule: str) -> None:
        before, self.done = self.done, self.done + _COSTS.get(rule, 1)
        self.bar.update(self.done - before)
        if not self.terminal and 10 * before // self.total < 10 * self.done // self.total:
            self.write(f"{self.done / self.total:.0%} done")

    def close(self) -> None:
        self.bar.close()
