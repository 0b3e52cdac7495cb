"""Which table and figure each period-radius model belongs in, as its spec decides."""

from collections.abc import Mapping
from typing import Self

from smallworlds.population.specs import SurveyModel
from smallworlds.spec import Spec


class Roles(Spec):
    """Lists of model names. The `reference` is the first model, which the figures show.

    `main` models share its survey, recipe and bandwidth, so their parameters mean the same.
    `bandwidths` differ from it in the last, and `others` in survey or recipe.
    """

    reference: str
    main: tuple[str, ...]
    bandwidths: tuple[str, ...]
    others: tuple[str, ...]
    corrected: tuple[str, ...]

    @classmethod
    def from_models(cls, models: Mapping[str, SurveyModel]) -> Self:
        reference, first = next(iter(models.items()))
        alike = [
            k for k, m in models.items() if (m.survey, m.recipe) == (first.survey, first.recipe)
        ]
        smoothed = first.recipe == "published"
        bandwidths = [k for k in alike if smoothed and models[k].bandwidth != first.bandwidth]
        return cls(
            reference=reference,
            main=tuple(name for name in alike if name not in bandwidths),
            bandwidths=tuple(bandwidths),
            others=tuple(name for name in models if name not in alike),
            corrected=tuple(name for name, model in models.items() if model.recipe == "corrected"),
        )

    @property
    def recipes(self) -> list[str]:
        """The reference, and the first corrected model, which stands for its correction."""
        return list(dict.fromkeys([self.reference, *self.corrected[:1]]))

    def scorecard_id(self, name: str) -> str:
        if name not in self.corrected:
            return name
        return f"{self.reference if name == self.corrected[0] else name}.corrected"
