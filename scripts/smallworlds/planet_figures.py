"""The figures of `smallworlds planet`, and of `smallworlds.plot.planets`."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from smallworlds.data.catalogs.cuts import select
from smallworlds.inference.planet.reference import Answer, Reference
from smallworlds.papers.plots import planet, style, theme
from smallworlds.papers.plots.compositions import classed_planets
from smallworlds.papers.plots.layers import LAYERS
from smallworlds.pipeline.bundle import BUNDLE
from smallworlds.pipeline.inputs import Inputs


def house_style() -> list[Any]:
    return [theme.settings(), BUNDLE / "resources/style.mplstyle"]


def known_planets(inputs: Inputs) -> pd.DataFrame:
    """The well-measured ones of DACE."""
    return select(inputs.catalog("dace"), inputs.config.joint.models["full"].cuts).kept


def _save(figure: Figure, stem: Path, reference: Reference) -> Path:
    paths = [stem.with_name(f"{stem.name}.{suffix}") for suffix in ("png", "pdf")]
    style.save_figure(figure, LAYERS["joint"], paths, reference.simulated)
    return paths[0]


def write_figures(
    folder: Path,
    systems: Sequence[Sequence[Answer]],
    table: pd.DataFrame,
    reference: Reference,
    inputs: Inputs,
) -> list[Path]:
    """One for each of the `systems`, and one of the whole `table` if that holds others too."""
    style.use_style(house_style())
    written, stems = [], {"planets"}
    if len(systems) != 1 or len(systems[0]) < table["p_rock"].count():
        figure = classed_planets({"": table}, reference.interiors, {"": ""})
        written.append(_save(figure, folder / "planets", reference))
    known = known_planets(inputs) if systems else pd.DataFrame()
    for answers in systems:
        stem = (
            re.sub(r"[^\w+-]+", "_", planet.star_name(answers) or answers[0].target.name).strip(
                "_-"
            )[:60]
            or "planet"
        )
        while stem.casefold() in stems:
            stem += "_"
        stems.add(stem.casefold())
        written.append(_save(planet.system(answers, known), folder / stem, reference))
    return written
