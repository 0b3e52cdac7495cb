"""Our numbers beside the papers' printed ones, or beside the truth of simulated data."""

import numpy as np
import pandas as pd

COLUMNS = ["id", "published", "published_err", "value", "err", "sigma", "verdict", "note"]
AGREES_WITHIN_SIGMA = 2


def _judge(row: pd.Series) -> tuple[float, float, float, str]:
    """The two errors that face each other, the signed distance in combined σ, and a verdict."""
    above = row["value"] > row["published"]
    theirs = row["published_err_hi" if above else "published_err_lo"]
    ours = row["err_lo" if above else "err_hi"]
    if np.isnan(row["value"]):
        return theirs, ours, np.nan, "not tested"
    if np.isnan(row["published"]):
        return theirs, (row["err_lo"] + row["err_hi"]) / 2, np.nan, "ours only"
    gap = row["value"] - row["published"]
    if (row["kind"] == "at_most" and gap <= 0) or (row["kind"] == "at_least" and gap >= 0):
        gap = 0
    error = np.hypot(*np.nan_to_num([theirs, ours]))
    verdict = "agrees" if abs(gap) <= AGREES_WITHIN_SIGMA * error else "differs"
    # Where our number has no error, theirs is only its rounding, and a σ would mean nothing.
    return theirs, ours, gap / error if error and np.isfinite(ours) else np.nan, verdict


def score(measured: pd.DataFrame, published: pd.DataFrame, paper: str) -> pd.DataFrame:
    """A corrected, calibrated or selection-aware number is judged against the printed one."""
    published = published[published["id"].str.startswith(paper)].set_index("id")
    absent = published.index.difference(measured["id"], sort=False)
    table = pd.concat([measured, pd.DataFrame({"id": absent})], ignore_index=True)
    original = table["id"].str.replace(r"\.corrected|_(calibrated|selection)$", "", regex=True)
    key = table["id"].where(table["id"].isin(published.index), original)
    table = table.join(published.reindex(key).reset_index(drop=True))
    judged = [_judge(row) for _, row in table.iterrows()]
    table[["published_err", "err", "sigma", "verdict"]] = pd.DataFrame(judged)
    cause = table["likely_cause"].astype(object).fillna("not established")
    printed = table["published_err_lo"].notna()  # an injected truth has no error
    cause = cause.mask(printed & (key != table["id"]), "the printed number lacks this correction")
    cause = ("Likely cause: " + cause).where(table["verdict"] == "differs")
    notes = pd.concat([table["source"], table["remark"], cause], axis=1)
    table["note"] = [". ".join(row.dropna()) for _, row in notes.iterrows()]
    return table[COLUMNS]


def joined(parts: list[pd.DataFrame], changes: list[str]) -> pd.DataFrame:
    """`changes`, the settings that differ from the defaults, come first."""
    if not changes:
        return pd.concat(parts)
    note = f"The settings differ from the defaults: {'; '.join(changes)}"
    first = pd.DataFrame([{"id": "settings", "verdict": "ours only", "note": note}])
    return pd.concat([first, *parts])[COLUMNS]
