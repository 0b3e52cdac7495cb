"""The numbers to quote for a sample. They come from fits that model its cuts."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from smallworlds.inference.density_fit import DensityFit
from smallworlds.inference.intervals import separation_sigma

_NO_VALUE = {"value": np.nan, "err_lo": np.nan, "err_hi": np.nan}
NO_COMPARISON = "No comparison, because a core fraction has no value"


def likeliest(fits: Iterable[DensityFit]) -> DensityFit:
    """The fit of highest evidence among those that may be compared, or else among the rest."""
    return max(
        fits, key=lambda fit: (not fit.why_not_compared, not fit.rejection, fit.diagnostics["ln_z"])
    )


def core_fraction(fits: Iterable[DensityFit]) -> dict[str, object]:
    """μ_R in per cent, from whichever of rock alone and the fullest mixture is the likelier."""
    fit = likeliest(fits)
    found = fit.summary().loc["mu_R"]
    model = f"From the fit of {' + '.join(fit.spec.compositions)}, with the cuts modelled"
    notes = [found["note"]] if found["note"] else [model, *fit.caveats]
    planets = fit.classes()
    if (odd := planets["name"][planets["p_none"] > 0.5]).size and not fit.rejection:
        notes.append(f"None of those compositions explains {', '.join(odd)}")
    return {**found[list(_NO_VALUE)], "note": ". ".join(note.rstrip(".") for note in notes)}


def _ln_bayes_factor(favoured: list[DensityFit], null: list[DensityFit]) -> dict[str, object]:
    best = likeliest(favoured), likeliest(null)
    names = [" + ".join(fit.spec.compositions) for fit in best]
    for name, fit in zip(names, best, strict=True):
        if why := fit.why_not_compared:
            return {**_NO_VALUE, "note": f"No comparison with {name}. {why}"}
    gain = best[0].diagnostics["ln_z"] - best[1].diagnostics["ln_z"]
    error = np.linalg.norm([fit.diagnostics["ln_z_err"] for fit in best])
    return {"value": gain, "err_lo": error, "err_hi": error, "note": " against ".join(names)}


def quoted(fits: Mapping[str, DensityFit], candidates: list[str]) -> pd.DataFrame:
    """`fits` are by model, and the core fraction comes from one of the `candidates`.

    The evidence for water is against every model without it, so rock + gas is its null too.
    """
    rows = {"core_fraction": core_fraction(fits[name] for name in candidates)}
    rocky = [fit for fit in fits.values() if fit.spec.compositions == ("rock",)]
    mixed = [fit for fit in fits.values() if len(fit.spec.compositions) > 1]
    wet = [fit for fit in mixed if "water" in fit.spec.compositions]
    dry = [fit for fit in mixed if "water" not in fit.spec.compositions]
    if rocky and mixed:
        rows["ln_bayes_factor"] = _ln_bayes_factor(mixed, rocky)
    if wet and any("gas" in fit.spec.compositions for fit in dry):
        rows["ln_bayes_factor_water"] = _ln_bayes_factor(wet, rocky + dry)
    return pd.DataFrame.from_dict(rows, "index").rename_axis("quantity").reset_index()


def difference(fgk: pd.Series, m: pd.Series) -> dict[str, object]:
    """FGK minus M, in percentage points and in σ."""
    gap = fgk["value"] - m["value"]
    return {
        "difference_selection": gap,
        "difference_err_lo": np.hypot(fgk["err_lo"], m["err_hi"]),
        "difference_err_hi": np.hypot(fgk["err_hi"], m["err_lo"]),
        "significance_selection": separation_sigma(fgk, m),
        "note": NO_COMPARISON if np.isnan(gap) else "",
    }


def cores_of(quoted: Mapping[str, pd.DataFrame]) -> dict[str, pd.Series]:
    return {name: rows.set_index("quantity").loc["core_fraction"] for name, rows in quoted.items()}


def compare_hosts(quoted: dict[str, pd.DataFrame], reference: str) -> pd.DataFrame:
    """The `reference` sample of FGK hosts against each of the others."""
    cores = cores_of(quoted)
    fgk = cores.pop(reference)
    return pd.DataFrame({"sample": name, **difference(fgk, m)} for name, m in cores.items())


def own_results(quoted: pd.DataFrame | None, comparisons: list[pd.DataFrame]) -> pd.DataFrame:
    """results.csv, from a user's whole sample, if it was fitted, and from its splits."""
    if quoted is None:
        why = "Too few planets pass the cuts for a fit"
        quoted = pd.DataFrame([{"quantity": "core_fraction", **_NO_VALUE, "note": why}])
    table = pd.concat([quoted.rename(columns={"quantity": "id"}), *comparisons], ignore_index=True)
    table["low"], table["high"] = table["value"] - table["err_lo"], table["value"] + table["err_hi"]
    return table[["id", "value", "low", "high", "note"]]
