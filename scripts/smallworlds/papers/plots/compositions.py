"""Interior models, mixture weights and the planets' classes."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from smallworlds.interiors.interior import Interior
from smallworlds.papers.labels import model_label
from smallworlds.papers.plots import style
from smallworlds.papers.plots.style import (
    colour,
    draw_intervals,
    label_rows,
    logarithmic,
    panels,
    plain,
)

WEIGHTS = {"w_R": "rock", "w_W": "water", "w_G": "gas"}
CURVES = {"rock": (0.7, 0.32, 0.05), "water": (0.05, 0.5), "gas": (0.001, 0.01)}
CURVE_TEQ_K = 500


def interpolation_errors(errors: dict[str, pd.DataFrame]) -> Figure:
    figure, axes = panels(1, len(errors), style.PAGE, 2.9)
    for ax, (name, both) in zip(axes, errors.items(), strict=True):
        reach = 1.5 * both.abs().quantile(0.9).max() + 1e-3
        for look_up, values in both.dropna(axis=1, how="all").items():
            within = values.abs().quantile(0.68)
            label = f"{look_up}: median {values.median():.2f}%,\n68% within {within:.2f}%"
            look = (
                {"color": colour(name), "alpha": 0.6, "fill": True}
                if look_up == "nearest"
                else {"color": "k"}
            )
            counts, edges = np.histogram(values.dropna(), 41, (-reach, reach))
            ax.stairs(counts / values.count() / np.diff(edges), edges, label=label, **look)
        ax.axvspan(*both["nearest"].quantile([0.16, 0.84]), color="#eeeeee", zorder=0)
        ax.set(title=plain(name.capitalize()), xlabel="Error in density (%)", xlim=(-reach, reach))
        ax.set_ylim(0, 1.6 * ax.get_ylim()[1])
        ax.legend(loc="upper left", fontsize=7.5)
    axes[0].set_ylabel("Probability density")
    return figure


def weights(summaries: list[pd.DataFrame], labels: dict[str, str], by: str = "model") -> Figure:
    """Thick bars are the pseudo-posterior's 68%, and thin ones the calibrated 68%."""
    table = pd.concat(summaries)
    table = table[table["quantity"].str.startswith("w_")]
    samples, groups = list(table["sample"].unique()), table.groupby(by, sort=False)
    columns = 3 if len(groups) % 3 == 0 else 2
    figure, axes = style.grid_of(len(groups), columns, 0.9 + 0.42 * len(samples), sharey=True)
    for ax, (group, fitted) in zip(axes, groups, strict=True):
        for place, (quantity, rows) in enumerate(fitted.groupby("quantity")):
            y = rows["sample"].map(samples.index) + 0.22 * (place - 1)
            name = WEIGHTS.get(quantity, quantity[2:])
            draw_intervals(ax, rows, y, colour(name), name)
            ax.hlines(
                y,
                rows["value"] - rows["err_lo"],
                rows["value"] + rows["err_hi"],
                colour(name),
                lw=2.6,
            )
            if "calibrated_value" in rows:
                centre = rows["calibrated_value"]
                ends = centre - rows["calibrated_err_lo"], centre + rows["calibrated_err_hi"]
                ax.hlines(y, *ends, colour(name), lw=0.7)
        label_rows(ax, [plain(labels[name]).replace(" without", "\nwithout") for name in samples])
        ax.set(
            title=model_label(group) if by == "model" else group,
            xlabel="Share of planets",
            xlim=(0, 1),
        )
    style.shared_legend(figure, axes[-1])
    return figure


def classed_planets(
    classes: dict[str, pd.DataFrame], interiors: dict[str, Interior], labels: dict[str, str]
) -> Figure:
    figure, axes = style.grid_of(len(classes), 3, 3.6, sharey=True)
    every = pd.concat(classes)
    mass = np.geomspace(every["mass_me"].min() / 1.5, every["mass_me"].max() * 1.5, 100)
    for ax, (sample, planets) in zip(axes, classes.items(), strict=True):
        for name in [name for name in CURVES if name in interiors]:
            for fraction, line in zip(CURVES[name], (":", "-", "--"), strict=False):
                radius = interiors[name].radius_re(mass, np.array(fraction), np.array(CURVE_TEQ_K))
                radius[~interiors[name].valid(mass, np.array(fraction), np.array(CURVE_TEQ_K))] = (
                    np.nan
                )
                label = f"{100 * fraction:g}% {'core' if name == 'rock' else name}"
                ax.plot(mass, radius, line, color=colour(name), linewidth=0.8, label=label)
        chances = planets.filter(regex="^p_")
        for column, rows in planets.groupby(chances.fillna(-1).idxmax(axis=1)):
            style.draw_planets(ax, rows, colour(column[2:]), "")
        logarithmic(ax, "x")
        ax.set(title=plain(labels[sample]), xlabel=style.MASS, xlim=mass[[0, -1]])
    axes[0].set(
        ylabel=style.RADIUS, ylim=(0.85 * every["radius_re"].min(), 1.2 * every["radius_re"].max())
    )
    style.shared_legend(figure, axes[0])
    return figure


def evidences(summaries: dict[str, pd.DataFrame], labels: dict[str, str]) -> Figure:
    figure, axes = style.grid_of(len(summaries), 3, 2.6, sharey=True)
    for ax, (sample, rows) in zip(axes, summaries.items(), strict=True):
        table = rows[rows["quantity"].str.startswith("ln_z")]
        for place, (quantity, found) in enumerate(table.groupby("quantity", sort=False)):
            values = found["value"].to_numpy()
            first = next(iter(values[np.isfinite(values)]), 0)
            label = "Full priors"
            if quantity != "ln_z":
                *_, kind, width = quantity.split("_")
                label = rf"{kind} priors $\times${width}"
            y = np.arange(len(values)) + 0.13 * (place - 2)
            ax.plot(values - first, y, "os^vD"[place], color=style.series(place), label=label)
        ax.axvline(0, color="#999999", linewidth=0.7, zorder=0)
        label_rows(ax, [model_label(m).replace(", ", ",\n") for m in table["model"].unique()])
        ax.set(title=plain(labels[sample]), xlabel=r"$\ln Z$ over the first accepted model's")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=3)
    return figure
