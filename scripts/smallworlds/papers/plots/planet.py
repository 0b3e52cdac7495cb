"""A planet or a system among the known planets, beside what it may be made of."""

from collections.abc import Sequence
from math import isnan
from os.path import commonprefix
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from smallworlds.inference.planet.answers import LEAST_CHANCE
from smallworlds.inference.planet.reference import Answer, Reference
from smallworlds.inference.planet.words import CLASSES, chance
from smallworlds.papers.plots import style
from smallworlds.papers.plots.compositions import draw_curve
from smallworlds.papers.plots.style import colour, logarithmic, plain
from smallworlds.quadrature import midpoints

CURVES = {"rock": (0.7, 0.32, 0.05), "water": (0.1, 0.5), "gas": (0.001, 0.01, 0.05)}
SYSTEM_CURVES = {"water": (0.5, "-."), "gas": (0.01, ":")}
AXES = {"rock": "Core mass fraction", "water": "Water mass fraction", "gas": "H/He mass fraction"}
SHADES = ["k", "C0", "C2", "C4", "C1", "C9", "C5", "C7"]
OFFSETS = [
    (-10, 16),
    (12, -16),
    (-30, 8),
    (30, -6),
    (-4, 32),
    (6, -32),
]  # of labels in points, by rank in radius


def star_name(answers: Sequence[Answer]) -> str:
    """What their names share, up to the planets' own letters or numbers."""
    shared = commonprefix([answer.target.name for answer in answers])
    return shared.removesuffix(".0").rstrip(" _")


def _measured(answer: Answer) -> tuple[list[float], list[float]]:
    """The mass and the radius, each with its lower and upper error. Predicted if not measured."""
    target, found = answer.target, []
    for name, value, lower, upper in (
        ("mass_pred_me", target.mass_me, target.mass_lower_me, target.mass_upper_me),
        ("radius_pred_re", target.radius_re, target.radius_lower_re, target.radius_upper_re),
    ):
        if isnan(value):
            value = answer[name]
            lower, upper = value - answer[f"{name}_low"], answer[f"{name}_high"] - value
        found.append([value, lower, upper])
    return found[0], found[1]


def _draw_planet(ax: Axes, answer: Answer, shade: str, label: str, offset: tuple[int, int]) -> None:
    (mass, *mass_errors), (radius, *radius_errors) = _measured(answer)
    measured = not isnan(answer.target.mass_me) and answer.target.has_radius
    yerr, xerr = np.array([radius_errors, mass_errors])[..., None]
    ax.errorbar(
        mass,
        radius,
        yerr,
        xerr,
        fmt="o",
        ms=6,
        color=shade,
        mfc=shade if measured else "w",
        zorder=5,
    )
    if not isnan(limit := answer.target.mass_below_me):
        ax.plot(limit, radius, "<", color=shade, zorder=5)
    look: dict[str, Any] = {"color": shade, "fontweight": "bold", "va": "center", "zorder": 6}
    look |= {"ha": "right" if offset[0] < 0 else "left", "textcoords": "offset points"}
    look["arrowprops"] = {"arrowstyle": "-", "color": shade, "linewidth": 0.5}
    if label:
        ax.annotate(plain(label), (mass, radius), offset, **look).set_in_layout(False)


def _draw_plane(
    ax: Axes, answers: Sequence[Answer], reference: Reference, known: pd.DataFrame
) -> None:
    masses, radii = np.array(list(map(_measured, answers)))[..., 0].T
    mass_me = np.geomspace(min(0.4, masses.min() / 2), max(25, masses.max() * 1.6), 200)
    errors = known["radius_err_re"], known["mass_err_me"]
    ax.errorbar(
        known["mass_me"],
        known["radius_re"],
        *errors,
        fmt=".",
        color="#c8c8c8",
        elinewidth=0.4,
        zorder=0,
        label="Known planets",
    )
    star = star_name(answers) if len(answers) > 1 else ""
    ax.set_title(plain(star))
    typical_k = float(np.median(reference.typical_teq_k))
    for answer, shade in zip(answers, SHADES * len(answers), strict=False):
        teq_k = typical_k if isnan(answer.target.teq_k) else answer.target.teq_k
        for name, interior in reference.interiors.items():
            heated = interior.for_host(answer.target.m_dwarf)
            if len(answers) > 1 and name in SYSTEM_CURVES:
                fraction, line = SYSTEM_CURVES[name]
                draw_curve(ax, name, heated, mass_me, fraction, teq_k, line).set_color(shade)
            else:
                for fraction, line in zip(CURVES[name], (":", "-", "--"), strict=False):
                    draw_curve(ax, name, heated, mass_me, fraction, teq_k, line)
        place = int(np.argsort(np.argsort(radii))[answers.index(answer)])
        label = answer.target.name[len(star) :].strip(" _") or answer.target.name
        _draw_planet(ax, answer, shade, label, OFFSETS[place % len(OFFSETS)])
    for fraction, line in SYSTEM_CURVES.values() if len(answers) > 1 else ():
        label = f"{100 * fraction:g}% {'water' if line == '-.' else 'H/He'}"
        ax.plot(
            [], line, color=style.GREY, linewidth=0.8, label=label
        )  # the key's, for every planet
    logarithmic(ax, "x")
    logarithmic(ax, "y", (1, 1.5, 2, 3, 4, 7))
    ax.set(xlabel=style.MASS, ylabel=style.RADIUS, xlim=mass_me[[0, -1]])
    ax.set_ylim(min(0.7, radii.min() / 1.2), max(4.2, radii.max() * 1.2))


def _draw_fractions(axes: Sequence[Axes], answers: Sequence[Answer], reference: Reference) -> None:
    for j, (ax, part) in enumerate(zip(axes, reference.predictor.parts, strict=True)):
        x = 100 * part.fraction_law.value(midpoints(part.fraction_edges))
        for answer, shade in zip(answers, SHADES * len(answers), strict=False):
            weights, p = answer.posterior.fractions[j], answer[f"p_{part.name}"]
            if p >= LEAST_CHANCE:
                shade = shade if len(answers) > 1 else colour(part.name)
                ax.plot(x, p * weights / weights.max(), color=shade)
                ax.fill_between(x, p * weights / weights.max(), color=shade, alpha=0.15, lw=0)
        if part.fraction_law.base:
            logarithmic(ax, "x", (1,))
        title = CLASSES[part.name]
        if len(answers) == 1:
            title += f": {chance(answers[0][f'p_{part.name}'])}"
        ax.set(xlabel=f"{AXES[part.name]} (%)", xlim=x[[0, -1]], ylim=(0, 1.05), title=title)


def system(answers: Sequence[Answer], known: pd.DataFrame) -> Figure:
    """`known` are the planets of the background."""
    reference = answers[0].reference
    figure = Figure(figsize=(style.PAGE, 5.4), layout="constrained")
    kinds = list(reference.interiors)
    ax = figure.subplot_mosaic([["plane", kind] for kind in kinds], width_ratios=[2.2, 1])
    _draw_plane(ax["plane"], answers, reference, known)
    _draw_fractions([ax[kind] for kind in kinds], answers, reference)
    style.shared_legend(figure, ax["plane"])
    temperatures = {answer.target.teq_k for answer in answers}
    heat = (
        "each planet's own T$_\\mathrm{eq}$"
        if len(answers) > 1
        else f"{answers[0].target.teq_k:.0f} K"
    )
    if any(map(isnan, temperatures)):
        heat = f"{np.median(reference.typical_teq_k):.0f} K for a planet without T$_\\mathrm{{eq}}$"
    key = f"Curves are at {heat}, where the models hold."
    key += " Right: each peak's height is that class's probability."
    if any(isnan(answer.target.mass_me) or not answer.target.has_radius for answer in answers):
        key += " Open points have a predicted mass or radius."
    style.footnote(figure, key)
    return figure
