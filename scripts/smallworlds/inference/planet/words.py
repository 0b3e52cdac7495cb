"""A planet's row of answers, in sentences."""

from collections.abc import Mapping
from math import isnan
from typing import Any

from smallworlds.inference.planet.answers import FRACTION_OF, KINDS

CLASSES = {"rock": "Rock", "water": "Water-rich", "gas": "H/He envelope", "none": "None of these"}
_FRACTIONS = {"core": "core", "water": "water", "gas": "H/He"}


def chance(value: float) -> str:
    """The grids and the population are not known well enough for more digits."""
    return "< 1%" if value < 0.005 else "> 99%" if value >= 0.995 else f"{value:.0%}"


def _range(
    row: Mapping[Any, Any], name: str, scale: float = 1, digits: int = 3, end: str = ""
) -> tuple[str, str]:
    median, low, high = (
        f"{float(f'{scale * row[key]:.{digits}g}'):g}"
        for key in (name, f"{name}_low{end}", f"{name}_high{end}")
    )
    return median, f"{low} to {high}"


def in_words(row: Mapping[Any, Any]) -> str:
    lines = [row["name"]] * bool(row["name"])
    if isnan(row["p_rock"]):
        return ": ".join([*lines, row["flags"]])
    if not isnan(row["mass_pred_me"]):
        mass = "Mass: {} Earth masses (68%: {};".format(*_range(row, "mass_pred_me"))
        lines.append(f"{mass} 95%: {_range(row, 'mass_pred_me', end='95')[1]})")
        modes = row["mass_modes_me"].split()
        lines.append(
            f"Its {'modes, likeliest first' if len(modes) > 1 else 'mode'}: {', '.join(modes)}"
        )
    if not isnan(row["radius_pred_re"]):
        lines.append("Radius: {} Earth radii (68%: {})".format(*_range(row, "radius_pred_re")))
    if not isnan(row["k_ms"]):
        lines.append("RV semi-amplitude: {} m/s (68%: {})".format(*_range(row, "k_ms", digits=2)))
    weighed = not isnan(row["prior_shift"])
    lines.append(
        f"{'':15}{'Chance':>7}" + f"{'Flat priors':>13}" * weighed + "   If so, by mass (68%)"
    )
    for kind in KINDS:
        line = f"{CLASSES[kind]:15}{chance(row[f'p_{kind}']):>7}"
        line += f"{chance(row[f'p_{kind}_flat']):>13}" if weighed else ""
        if (name := FRACTION_OF.get(kind)) and not isnan(row[name]):
            median, between = _range(row, name, 100, 2)
            line += f"   {median}% {_FRACTIONS[name]} ({between})"
        lines.append(line)
    if weighed:
        lines.append(f"The population's prior moves {row['prior_shift']:.0%} of the probability.")
    else:
        lines.append(
            "One measurement cannot class a planet: these are the population's shares there."
        )
    if not isnan(row["teq_k"]):
        lines.append(f"T_eq: {row['teq_k']:.0f} K")
    return "\n".join(lines + [f"Flags: {row['flags']}"] * bool(row["flags"]))
