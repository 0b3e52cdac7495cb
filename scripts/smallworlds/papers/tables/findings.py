"""The findings page, with every number taken from the results."""

from pathlib import Path

import jinja2
import pandas as pd

from smallworlds.papers.labels import brief, model_label
from smallworlds.papers.rejection import says_rejected
from smallworlds.papers.scorecard.verdicts import AGREES_WITHIN_SIGMA

ABSENT = "n/a"
RECIPES = {"published": "Our reading", "corrected": "Corrected"}
DENSITY_FITS = {"published": "Reproduced", "calibrated": "Calibrated", "selection": "Cuts modelled"}


def _written(value: float, error: float, digits: int) -> str:
    if pd.isna(value):
        return ABSENT
    return f"{value:z.{digits}f}" + (f" ± {error:.{digits}f}" if round(error, digits) > 0 else "")


def _coverage(rows: pd.DataFrame) -> dict[str, object]:
    verdicts = rows[["verdict68", "verdict95"]].to_numpy()
    found: dict[str, object] = {
        side: f"{(verdicts == side).sum()} of {verdicts.size}" for side in ("low", "high")
    }
    found["bias"] = f"{rows['bias'].min():.1f} to {rows['bias'].max():.1f}"
    found["worst"] = f"{(rows['bias'] / rows['half_width']).abs().max():.2f}"
    found |= rows[["datasets", "unconverged"]].iloc[0].to_dict()
    for level in (68, 95):
        values = rows[f"coverage{level}"]
        found[f"range{level}"] = f"{values.min():.0f} to {values.max():.0f}"
    return found


def _host_difference(hosts: pd.DataFrame) -> str:
    sigma = hosts["significance_selection"].abs()
    if sigma.isna().all():
        return "not measured"
    return "established" if sigma.min() >= 5 else "suggested" if sigma.max() >= 2 else "not seen"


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
    choices: pd.DataFrame,
    joint: pd.DataFrame,
    joint_recovery: pd.DataFrame,
    joint_choices: pd.DataFrame,
    labels: dict[str, str],
    demo: bool,
) -> str:
    card = scorecard.set_index("id")
    fits = pd.concat(parameters).drop_duplicates(["model", "quantity"])
    fits = fits.set_index(["model", "quantity"])
    scores = pd.concat(elpd).groupby("model").first()
    recovered = surveys[surveys["case"] == "one truth"].set_index(["method", "quantity"])

    def mark(name: str) -> str:
        return " (rejected)" * says_rejected(card["note"].get(name))

    def ours(name: str, digits: int) -> str:
        value, error = card.reindex([name]).iloc[0][["value", "err"]]
        return _written(value, error, digits) + (mark(name) if pd.notna(value) else "")

    def printed(name: str, digits: int = 2, with_error: bool = True) -> str:
        value, error = card.reindex([name]).iloc[0][["published", "published_err"]]
        return _written(value, error * with_error, digits)

    def fitted(model: str, quantity: str, digits: int = 2) -> str:
        row = fits.reindex([(model, quantity)]).iloc[0]
        if isinstance(row["limit"], str):
            return row["limit"]
        return _written(row["value"], (row["err_lo"] + row["err_hi"]) / 2, digits)

    def gain(model: str) -> str:
        row = scores.reindex([model]).iloc[0]
        return _written(row["waic_difference"], row["waic_difference_err"], 1)

    def recovery(method: str, quantity: str, column: str = "recovered") -> float:
        return recovered[column][method, quantity]

    def rocky_masses(method: str, column: str = "recovered") -> str:
        median, spread = (recovery(method, name, column) for name in ("mu_mr", "sigma_mr"))
        return f"({median:.2f}, {spread:.2f})"

    def verdict(name: str) -> str:
        return card["verdict"].get(name, ABSENT)

    def number(value: float, digits: int = 1) -> str:
        return _written(value, 0, digits)

    cells = card[card.index.str.fullmatch(r"waterfall\.[IV]+\.\w+") & card["published"].notna()]
    misses = cells.index[cells["verdict"] != "agrees"].str.removeprefix("waterfall.")
    water = grids.query("sample == 'luque' and quantity == 'w_W' and case.str.contains('power')")
    helpers = (
        mark,
        ours,
        printed,
        fitted,
        gain,
        recovery,
        rocky_masses,
        verdict,
        number,
        model_label,
    )
    page = jinja2.Template(template.read_text(encoding="utf-8"), undefined=jinja2.StrictUndefined)
    return "{}\n".format(
        page.render(
            simulated=demo,
            labels=labels,
            meaning=brief,
            joint=joint.to_dict("records"),
            joint_recovery=joint_recovery.to_dict("records"),
            joint_choices=joint_choices.to_dict("records"),
            notes=card["note"].fillna(""),
            table1={
                "cells": len(cells),
                "near": (cells["sigma"].abs() <= AGREES_WITHIN_SIGMA).sum(),
                "agree": len(cells) - len(misses),
                "misses": ", ".join(f"`{name}`" for name in misses) or "none",
            },
            coverage=[
                {"label": f"{RECIPES[method]}, {case}", **_coverage(rows)}
                for (case, method), rows in surveys.groupby(["case", "method"], sort=False)
            ],
            density=[
                {"label": DENSITY_FITS[method], **_coverage(rows)}
                for method, rows in samples.groupby("method", sort=False)
            ],
            rejected={
                model: note
                for (model, _), note in fits["note"].dropna().items()
                if says_rejected(note)
            },
            settings=card["note"].get("settings"),
            cores_agreeing=[verdict(f"stellar_type.{name}.mu_R") for name in labels].count(
                "agrees"
            ),
            host_difference=_host_difference(hosts),
            choices=list(choices.groupby(["choice", "headline", "layer"], sort=False)),
            hosts=hosts.to_dict("records"),
            radius_cut=radius_cut.to_dict("records"),
            water_shares=dict(
                zip(water["case"].str.split("\n").str[1], water["value"], strict=True)
            ),
            **{helper.__name__: helper for helper in helpers},
        )
    )
