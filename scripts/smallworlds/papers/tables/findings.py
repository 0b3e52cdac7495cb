"""The findings page, with every number taken from the results."""

from pathlib import Path

import jinja2
import pandas as pd

ABSENT = "n/a"


def _written(value: float, error: float, digits: int) -> str:
    if pd.isna(value):
        return ABSENT
    return f"{value:.{digits}f}" + (f" ± {error:.{digits}f}" if error > 0 else "")


def _coverage(rows: pd.DataFrame) -> dict[str, object]:
    verdicts = rows[["verdict68", "verdict95"]].to_numpy()
    found: dict[str, object] = {
        side: f"{(verdicts == side).sum()} of {verdicts.size}" for side in ("low", "high")
    }
    found |= rows[["datasets", "unconverged"]].iloc[0].to_dict()
    for level in (68, 95):
        values = rows[f"coverage{level}"]
        found[f"range{level}"] = f"{values.min():.0f} to {values.max():.0f}"
    return found


def write(
    template: Path,
    scorecard: pd.DataFrame,
    parameters: list[pd.DataFrame],
    elpd: list[pd.DataFrame],
    surveys: pd.DataFrame,
    samples: pd.DataFrame,
    hosts: pd.DataFrame,
    radius_cut: pd.DataFrame,
    grids: pd.DataFrame,
    labels: dict[str, str],
    demo: bool,
) -> str:
    card = scorecard.set_index("id")
    fits = pd.concat(parameters).groupby(["model", "quantity"]).first()
    scores = pd.concat(elpd).groupby("model").first()
    recovered = surveys[surveys["case"] == "one truth"].set_index(["method", "quantity"])

    def ours(name: str, digits: int) -> str:
        value, error = card.reindex([name]).iloc[0][["value", "err"]]
        return _written(value, error, digits)

    def printed(name: str, digits: int = 2, with_error: bool = True) -> str:
        value, error = card.reindex([name]).iloc[0][["published", "published_err"]]
        return _written(value, error * with_error, digits)

    def fitted(model: str, quantity: str, digits: int = 2) -> str:
        row = fits.reindex([(model, quantity)]).iloc[0]
        return _written(row["value"], (row["err_lo"] + row["err_hi"]) / 2, digits)

    def gain(model: str) -> str:
        row = scores.reindex([model]).iloc[0]
        return _written(row["waic_difference"], row["waic_difference_err"], 1)

    def recovery(method: str, quantity: str, column: str = "recovered") -> str:
        return f"{recovered[column][method, quantity]:.2f}"

    cells = card[card.index.str.fullmatch(r"waterfall\.[IV]+\.\w+") & card["published"].notna()]
    misses = cells.index[cells["verdict"] != "agrees"].str.removeprefix("waterfall.")
    water = grids.query("sample == 'luque' and quantity == 'w_W' and case.str.contains('power')")
    page = jinja2.Template(template.read_text(encoding="utf-8"), undefined=jinja2.StrictUndefined)
    return "{}\n".format(
        page.render(
            simulated=demo,
            labels=labels,
            table1={
                "cells": len(cells),
                "agree": len(cells) - len(misses),
                "misses": ", ".join(f"`{name}`" for name in misses) or "none",
            },
            coverage=[
                {"label": f"{method.capitalize()}, {case}", **_coverage(rows)}
                for (case, method), rows in surveys.groupby(["case", "method"], sort=False)
            ],
            density={method: _coverage(rows) for method, rows in samples.groupby("method")},
            hosts=hosts.to_dict("records"),
            radius_cut=radius_cut.to_dict("records"),
            water_shares=dict(
                zip(water["case"].str.split("\n").str[1], water["value"], strict=True)
            ),
            **{helper.__name__: helper for helper in (ours, printed, fitted, gain, recovery)},
        )
    )
