"""From a composition's files to its look-up and that look-up's errors."""

from pathlib import Path

import pandas as pd

from smallworlds.interiors.grids import READERS
from smallworlds.interiors.interior import EARTH_LIKE_CORE
from smallworlds.interiors.interpolator import (
    GridInterior,
    Models,
    build_interior,
    earth_like_reference,
)
from smallworlds.interiors.leave_one_out import multilinear_errors_percent, nearest_errors_percent
from smallworlds.interiors.own_table import read_own_table
from smallworlds.interiors.spec import InteriorSpec


def read_models(files: list[Path], settings: InteriorSpec, volatile: bool) -> Models:
    if settings.grid == "table":
        return read_own_table(files[0], volatile)
    return READERS[settings.grid](files, settings)


def build_look_up(
    files: list[Path], settings: InteriorSpec, rock: GridInterior | None = None
) -> tuple[GridInterior, Models]:
    """Without `rock`, the grid is the rocky one and sets the Earth-like reference itself."""
    models = read_models(files, settings, volatile=rock is not None)
    if rock is None:
        reference = earth_like_reference(models, EARTH_LIKE_CORE)
    else:
        reference = (rock.reference_log_mass, rock.reference_log_density)
    return build_interior(models, rock is not None, reference), models


def build(
    files: list[Path], settings: InteriorSpec, rock: GridInterior | None = None
) -> tuple[GridInterior, pd.DataFrame]:
    interior, models = build_look_up(files, settings, rock)
    errors = {
        "nearest": nearest_errors_percent(models, interior),
        "multilinear": multilinear_errors_percent(models, interior),
    }
    return interior, pd.DataFrame(errors)
