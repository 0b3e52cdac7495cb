"""Mixture weights, the planets' classes and the models' evidence."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from smallworlds.inference.verdict import IS_THE_PRIOR
from smallworlds.interiors.interior import Interior
from smallworlds.papers.labels import model_label
from smallworlds.papers.plots import style
from smallworlds.papers.plots.style import colour, label_rows, logarithmic, plain
from smallworlds.papers.rejection import is_rejected
from smallworlds.physics import Array

WEIGHTS = {"w_R": "rock", "w_W": "water", "w_G": "gas"}
CURVES = {"rock": (0.7, 0.32, 0.05), "water": (0.05, 0.5), "gas": (0.001, 0.01)}
CURVE_TEQ_K = 500
MARKERS = {"rock": "o", "water": "s", "gas": "^", "none": "X"}


def _draw_weight(ax: Axes, row: pd.Series, y: float, shade: str, alpha: float) -> None:
    if np.isfinite(row["value"]):
        for prefix, width in ("", 2.6), ("calibrated_", 0.7):
            centre, low, high = row.reindex([prefix + x for x in ("value", "err_lo", "err_hi")])
            ax.plot([centre - low, centre + high], [y, y], color=shade, lw=width, alpha=alpha)
        fill = "w" if IS_THE_PRIOR in str(row.get("note")) else shade
        ax.plot(row["value"], y, "o", color=fill, mec="k", mew=0.5, ms=4.5, alpha=alpha)
    elif isinstance(limit := row.get("limit"), str) and limit:
        side, value = limit.split()
        ax.plot([float(value), float(side == ">")], [y, y], ":", color=shade)
        ax.plot(float(value), y, side, color=shade, ms=5)
    else:
        style.remark_on_row(ax, y, "not measured", shade)


def weights(summaries: list[pd.DataFrame], labels: dict[str, str], by: str = "model") -> Figure:
    """Each sample and composition keeps its height in every panel."""
    table = pd.concat(summaries)
    table = table[table["quantity"].str.startswith("w_")]
    samples, groups = list(table["sample"].unique()), table.groupby(by, sort=False)
    fitted_weights = list(table["quantity"].unique())
    quantities = [q for q in dict.fromkeys([*WEIGHTS, *fitted_weights]) if q in fitted_weights]
    shifts = dict(zip(quantities, np.linspace(-0.27, 0.27, len(quantities)), strict=True))
    names = {quantity: WEIGHTS.get(quantity, quantity[2:]) for quantity in quantities}
    columns = 3 if len(groups) % 3 == 0 else 2
    figure, axes = style.grid_of(len(groups), columns, 1.2 + 0.42 * len(samples), sharey=True)
    for ax, (group, fitted) in zip(axes, groups, strict=True):
        for sample, rows in fitted.groupby("sample"):
            place, rejected = samples.index(sample), is_rejected(rows)
            if rejected:
                style.remark_on_row(ax, place, "rejected")
                rows = rows.dropna(subset="value")
            for _, row in rows.iterrows():
                shade, y = colour(names[row["quantity"]]), place + shifts[row["quantity"]]
                _draw_weight(ax, row, y, shade, 0.25 if rejected else 1)
        for sample in set(samples) - set(fitted["sample"]):
            style.remark_on_row(ax, samples.index(sample), "not fitted")
        style.stripe_rows(ax, len(samples))
        label_rows(ax, [plain(labels[name]).replace(" without", "\nwithout") for name in samples])
        title = plain(model_label(group) if by == "model" else group)
        ax.set(title=title, xlabel="Share of planets", xlim=(0, 1))
    for name in names.values():
        axes[0].plot([], "o-", color=colour(name), label=plain(name.capitalize()))
    style.shared_legend(figure, axes[0])
    key = "Thick bars: the pseudo-posterior's 68%."
    key += " Thin bars: the calibrated 68%." * ("calibrated_value" in table)
    key += " Open points: the posterior is the prior. In the printed ranges rock starts at an"
    key += " Earth-like core, so lighter rock counts as water or gas."
    if "limit" in table and (table["value"].isna() & table["limit"].notna()).any():
        key += " Triangles: 95% limits."
    style.footnote(figure, key)
    return figure


def draw_curve(
    ax: Axes,
    name: str,
    interior: Interior,
    mass_me: Array,
    fraction: float,
    teq_k: float,
    line: str,
) -> Line2D:
    """One composition's radii, where its model holds."""
    planets = mass_me, np.array(fraction), np.array(teq_k)
    radius_re = np.where(interior.valid(*planets), interior.radius_re(*planets), np.nan)
    label = f"{100 * fraction:g}% { {'rock': 'core', 'gas': 'H/He'}.get(name, name) }"
    shown = label if np.isfinite(radius_re).any() else None
    return ax.plot(mass_me, radius_re, line, color=colour(name), linewidth=0.8, label=shown)[0]


def classed_planets(
    classes: dict[str, pd.DataFrame], interiors: Mapping[str, Interior], labels: dict[str, str]
) -> Figure:
    """A mass or a radius that is not measured is drawn as predicted."""
    figure, axes = style.grid_of(len(classes), 3, 4.0, sharey=True)
    mass = np.geomspace(0.15, 40, 150)
    for ax, (sample, planets) in zip(axes, classes.items(), strict=True):
        for name in [name for name in CURVES if name in interiors]:
            for fraction, line in zip(CURVES[name], (":", "-", "--"), strict=False):
                draw_curve(ax, name, interiors[name], mass, fraction, CURVE_TEQ_K, line)
        planets = planets.dropna(subset="p_rock")
        for measured, predicted in ("mass_me", "mass_pred_me"), ("radius_re", "radius_pred_re"):
            planets[measured] = planets[measured].fillna(planets[predicted])
        for kind in MARKERS:
            others = planets[[f"p_{x}" for x in MARKERS]].max(axis=1)
            if len(rows := planets[planets[f"p_{kind}"] == others]):
                style.draw_planets(ax, rows, colour(kind), f"Likeliest: {kind}", MARKERS[kind])
        logarithmic(ax, "x")
        ax.set(title=plain(labels[sample]), xlabel=style.MASS, xlim=mass[[0, -1]])
    logarithmic(axes[0], "y", (1, 1.5, 2, 3, 4, 7))
    axes[0].set(ylabel=style.RADIUS, ylim=(0.48, 4.4))
    style.shared_legend(figure, *axes, columns=5 if len(axes) > 1 else 3)
    key = f"Curves: fractions by mass, at {CURVE_TEQ_K} K, where the models hold."
    style.footnote(figure, f"{key} A mass or a radius that is not measured is predicted.")
    return figure


def _prior_label(quantity: str) -> str:
    if quantity == "ln_z":
        return "Full priors"
    *_, kind, width = quantity.split("_")
    return f"Priors on {kind}s: {float(width):.0%} of range"


def evidences(summaries: dict[str, pd.DataFrame], labels: dict[str, str]) -> Figure:
    """Each choice of priors is set against the same choice for the first accepted model."""
    models = list(pd.concat(summaries)["model"].unique())
    figure, axes = style.grid_of(len(summaries), 3, 1.6 + 0.42 * len(models), sharey=True)
    for ax, (sample, rows) in zip(axes, summaries.items(), strict=True):
        rows = rows[rows["quantity"].str.startswith("ln_z")]
        rejected = [model for model, own in rows.groupby("model") if is_rejected(own)]
        ln_z = rows.pivot(index="model", columns="quantity", values="value").reindex(models)
        accepted = [model for model in ln_z["ln_z"].dropna().index if model not in rejected]
        for model in sorted(set(rows["model"]) - set(accepted)):
            why = "rejected" if model in rejected else "weights not measured"
            style.remark_on_row(ax, models.index(model), why)
        ax.set(title=plain(labels[sample]), xlabel="Log Bayes factor")
        if accepted:
            factors = (ln_z - ln_z.loc[accepted[0]]).loc[accepted].reindex(models)
            for place, quantity in enumerate(rows["quantity"].unique()):
                if factors[quantity].isna().all():
                    continue
                y, label = np.arange(len(models)) + 0.15 * (place - 2), _prior_label(quantity)
                ax.plot(
                    factors[quantity], y, "os^vD"[place], color=style.series(place), label=label
                )
            against = plain(model_label(accepted[0]))
            ax.set_xlabel(f"Log Bayes factor (natural)\nagainst {against}")
            ax.axvline(0, color="#999999", linewidth=0.7, zorder=0)
            ax.set_xlim(min(ax.get_xlim()[0], -1), max(ax.get_xlim()[1], 1))
        style.stripe_rows(ax, len(models))
        label_rows(ax, [plain(model_label(model)).replace(", ", ",\n") for model in models])
    style.shared_legend(figure, *axes, columns=3 if len(axes) > 1 else 2)
    key = "Narrower priors keep the low end of each dispersion, or the high end of each mean,"
    style.footnote(figure, f"{key} rock's too. One whose evidence is not known well is left out.")
    return figure
