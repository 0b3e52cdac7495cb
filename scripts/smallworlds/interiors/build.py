"""From a composition's files to its look-up and that look-up's errors."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from smallworlds.interiors.grids import VOLATILE_READERS, exoplex
from smallworlds.interiors.interior import EARTH_LIKE_CORE
from smallworlds.interiors.interpolator import (
    GridInterior,
    Models,
    build_interior,
    earth_like_reference,
)
from smallworlds.interiors.leave_one_out import multilinear_errors_percent, nearest_errors_percent
from smallworlds.interiors.own_table import read_own_table
from smallworlds.interiors.spec import GRIDS, InteriorSpec


def read_models(files: list[Path], settings: InteriorSpec, rock: GridInterior | None) -> Models:
    if settings.grid == "table":
        return read_own_table(files[0], rock is not None, settings.naming)
    return VOLATILE_READERS[settings.grid](files, settings, rock) if rock else exoplex(files)


def build_look_up(
    files: list[Path], settings: InteriorSpec, rock: GridInterior | None = None
) -> tuple[GridInterior, Models]:
    """Without `rock`, the grid is the rocky one and sets the Earth-like reference itself."""
    held = GRIDS.get(settings.grid)
    if held and held.by_host and settings.host is None:
        (sun_like, models), (cool, _) = (
            build_look_up(files, settings.replace(host=host), rock) for host in "GM"
        )
        return replace(sun_like, by_host=np.stack([sun_like.ln_ratio, cool.ln_ratio])), models
    models = read_models(files, settings, rock)
    if rock is None:
        reference = earth_like_reference(models, EARTH_LIKE_CORE)
    else:
        reference = (rock.reference_log_mass, rock.reference_log_density)
    interior = build_interior(models, rock is not None, reference)
    interior.condensed = held is not None and "condensed_up_to_k" in held.needs
    return interior, models


def build(
    files: list[Path], settings: InteriorSpec, rock: GridInterior | None = None
) -> tuple[GridInterior, pd.DataFrame]:
    """The errors are those of the published models alone."""
    interior, models = build_look_up(files, settings, rock)
    models = models[np.isfinite(models.radius_re) & ~models.continued]
    reference = interior.reference_log_mass, interior.reference_log_density
    published = build_interior(models, interior.volatile, reference)
    errors = {
        "nearest": nearest_errors_percent(models, published),
        "multilinear": multilinear_errors_percent(models, published),
    }
    return interior, pd.DataFrame(errors)
