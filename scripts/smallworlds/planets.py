"""Answers for single planets, as a notebook and the `smallworlds planet` command ask for them."""

from pathlib import Path
from typing import TYPE_CHECKING

from smallworlds.inference.planet.reference import Reference
from smallworlds.pipeline.config import load_config
from smallworlds.pipeline.inputs import Inputs
from smallworlds.pipeline.reference import own_reference, shipped_reference
from smallworlds.spec import require_known

if TYPE_CHECKING:
    from smallworlds.inference.joint_fit import JointFit


def reference_population(
    fit: "str | Path | JointFit | None" = None, **settings: object
) -> Reference:
    """The joint population that ships with the package, or that of a joint `fit` of your own.

    Its `planet` method answers for one planet, and `planets` for a file or a table. `settings` say
    where the interior grids come from, such as `mirror="folder"`.
    """
    if fit is not None:
        return own_reference(Path(fit).expanduser() if isinstance(fit, str | Path) else fit)
    require_known(settings, ["mirror", "manifest", "download"], "reference_population")
    return shipped_reference(Inputs(load_config(settings)).file)
