"""Published against reproduced against corrected, at a glance."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties

from smallworlds.papers.labels import brief, symbol
from smallworlds.papers.numbers import fixed, why_withheld
from smallworlds.papers.plots import style
from smallworlds.papers.plots.style import label_rows, plain
from smallworlds.papers.rejection import is_rejected, says_rejected


def _draw(
    ax: Axes, card: pd.DataFrame, ids: list[str], corrected: list[str], reference: str, scaled: bool
) -> None:
    ours, sound = card.reindex(ids), card.reindex(corrected)
    centre, unit = np.zeros(len(ids)), np.ones(len(ids))
    if scaled:
        centre = ours["published"].to_numpy()
        unit = np.fmax(
            ours["published_err"].fillna(0), ours["err"] * (ours["published_err"].isna())
        ).to_numpy()
    for shift, shade, label, values, errors in (
        (-0.29, style.PUBLISHED, reference, ours["published"], ours["published_err"]),
        (0, style.REPRODUCED, "Reproduced (our reading)", ours["value"], ours["err"]),
        (0.29, style.CORRECTED, "Corrected", sound["value"], sound["err"]),
    ):
        x, y = (values.to_numpy() - centre) / unit, np.arange(len(ids)) + shift
        ax.errorbar(
            x, y, xerr=errors.fillna(0).to_numpy() / unit, fmt="o", color=shade, label=label
        )
        if shade == style.REPRODUCED:
            failed = ours["note"].map(says_rejected).to_numpy(bool)
            ax.plot(x[failed], y[failed], "o", color=shade, mfc="w", zorder=3)
        for value, place, height, error in zip(values, x, y, errors.fillna(0) / unit, strict=True):
            if scaled and np.isfinite(place):
                at = place + error, height
                ax.annotate(f"  {fixed(value, 2)}", at, va="center", fontsize=7.5, color=shade)
    for row, (name, found) in enumerate(sound.iterrows()):
        if name in card.index and np.isnan(found["value"]):
            text = f"withheld: {why_withheld(found['note'])}"
            style.remark_on_row(ax, row + 0.3, text, style.CORRECTED)
    style.stripe_rows(ax, len(ids))


def _defined(quantity: str) -> str:
    return f"{symbol(quantity)}\n{brief(quantity)}".strip()


def draw(scorecard: pd.DataFrame, labels: dict[str, str], reference: str) -> Figure:
    card = scorecard.set_index("id")
    figure = Figure(figsize=(9, 6.4), layout="constrained")
    ax = figure.subplot_mosaic([["fit", "core"], ["fit", "sigma"]], width_ratios=[1.15, 1])
    ids = [i for i in card.index if i.startswith("waterfall.I.") and i.count(".") == 2]
    _draw(ax["fit"], card, ids, [i.replace(".I.", ".I.corrected.") for i in ids], reference, True)
    label_rows(ax["fit"], [_defined(i.split(".")[-1]) for i in ids])
    ax["fit"].margins(x=0.1)
    whose = "its" if reference == "Published" else "our"
    ax["fit"].set(
        title="Waterfall paper, Model I",
        xlabel=f"Distance from the {reference.lower()} value, in {whose} errors",
    )
    for key, quantity, axis in (
        ("core", "mu_R", r"Core mass fraction $\mu_R$ (%)"),
        ("sigma", "significance", "Difference from FGK hosts, in errors"),
    ):
        names = [name for name in labels if f"stellar_type.{name}.{quantity}" in card.index]
        ids = [f"stellar_type.{name}.{quantity}" for name in names]
        _draw(ax[key], card, ids, [f"{i}_selection" for i in ids], reference, False)
        label_rows(
            ax[key], [plain(labels[name]).replace(" without", "\nwithout") for name in names]
        )
        ax[key].set(xlabel=axis, xlim=(0 if key == "core" else None, None))
    ax["core"].set_title("Stellar-type paper")
    legend = style.shared_legend(figure, ax["fit"])
    if reference == "Published":
        key = "For the M samples the paper prints one range, drawn as a point with its bar."
        style.footnote(figure, f"{key} Verdicts on corrected values allow for both errors.")
    if is_rejected(card):
        style.footnote(figure, "Open points: as we fit it, the model's own checks reject it.")
    if "settings" in card.index:
        warning = "The settings differ from the defaults: see summary.md"
        legend.set_title(warning, FontProperties(weight="bold", size="large"))
    return figure
