"""A posterior, pair by pair."""

import sys

from matplotlib.figure import Figure

from smallworlds.inference.survey_fit import SurveyFit
from smallworlds.papers.labels import symbol
from smallworlds.papers.plots.style import colour


def draw(fit: SurveyFit) -> Figure:
    # corner imports ArviZ if it can, which costs two seconds and is not needed for arrays.
    sys.modules.setdefault("arviz", None)  # type: ignore[arg-type]
    import corner

    names = fit.parameters.names
    return corner.corner(
        fit.points(),
        labels=[symbol(name) for name in names],
        fig=Figure(figsize=(1.3 * len(names),) * 2, dpi=100),
        color=colour("water"),
        quantiles=[0.16, 0.5, 0.84],
        levels=[0.393, 0.865],
        smooth=1,
        show_titles=True,
        plot_datapoints=False,
        plot_density=False,
        fill_contours=True,
        max_n_ticks=3,
        label_kwargs={"fontsize": 14},
        title_kwargs={"fontsize": 11},
    )
