"""Which table and figure each period-radius model belongs in, as its spec decides."""

from collections.abc import Mapping
from typing import Self

from smallworlds.population.specs import SurveyModel
from smallworlds.spec import Spec


class Roles(Spec):
    """Lists of model names. The `reference` is the first model, which the figures show.

    `main` models share its survey, recipe and bandwidth, so their parameters mean the same.
    `bandwidths` differ from it in the last, and `others` in survey, recipe or data points.
    The `correction` is the reference under the corrected recipe.
    """

    reference: str
    main: tuple[str, ...]
    bandwidths: tuple[str, ...]
    others: tuple[str, ...]
    corrected: tuple[str, ...]
    correction: str | None

    @classmethod
    def from_models(cls, models: Mapping[str, SurveyModel]) -> Self:
        reference, first = next(iter(models.items()))

        def matching(*keys: str) -> list[str]:
            return [
                name
                for name, model in models.items()
                if all(getattr(model, key) == getattr(first, key) for key in keys)
            ]

        alike = matching("survey", "recipe", "cells", "grid_radius_re")
        corrected = [name for name, model in models.items() if model.recipe == "corrected"]
        twins = matching("survey", "wmf", "wmf_max", "hosts", "hydrogen")
        smoothed = first.recipe == "published"
        bandwidths = [k for k in alike if smoothed and models[k].bandwidth != first.bandwidth]
        return cls(
            reference=reference,
            main=tuple(name for name in alike if name not in bandwidths),
            bandwidths=tuple(bandwidths),
            others=tuple(name for name in models if name not in alike),
            corrected=tuple(corrected),
            correction=next((name for name in corrected if name in twins), None),
        )

    @property
    def recipes(self) -> list[str]:
        """The reference, and its correction or else the first corrected model."""
        return list(dict.fromkeys([self.reference, self.correction or self.corrected[0]]))

    def scorecard_id(self, name: str) -> str:
        if name not in self.corrected:
            return name
        return f"{self.reference if name == self.correction else name}.corrected"
