"""What a run found, in a few plain sentences, from the tables that it holds."""

import csv
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from smallworlds.inference.verdict import REJECTED
from smallworlds.pipeline.plan import Plan
from smallworlds.pipeline.record.audit import Audit

Row = dict[str, str]
Sections = dict[str, list[str]]

_CLASSES = {
    "p_rock": "rocky",
    "p_water": "water-rich",
    "p_gas": "H/He-rich",
    "p_none": "none of these",
}
_OWN = {"core_fraction": "Core fraction"}
_OWN |= {
    f"listed_{kind}": f"Share of listed planets that are {_CLASSES[f'p_{kind}']}"
    for kind in ("rock", "water", "gas")
}
_SURVEY = {
    "f_star": "Planets per star in the window",
    "r_f": "Rocky share",
    "mu_mr": "Median mass of rock, in Earth masses",
}


def _stated(row: Row, unit: str = "", digits: int = 1) -> str:
    """A value with its 68% interval, or why there is none."""
    if not row["value"]:
        return f"no value. {row['note']}"
    value = float(row["value"])
    if row.get("low"):
        low, high = float(row["low"]), float(row["high"])
    else:
        low, high = value - float(row["err_lo"]), value + float(row["err_hi"])
    return f"{value:z.{digits}f}{unit} (68%: {low:z.{digits}f} to {high:z.{digits}f})"


class Words:
    def __init__(self, plan: Plan, audit: Audit) -> None:
        self.plan, self.audit = plan, audit
        self.files = [x for x in audit.current if audit.exists(x) and not audit.is_edited(x)]

    def _rows(self, name: str) -> list[Row]:
        if name not in self.files:
            return []
        with (self.audit.root / name).open(encoding="utf-8", newline="") as stream:
            return list(csv.DictReader(stream))

    def _by_id(self, name: str) -> dict[str, Row]:
        return {row["id"]: row for row in self._rows(name)}

    def _fitted(self) -> Iterator[str]:
        fits = Counter(
            Path(x).parts[0] for x in self.files if x.endswith(".nc") and "fits" in Path(x).parts
        )
        own = "your planets" if self.plan.mode == "planets" else "your survey"
        what = {
            "waterfall": "the waterfall paper",
            "stellar_type": "the stellar-type paper",
            "fits": own,
        }
        what |= {"joint": "the joint population", "checks": "the checks"}
        if fits:
            yield "Fits: " + ", ".join(
                f"{fits[key]} for {words}" for key, words in what.items() if fits[key]
            )
        if found := self._by_id("joint/summaries/headlines.csv"):
            radii, masses = (f"{float(found[key]['value']):.0f}" for key in ("radii", "masses"))
            yield f"The joint fit takes {radii} radii and {masses} masses"

    def _joint(self) -> Iterator[str]:
        if not (found := self._by_id("joint/summaries/headlines.csv")):
            return
        hydrogen, steam = (found[key] for key in ("hydrogen_share_min", "steam_share_max"))
        if not hydrogen["value"]:
            yield f"The joint fit gives no numbers. {hydrogen['note']}"
            return
        yield (
            f"Of the planets that are not rocky, at least {float(hydrogen['value']):.0f}% "
            f"have H/He and at most {float(steam['value']):.0f}% are steam worlds, at 95%. "
            + hydrogen["note"]
        )
        rate = _stated(found["planets_per_star"], digits=2)
        yield f"Planets per star in the survey's window, below 4 Earth radii: {rate}"
        yield f"Their rocky share: {_stated(found['rocky_share'], '%', 0)}"

    def _papers(self) -> Iterator[str]:
        card = self._by_id("waterfall/scorecard.csv") | self._by_id("stellar_type/scorecard.csv")
        for name in self.plan.hierarchical_samples:
            for row in self._rows(f"stellar_type/summaries/quoted/{name}.csv")[:1]:
                label = self.plan.labels[name]
                yield f"Core fraction of {label}, with the cuts modelled: {_stated(row, '%')}"
        verdicts = Counter(row["verdict"] for row in card.values() if row["published"])
        if verdicts:
            against = "the injected truth" if self.plan.simulated else "the papers' numbers"
            yield f"Against {against}: " + ", ".join(
                f"{word} {n}" for word, n in verdicts.most_common()
            )

    def _planets(self) -> Iterator[str]:
        labels = self.plan.labels
        for name, row in self._by_id("results.csv").items():
            quantity, _, side = name.partition(".")
            if quantity == "core_fraction" and (not side or side in labels):
                yield f"Core fraction{f', {labels[side]}' if side else ''}: {_stated(row, '%')}"
            elif quantity in _OWN and (side == "split" or quantity == "core_fraction"):
                yield (
                    f"{_OWN[quantity]}, difference: {_stated(row, ' points')}"
                    + f". {row['note']}" * bool(row["value"])
                )
        classed = [
            row
            for row in self._rows("summaries/classes/all.csv")
            if row["prior_shift"] and row["mass_me"]
        ]
        kinds = Counter(max(_CLASSES, key=lambda key: float(row[key])) for row in classed)
        if kinds:
            counts = ", ".join(
                f"{kinds[key]} {words}" for key, words in _CLASSES.items() if kinds[key]
            )
            yield f"Likeliest classes, where mass and radius are known: {counts}"
        if leaning := sum(float(row["prior_shift"]) > 1 / 3 for row in classed):
            yield f"For {leaning} of those, the population's prior moves over a third of the chance"

    def _survey(self) -> Iterator[str]:
        if "summaries/best.txt" in self.files:
            yield (best := (self.audit.root / "summaries/best.txt").read_text("utf-8"))
            for row in self._rows("summaries/parameters.csv"):
                if (
                    best.startswith(f"Model {row['model']},")
                    and row["quantity"] in _SURVEY
                    and row["value"]
                ):
                    yield f"{_SURVEY[row['quantity']]}: {_stated(row, digits=2)}"

    def _rejected(self) -> Iterator[str]:
        tables = [
            x
            for x in self.files
            if x.endswith("/parameters.csv") or Path(x).parent.name in ("mixtures", "hierarchical")
        ]
        fits = {
            "-".join(filter(None, [row.get("sample"), row["model"]])): None
            for table in tables
            for row in self._rows(table)
            if row["note"].startswith(REJECTED)
        }
        if fits:
            yield f"Rejected by their own checks, so not to be quoted: {', '.join(fits)}"

    def _places(self) -> Iterator[str]:
        first = "results.csv", "tables/tableS3_classes.csv", "scorecard.csv", "findings.md"
        quoted = [name for name in first if name in self.files]
        yield from (f"{self.plan.root}/{name}" for name in quoted)
        for suffix, noun in {".png": "figure", ".tex": "table"}.items():
            for folder, count in sorted(
                Counter(Path(x).parent for x in self.files if x.endswith(suffix)).items()
            ):
                yield f"{self.plan.root}/{folder.as_posix()}: {count} {noun}{'s' * (count > 1)}"

    def sections(self) -> Sections:
        found = {
            "What was fitted": self._fitted(),
            "What was found": [*self._joint(), *self._papers(), *self._planets(), *self._survey()],
            "What failed or was left out": [*self.plan.notes, *self._rejected()],
            "Where it is": self._places(),
        }
        return {heading: lines for heading, each in found.items() if (lines := list(each))}
