"""The CSV files that the workflow writes and reads back."""

import re
from pathlib import Path

import pandas as pd

# A spreadsheet would run text that starts like a formula, so an apostrophe goes before it.
_FORMULA = r"'*[=+\-@\t\r]"
_TEXT_COLUMNS = dict.fromkeys(["name", "system", "sample", "model", "reason"], str)


def write_frame(frame: pd.DataFrame, path: Path) -> None:
    formula = re.compile(f"^(?={_FORMULA})")
    header = [formula.sub("'", str(name)) for name in frame]
    frame.replace(formula, "'", regex=True).to_csv(path, index=False, header=header)


def read_frame(path: Path) -> pd.DataFrame:
    frame = pd.read_csv(
        path,
        dtype=_TEXT_COLUMNS,
        keep_default_na=False,
        na_values=[""],
    )
    frame = frame.drop(columns="data", errors="ignore")  # the "simulated" label
    return frame.replace(re.compile(f"^'(?={_FORMULA})"), "", regex=True)
