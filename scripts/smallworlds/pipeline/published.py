"""The printed values, with the numbers in their notes taken from the run."""

import re
from collections.abc import Mapping

import pandas as pd


def _radius_cut(limit_re: float | None) -> str:
    return "no radius cut" if limit_re is None else f"R < {limit_re:g} Earth radii"


def filled(
    published: pd.DataFrame,
    max_radius_re: float | None,
    samples_max_radius_re: Mapping[str, float | None],
    contour_level: float,
) -> pd.DataFrame:
    """{radius_cut} is the top-level cut, and {radius_cut:NAME} that of one sample."""

    def fill(placeholder: re.Match[str]) -> str:
        name, _, sample = placeholder[1].partition(":")
        return {
            "radius_cut": _radius_cut(samples_max_radius_re.get(sample, max_radius_re)),
            "contour_level": f"{contour_level:g}",
        }[name]

    notes = published[["source", "likely_cause"]]
    return published.assign(
        **{key: notes[key].str.replace(r"\{(.*?)\}", fill, regex=True) for key in notes}
    )
