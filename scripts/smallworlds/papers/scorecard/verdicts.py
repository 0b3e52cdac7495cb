"""Our numbers beside the papers' printed ones, or beside the truth of simulated data."""

from typing import NamedTuple

import numpy as np
import pandas as pd

COLUMNS = ["id", "published", "published_err", "value", "err", "sigma", "verdict", "note"]
COLUMNS += ["width_ratio"]
AGREES_WITHIN_SIGMA = 2
AGREES_WITHIN_WIDTH_RATIO = 2
DECISIVE_LN_Z = np.log(10)


class Judgement(NamedTuple):
    """The errors are the two that face each other. `why` explains a verdict if σ does not."""

    published_err: float
    err: float
    sigma: float
    verdict: str
    width_ratio: float = np.nan
    why: str | None = None


def _judge_fit(row: pd.Series, gap: float, theirs: float, ours: float) -> Judgement:
    """Both posteriors come from the same data, so ours must match theirs in place and in width.

    Adding our error to theirs would let a posterior agree by knowing nothing.
    """
    printed_width = row["published_err_lo"] + row["published_err_hi"]
    ratio = (row["err_lo"] + row["err_hi"]) / printed_width if row["kind"] == "fit" else np.nan
    found = Judgement(theirs, ours, gap / theirs, "agrees", ratio)
    if abs(found.sigma) > AGREES_WITHIN_SIGMA:
        return found._replace(verdict="differs")
    if abs(np.log(ratio)) > np.log(AGREES_WITHIN_WIDTH_RATIO):
        why = f"Our interval is {ratio:.2g} times as wide as the printed one"
        return found._replace(verdict="differs", why=why)
    return found


def _judge_limit(row: pd.Series, gap: float, ours: float) -> Judgement:
    """A claim that a number is at least or at most something must be met beyond our error."""
    margin = -gap if row["kind"] == "at_most" else gap
    if row["kind"] == "evidence":
        unclear, sigma, why = abs(margin) < DECISIVE_LN_Z, np.nan, "The odds are under 10 to 1"
    else:
        unclear = abs(margin) < AGREES_WITHIN_SIGMA * ours
        sigma, why = gap / ours if ours > 0 else np.nan, "The limit is within our error"
    if unclear:
        return Judgement(np.nan, ours, sigma, "inconclusive", why=why)
    return Judgement(np.nan, ours, sigma, "agrees" if margin >= 0 else "differs")


def _judge(row: pd.Series, value: float) -> Judgement:
    gap = value - row["published"]
    theirs = row["published_err_hi" if gap > 0 else "published_err_lo"]
    ours = row["err_lo" if gap > 0 else "err_hi"]
    if np.isnan(value):
        return Judgement(theirs, ours, np.nan, "not tested")
    if np.isnan(row["published"]):
        return Judgement(theirs, (row["err_lo"] + row["err_hi"]) / 2, np.nan, "ours only")
    if row["kind"] in ("at_least", "at_most", "evidence"):
        return _judge_limit(row, gap, ours)
    if row["kind"] in ("fit", "range") and not row["corrects"]:
        return _judge_fit(row, gap, theirs, ours)
    error = np.hypot(*np.nan_to_num([theirs, ours]))
    verdict = "agrees" if abs(gap) <= AGREES_WITHIN_SIGMA * error else "differs"
    # Where our number has no error, theirs is only its rounding, and a σ would mean nothing.
    return Judgement(theirs, ours, gap / error if error and np.isfinite(ours) else np.nan, verdict)


def _verdict(row: pd.Series) -> Judgement:
    """A verdict that another of our own choices would change is no verdict."""
    found, others = _judge(row, row["value"]), row["under_other_choices"]
    if isinstance(why := row.get("undecided"), str):
        return found._replace(verdict="inconclusive", why=why)
    if isinstance(others, list) and {_judge(row, x).verdict for x in others} - {found.verdict}:
        return found._replace(verdict="inconclusive", why="The verdict follows that choice of ours")
    return found


def score(measured: pd.DataFrame, published: pd.DataFrame, paper: str) -> pd.DataFrame:
    """A corrected, calibrated or selection-aware number is judged against the printed one."""
    published = published[published["id"].str.startswith(paper)].set_index("id")
    absent = published.index.difference(measured["id"], sort=False)
    table = pd.concat([measured, pd.DataFrame({"id": absent})], ignore_index=True)
    original = table["id"].str.replace(r"\.corrected|_(calibrated|selection)$", "", regex=True)
    key = table["id"].where(table["id"].isin(published.index), original)
    table = table.join(published.reindex(key).reset_index(drop=True))
    table = table.assign(corrects=key != table["id"])
    table["under_other_choices"] = table.get("under_other_choices")
    table = table.join(pd.DataFrame([_verdict(row) for _, row in table.iterrows()]))
    cause = table["likely_cause"].astype(object).fillna("not established")
    printed = table["published_err_lo"].notna()  # an injected truth has no error
    cause = cause.mask(
        printed & table["corrects"], "our corrected analysis differs from the paper's"
    )
    cause = ("Likely cause: " + cause).where(table["verdict"] == "differs")
    notes = pd.concat([table["source"], table["remark"], table["why"], cause], axis=1)
    table["note"] = [". ".join(row.dropna()) for _, row in notes.iterrows()]
    return table[COLUMNS]


def joined(parts: list[pd.DataFrame], changes: list[str]) -> pd.DataFrame:
    """`changes`, the settings that differ from the defaults, come first."""
    if not changes:
        return pd.concat(parts)
    note = f"The settings differ from the defaults: {'; '.join(changes)}"
    first = pd.DataFrame([{"id": "settings", "verdict": "ours only", "note": note}])
    return pd.concat([first, *parts])[COLUMNS]
