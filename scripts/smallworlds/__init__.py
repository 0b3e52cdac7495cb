"""What small exoplanets are made of. docs/python.md describes this interface."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from smallworlds import plot as plot
    from smallworlds.api import fit as fit
    from smallworlds.api import likelihood as likelihood
    from smallworlds.api import model as model
    from smallworlds.api import read_planets as read_planets
    from smallworlds.api import read_survey as read_survey
    from smallworlds.errors import NotConverged as NotConverged
    from smallworlds.errors import UserError as UserError
    from smallworlds.inference.density_fit import DensityFit as DensityFit
    from smallworlds.inference.fit import Fit as Fit
    from smallworlds.inference.joint_fit import JointFit as JointFit
    from smallworlds.inference.limits import limits as limits
    from smallworlds.inference.loading import load_fit as load_fit
    from smallworlds.inference.survey_fit import SurveyFit as SurveyFit
    from smallworlds.planets import reference_population as reference_population
    from smallworlds.population.priors import LogUniform as LogUniform
    from smallworlds.population.priors import Normal as Normal
    from smallworlds.population.priors import Uniform as Uniform

# Each name is imported when it is first used, so that importing the package costs nothing.
_MODULES = {
    **dict.fromkeys(["fit", "likelihood", "model", "read_planets", "read_survey"], "api"),
    **dict.fromkeys(["LogUniform", "Normal", "Uniform"], "population.priors"),
    **dict.fromkeys(["NotConverged", "UserError"], "errors"),
    "Fit": "inference.fit",
    "DensityFit": "inference.density_fit",
    "SurveyFit": "inference.survey_fit",
    "JointFit": "inference.joint_fit",
    "load_fit": "inference.loading",
    "limits": "inference.limits",
    "reference_population": "planets",
    "plot": "plot",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'smallworlds' has no attribute {name!r}")
    module = import_module(f"smallworlds.{_MODULES[name]}")
    return module if name == "plot" else getattr(module, name)


def __dir__() -> list[str]:
    return __all__
