"""Reads a fit's rejection back from its summary, for figures and tables alike."""

import pandas as pd

from smallworlds.inference.verdict import REJECTED

OUR_READING_REJECTED = "Our reading of the model is rejected"  # as the scorecard words it


def says_rejected(note: object) -> bool:
    return REJECTED in str(note) or OUR_READING_REJECTED in str(note)


def is_rejected(rows: pd.DataFrame) -> bool:
    return "note" in rows and any(map(says_rejected, rows["note"]))
