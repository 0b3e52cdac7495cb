"""A figure or a table, declared once. outputs.smk makes a rule of each."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from smallworlds.pipeline.bundle import BUNDLE
from smallworlds.pipeline.config import read_yaml
from smallworlds.pipeline.plan import Plan

CATEGORIES = {
    "scorecard": "1 Scorecard",
    "waterfall": "2 Waterfall paper",
    "stellar_type": "3 Stellar-type paper",
    "checks": "4 Checks",
}
_KINDS = {
    "figures": ("figure", "plots", ("png", "pdf")),
    "tables": ("table", "tables", ("csv", "tex")),
}

Files = Mapping[str, str | list[str]]


@cache
def _captions(kind: str) -> dict[str, dict[str, str]]:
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

    @property
    def files(self) -> list[str]:
        return [f"{self.stem}.{suffix}" for suffix in _KINDS[self.kind][2]]


@dataclass
class Target:
    """A paper's figures and tables, and its `extras`: the other files that its target makes."""

    plan: Plan
    name: str
    folder: str
    products: list[Product] = field(default_factory=list)
    extras: list[str] = field(default_factory=list)

    def _add(self, kind: str, name: str, task: str, inputs: Files, settings: dict) -> Product:
        number, _, slug = name.partition("_")
        entry_point, package, _ = _KINDS[kind]
        product = Product(
            kind=kind,
            rule=f"{self.name}_{number}",
            stem=f"{self.folder}/{kind}/{name}",
            title=name.replace("_", " "),
            category=CATEGORIES[self.name],
            caption=_captions(kind)[self.name][settings.pop("caption", slug)],
            inputs=inputs,
            step=self.plan.step(f"papers.{package}.{task}", entry_point, **settings),
        )
        self.products.append(product)
        return product

    def figure(self, name: str, task: str, inputs: Files, **settings: object) -> None:
        """`task` is module:function in papers/plots; `caption` may name another's caption."""
        self._add("figures", name, task, inputs, settings)

    def table(self, name: str, task: str, inputs: Files, **settings: object) -> str:
        """The same for papers/tables. Gives the path of the CSV file."""
        return self._add("tables", name, task, inputs, settings).files[0]

    @property
    def files(self) -> list[str]:
        return [file for product in self.products for file in product.files] + self.extras
