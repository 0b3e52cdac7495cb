"""The figures of the independent checks."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from smallworlds.data.surveys.survey import Survey
from smallworlds.papers.labels import definitions, model_label, symbol
from smallworlds.papers.plots import occurrence, style
from smallworlds.papers.plots.style import draw_band, label_rows, panels, plain
from smallworlds.papers.rejection import is_rejected

# Label, colour and marker.
METHODS = {
    "published": ("Reproduced", style.REPRODUCED, "o"),
    "calibrated": ("Reproduced, errors calibrated", style.GREY, "D"),
    "corrected": ("Corrected", style.CORRECTED, "s"),
    "selection": ("Corrected: cuts modelled", style.CORRECTED, "s"),
}


def recovery(table: pd.DataFrame) -> Figure:
    """Bias and coverage; the grey bands are two binomial errors about the nominal coverage."""
    case = table["case"].str.replace("_", " ").map(plain)
    table = table.assign(row=table["quantity"].map(symbol) + ", " + case)
    rows, methods = list(table["row"].unique()), table.groupby("method", sort=False)
    height = 2 + len(rows) * (0.12 * len(methods))
    figure, (bias, *coverages) = panels(1, 3, style.PAGE, height, sharey=True)
    for place, (method, found) in enumerate(methods):
        label, shade, marker = METHODS[method]
        y = found["row"].map(rows.index) + 0.28 * (place - (len(methods) - 1) / 2)
        relative = 100 * found[["bias", "scatter"]].div(found["truth"].abs(), axis=0)
        bias.errorbar(
            relative["bias"], y, xerr=relative["scatter"], fmt=marker, label=label, color=shade
        )
        for ax, level in zip(coverages, (68, 95), strict=True):
            ax.plot(found[f"coverage{level}"], y, marker, clip_on=False, color=shade)
    for ax in bias, *coverages:
        style.stripe_rows(ax, len(rows))
    for ax, level in zip(coverages, (68, 95), strict=True):
        error = 2 * table[f"binomial_err{level}"].max()
        ax.axvspan(level - error, level + error, color="#cccccc", zorder=0)
        ax.set(xlabel=f"Coverage of\n{level}% intervals (%)", xlim=(0, 100))
    bias.axvline(0, color="#999999", linewidth=0.7, zorder=0)
    bias.set_xlabel("Bias and scatter\n(% of truth)")
    label_rows(bias, rows)
    style.shared_legend(figure, bias)
    key = "; ".join(definitions(list(table["quantity"].unique())))
    if "selection" in set(table["method"]):
        key += ", whose true spread is narrow or wide. A mixture adds water and gas planets"
    style.footnote(figure, f"Grey bands: two binomial errors about the nominal coverage. {key}.")
    return figure


def radii(bands: dict[str, pd.DataFrame], surveys: list[Survey]) -> Figure:
    figure, axes = style.grid_of(len(bands), 2, 3.6)
    for ax, (name, rows), survey in zip(axes, bands.items(), surveys, strict=True):
        occurrence.draw_radii(ax, rows, survey)
        style.footnote(figure, occurrence.b_cut_note(rows, survey))
        ax.set_title(f"Model {plain(model_label(name))}" + " (rejected)" * is_rejected(rows))
    style.footnote(figure, "Bands hold 68%.")
    style.shared_legend(figure, *axes)
    return figure


def period_laws(bands: dict[str, pd.DataFrame], survey: Survey) -> Figure:
    """The recipes differ in b_cut and share the points, so here the models are rescaled."""
    figure, (ax,) = panels(1, 1, 5.2, 4.2)
    scales = {name: occurrence.weight_scale(rows, survey) for name, rows in bands.items()}
    for place, (name, rows) in enumerate(bands.items()):
        total = rows[(rows["curve"] == "period_in_window") & (rows["component"] == "total")]
        label = f"Model {plain(model_label(name))}" + ", rejected" * is_rejected(rows)
        if not np.isclose(scales[name], 1):
            label += f" (×{1 / scales[name]:.2f})"
        draw_band(ax, occurrence.rescaled(total, 1 / scales[name]), style.series(place + 1), label)
    lowest = occurrence.draw_observed_periods(
        ax, survey, 1, color="k", marker="o", label=occurrence.OBSERVED
    )
    occurrence.frame_periods(ax, survey, lowest)
    ax.legend(loc="lower right")
    cut = survey.selection.b_cut
    style.footnote(figure, f"Models are scaled to the points' impact parameters, below {cut:g}.")
    return figure


def radius_cut(table: pd.DataFrame) -> Figure:
    figure, (core, sigma) = panels(1, 2, style.PAGE, 4, sharex=True)
    cut = table["max_radius_re"]
    for hosts, shade, shift in ("FGK", "C3", -0.008), ("M", "C0", 0.008):
        for prefix, layer, look, fill in (
            (f"{hosts}_", "Reproduced", "o-", shade),
            (f"{hosts}_selection_", "Corrected", "s:", "w"),
        ):
            core.errorbar(
                cut + shift,
                table[f"{prefix}value"],
                table[[f"{prefix}err_lo", f"{prefix}err_hi"]].to_numpy(float).T,
                fmt=look,
                color=shade,
                mfc=fill,
                elinewidth=0.7,
                label=f"{hosts}, {layer}",
            )
        failed = table["rejected_cvm_fits"].astype(str).str.contains(hosts)
        core.plot((cut + shift)[failed], table[f"{hosts}_value"][failed], "kx", ms=8, zorder=5)
    if table["rejected_cvm_fits"].notna().any():
        style.footnote(figure, "Crosses: rejected fits, which only the paper's formula compares.")
    columns = {"published": "", "calibrated": "_calibrated", "selection": "_selection"}
    for method, suffix in columns.items():
        label, shade, marker = METHODS[method]
        sigma.plot(cut, table[f"significance{suffix}"], f"{marker}-", color=shade, label=label)
    sigma.plot(cut, table["permutation_sigma"], "k:", label="Permutation test")
    core.set_ylabel("Core mass fraction (%)")
    sigma.set_ylabel("FGK minus M hosts, in errors")
    for ax in core, sigma:
        ax.set_xlabel(r"Radius cut ($R_\oplus$)")
        ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, columnspacing=0.8)
    if table.filter(like="selection_value").isna().any(axis=None):
        style.footnote(figure, "Where a corrected point is missing, its value is withheld.")
    return figure
