"""Reads a fit's rejection back from its summary, for figures and tables alike."""

import pandas as pd


def is_rejected(rows: pd.DataFrame) -> bool:
    return "note" in rows and any("rejected" in str(note) for note in rows["note"])
