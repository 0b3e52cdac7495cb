"""The model that the figures show, and what they must say of it."""

import pandas as pd

from smallworlds.inference.survey_fit import SurveyFit


def verdict(fit: SurveyFit) -> str:
    return fit.rejection.replace("The model", f"As we fit it, Model {fit.name}") + "." * bool(
        fit.rejection
    )


def best_fit(fits: dict[str, SurveyFit], scores: pd.DataFrame) -> tuple[SurveyFit, str, str]:
    """The fit of highest ELPD among those that their checks accept, or else among all.

    Also gives the label of its figures, and notes on every model.
    """
    scores = scores.set_index("model")
    alike = [name for name in fits if fits[name].spec.cells == next(iter(fits.values())).spec.cells]
    best = max(alike, key=lambda name: (not fits[name].rejection, scores["elpd_loo"][name]))
    label = f"Model {best}, which predicts best"
    if fits[best].rejection:
        label = f"Model {best}, which is REJECTED by its checks, like every other. Do not quote it"
    notes = [f"The figures show {label}."]
    for name, fit in fits.items():
        share = fit.diagnostics["unexplained_share"]
        accepted = f"It passes its checks, and leaves {share:.0%} of the planets unexplained"
        notes.append(f"Model {name}: {fit.rejection or accepted}.")
    return fits[best], label, "\n".join([*notes, ""])
