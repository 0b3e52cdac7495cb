"""Opens a stored fit of any kind and any format."""

from pathlib import Path

from smallworlds.inference import format_1, storage
from smallworlds.inference.density_fit import DensityFit
from smallworlds.inference.joint_fit import JointFit
from smallworlds.inference.survey_fit import SurveyFit

AnyFit = SurveyFit | DensityFit | JointFit


def load_fit(path: str | Path) -> AnyFit:
    """Opens a stored fit, written by this release or an earlier one."""
    path = Path(path).expanduser()
    stored = storage.read(path)
    if stored.version == 1:
        stored = format_1.migrated(stored, path)
    spec = stored.attributes["model"]
    kind = SurveyFit if "recipe" in spec else JointFit if "catalog" in spec else DensityFit
    return kind.from_stored(stored)
