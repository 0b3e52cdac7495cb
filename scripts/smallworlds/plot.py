"""The papers' panels, drawn from a fit on axes of your own. Each returns the axes."""

import matplotlib.style
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from smallworlds.errors import UserError
from smallworlds.inference.density_fit import DensityFit
from smallworlds.inference.fit import Fit
from smallworlds.inference.joint_fit import JointFit
from smallworlds.inference.occurrence_fit import OccurrenceFit
from smallworlds.inference.planet.reference import Answer
from smallworlds.inference.survey_fit import SurveyFit
from smallworlds.papers.joint import rates as joint_rates
from smallworlds.papers.plots import densities as density_plots
from smallworlds.papers.plots import occurrence as occurrence_plots
from smallworlds.papers.plots import planet, style
from smallworlds.papers.plots.layers import LAYERS, OF_RECIPE
from smallworlds.papers.stellar_type.density_fits import cdf_bands
from smallworlds.papers.waterfall.occurrence import bands
from smallworlds.pipeline.config import load_config
from smallworlds.pipeline.inputs import Inputs
from smallworlds.planet_figures import house_style, known_planets
from smallworlds.seeds import stream

__all__ = ["densities", "masses", "periods", "planets", "radii"]


def _axes(fit: Fit, kind: type, ax: Axes | None) -> Axes:
    if not isinstance(fit, kind):
        wanted = "SurveyFit or a JointFit" if kind is OccurrenceFit else kind.__name__
        raise UserError(f"This plot takes a {wanted}, not a {type(fit).__name__}.")
    if len(fit.observations) > 1 + isinstance(fit, JointFit):
        raise UserError("This plot shows one data set, and the fit has several.")
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(layout="constrained")[1]
    if fit.simulated:
        style.mark_simulated(ax, ax.bbox.width / ax.figure.dpi)
    return ax


def _name_layer(ax: Axes, fit: Fit, layer: str, note: str = "") -> None:
    text = LAYERS[layer] + " Rejected by its checks." * bool(fit.rejection) + f" {note}"
    ax.annotate(
        style.wrapped(text, ax.bbox.width / ax.figure.dpi),
        (0.5, 0),
        (0, -3),
        xycoords=ax.xaxis.label,
        textcoords="offset points",
        ha="center",
        va="top",
        fontsize=style.FOOTNOTE_POINTS - 1,
        style="italic",
    )


def _rates(fit: SurveyFit | JointFit) -> tuple[pd.DataFrame, str]:
    """Its bands, and its layer."""
    if isinstance(fit, JointFit):
        return joint_rates.bands(fit), "joint"
    return bands(fit), OF_RECIPE[fit.spec.recipe]


def radii(fit: SurveyFit | JointFit, ax: Axes | None = None) -> Axes:
    """Planets per star in bins of radius, by composition, against the survey's corrected counts."""
    ax = _axes(fit, OccurrenceFit, ax)
    rates, layer = _rates(fit)
    occurrence_plots.draw_radii(ax, rates, fit.data)
    _name_layer(ax, fit, layer, occurrence_plots.b_cut_note(rates, fit.data))
    ax.set_ylim(0, 1.3 * ax.get_ylim()[1])  # room for the legend
    ax.legend(loc="upper left", ncols=2)
    return ax


def periods(fit: SurveyFit, ax: Axes | None = None) -> Axes:
    """Planets per star and dex in period, inside the survey's window of radii."""
    ax = _axes(fit, SurveyFit, ax)
    rates = bands(fit)
    occurrence_plots.draw_periods(ax, rates, fit.data)
    _name_layer(ax, fit, OF_RECIPE[fit.spec.recipe], occurrence_plots.b_cut_note(rates, fit.data))
    ax.legend(loc="lower right")
    return ax


def masses(fit: SurveyFit | JointFit, ax: Axes | None = None) -> Axes:
    """Planets per star and dex in mass, by composition, with 68% bands."""
    ax = _axes(fit, OccurrenceFit, ax)
    rates, layer = _rates(fit)
    occurrence_plots.draw_masses(ax, rates, [*fit.interiors, "total"])
    _name_layer(ax, fit, layer)
    ax.legend()
    return ax


def densities(fit: DensityFit, ax: Axes | None = None) -> Axes:
    """The cumulative distribution of ρ_ratio = ρ / ρ0(m): the fit's, and the sample's."""
    ax = _axes(fit, DensityFit, ax)
    if fit.spec.likelihood != "cvm" and np.isfinite(fit.data.max_radius_re):
        ax.set_title("The parent population, and the planets that the cuts kept")
    curves = cdf_bands(fit, stream(fit.seed, "plot"))
    density_plots.draw_fitted_cdf(ax, curves, fit.data.table(), style.colour("total"))
    _name_layer(ax, fit, "selected" if fit.spec.likelihood == "cvm" else "corrected")
    ax.legend(loc="lower right")
    return ax


def planets(*answers: Answer, **settings: object) -> Figure:
    """A whole figure: these planets among the known ones, and what each may be made of.

    `settings` say where the catalogue comes from, such as `mirror="folder"`.
    """
    if not answers or not all(isinstance(answer, Answer) for answer in answers):
        raise UserError("This plot takes one or more results of reference_population().planet.")
    with matplotlib.style.context(house_style()):
        figure = planet.system(answers, known_planets(Inputs(load_config(settings))))
        style.footnote(figure, LAYERS["joint"])
        if answers[0].reference.simulated:
            style.mark_simulated(figure, figure.get_figwidth())
    return figure
