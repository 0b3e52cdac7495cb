"""A figure or a table, declared once. outputs.smk makes a rule of each."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from smallworlds.papers.plots.layers import LAYERS
from smallworlds.pipeline.bundle import BUNDLE
from smallworlds.pipeline.config import read_yaml
from smallworlds.pipeline.plan import Plan

CATEGORIES = {
    "scorecard": "1 Scorecard",
    "joint": "2 Joint population",
    "waterfall": "3 Waterfall paper",
    "stellar_type": "4 Stellar-type paper",
    "checks": "5 Checks",
}
_KINDS = {
    "figures": ("figure", "plots", ("png", "pdf")),
    "tables": ("table", "tables", ("csv", "tex")),
}

Files = Mapping[str, str | list[str]]


@cache
def _captions(kind: str) -> dict[str, dict[str, Any]]:
    return read_yaml(BUNDLE / f"workflow/report/{kind}.yaml")


@dataclass(frozen=True)
class Product:
    kind: str
    rule: str
    stem: str
    title: str
    category: str
    caption: str
    inputs: Files
    step: Mapping[str, object]
    layer: str = ""

    @property
    def files(self) -> list[str]:
        return [f"{self.stem}.{suffix}" for suffix in _KINDS[self.kind][2]]

    def report_caption(self, notes: list[str]) -> str:
        """As reStructuredText, with a figure's layer, and its `notes` once they are written."""
        noted = " ".join(path.read_text("utf-8") for path in map(Path, notes) if path.is_file())
        text = " ".join(f"{self.layer} {self.caption} {noted}".split())
        return re.sub(r"[\\*`_|]", r"\\\g<0>", text)


@dataclass
class Target:
    """A paper's figures and tables, and its `extras`: the other files that its target makes."""

    plan: Plan
    name: str
    folder: str
    products: list[Product] = field(default_factory=list)
    extras: list[str] = field(default_factory=list)

    def _entry(self, kind: str, name: str, caption: object) -> Any:
        return _captions(kind)[self.name][str(caption or name.partition("_")[2])]

    def _add(
        self, kind: str, name: str, task: str, inputs: Files, settings: dict, **words: str
    ) -> Product:
        number = name.partition("_")[0]
        entry_point, package, _ = _KINDS[kind]
        product = Product(
            kind=kind,
            rule=f"{self.name}_{number}",
            stem=f"{self.folder}/{kind}/{name}",
            title=name.replace("_", " "),
            category=CATEGORIES[self.name],
            inputs=inputs,
            step=self.plan.step(f"papers.{package}.{task}", entry_point, **settings),
            **words,
        )
        self.products.append(product)
        return product

    def figure(self, name: str, task: str, inputs: Files, **settings: object) -> None:
        """`task` is module:function in papers/plots, and takes all but these.

        The settings `caption` and `layer` name another caption or layer than the figure's own in
        figures.yaml, and `subject` follows the layer. The input `notes` lists files of text for
        under the figure.
        """
        entry = self._entry("figures", name, settings.pop("caption", None))
        layer = LAYERS[str(settings.pop("layer", entry["layer"]))]
        line = f"{layer} {settings.pop('subject', '')}".strip()
        self._add("figures", name, task, inputs, settings, caption=entry["text"], layer=line)

    def table(self, name: str, task: str, inputs: Files, **settings: object) -> str:
        """The same for papers/tables. Gives the path of the CSV file."""
        caption = self._entry("tables", name, settings.pop("caption", None))
        return self._add("tables", name, task, inputs, settings, caption=caption).files[0]

    @property
    def files(self) -> list[str]:
        return [file for product in self.products for file in product.files] + self.extras
