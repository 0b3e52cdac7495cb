"""The model that a user's figures show."""

import pandas as pd

from smallworlds.inference.survey_fit import SurveyFit


def best_fit(fits: dict[str, SurveyFit], scores: pd.DataFrame) -> tuple[SurveyFit, str, str]:
    """The fit of highest ELPD among those that their checks accept, or else among all.

    Also gives the label of its figures, and notes on every model.
    """
    scores = scores.set_index("model")
    alike = [name for name in fits if fits[name].spec.cells == next(iter(fits.values())).spec.cells]
    best = max(alike, key=lambda name: (not fits[name].rejection, scores["elpd_loo"][name]))
    label = f"Model {best}, which predicts best"
    if fits[best].rejection:
        label = f"REJECTED by its checks, like every other model: Model {best}. Do not quote"
    notes = [f"The figures show this. {label}."]
    for name, fit in fits.items():
        share = fit.diagnostics["unexplained_share"]
        accepted = f"It passes its checks, and leaves {share:.0%} of the planets unexplained"
        notes.append(f"Model {name}: {fit.rejection or accepted}.")
    return fits[best], label, "\n".join([*notes, ""])
