"""A fitted population that answers for single planets."""

import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import isfinite, nan
from numbers import Real
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from smallworlds import physics
from smallworlds.data.catalogs.planets import COLDEST_K
from smallworlds.data.catalogs.targets import ASSUMED_RADIUS_ERR_FRAC, Target, read_targets
from smallworlds.data.specs import Naming
from smallworlds.inference.planet.answers import Fitted, answers, refusal
from smallworlds.inference.planet.posterior import LN_MASS_EDGES, PlanetPosterior, Predictor
from smallworlds.inference.planet.words import in_words
from smallworlds.interiors.interior import Interior
from smallworlds.physics import Array
from smallworlds.population.joint import joint_population
from smallworlds.population.joint_spec import JointModel
from smallworlds.population.places import Orbits
from smallworlds.quadrature import draw_from_cells
from smallworlds.spec import require

Measured = float | Sequence[float] | None


def _measurement(name: str, given: Measured) -> list[float]:
    """The value, and its upper and lower errors. The lower may carry its sign."""
    if given is None:
        return [nan] * 3
    numbers: list[Any] = list(np.ravel(np.array(given, dtype=object)))
    form = f"{name} takes a value and its error, or its upper and then its lower error"
    require(
        0 < len(numbers) < 4 and all(isinstance(x, Real) and isfinite(x) for x in numbers), form
    )
    value, *errors = map(float, numbers)
    require(value > 0, f"{name} must be above zero, not {value:g}.")
    require(
        not errors or (errors[0] > 0 and errors[-1] != 0), f"{form}, and none can be zero or less."
    )
    return [value, errors[0], abs(errors[-1])] if errors else [value, nan, nan]


@dataclass(frozen=True, repr=False, eq=False)
class Answer:
    """One planet's. It prints in words, and `answer["p_rock"]` gives any column of a list."""

    target: Target
    row: pd.Series
    posterior: PlanetPosterior
    reference: Reference

    def __getitem__(self, column: str) -> Any:
        return self.row[column]

    def __repr__(self) -> str:
        return (
            "SIMULATED DATA: the population is not real.\n" * self.reference.simulated
            + in_words(self.row.to_dict())
        )

    def draw_masses(self, count: int, seed: int | None = 0) -> Array:
        """True masses from the posterior, in Earth masses."""
        rng = np.random.default_rng(seed)
        return np.exp(draw_from_cells(LN_MASS_EDGES, self.posterior.mass, count, rng))


@dataclass(frozen=True, repr=False, eq=False)
class Reference:
    """Draws of the joint population's parameters, as (draws, parameters), and what they are of."""

    spec: JointModel
    interiors: Mapping[str, Interior]
    points: Array
    typical_teq_k: Array
    fitted: Fitted
    provenance: Mapping[str, Any] = field(default_factory=dict)
    simulated: bool = False

    def __repr__(self) -> str:
        return f"<Reference population of {len(self.points)} draws{', SIMULATED' * self.simulated}>"

    @cached_property
    def predictor(self) -> Predictor:
        nowhere = Orbits(np.empty(0), np.empty(0))  # a planet brings its own temperature
        population = joint_population(self.spec, self.interiors, nowhere)
        return Predictor(population, self.points, self.typical_teq_k)

    def answers(self, targets: pd.DataFrame) -> pd.DataFrame:
        """For a table from `read_targets`."""
        table = answers(targets, self.predictor, self.fitted)
        return table.assign(data="simulated") if self.simulated else table

    def answer(self, target: Target) -> Answer:
        require(not refusal(target), f"No answer: {refusal(target)}.")
        row = self.answers(pd.DataFrame([target])).iloc[0]
        return Answer(target, row, self.predictor(target), self)

    def planets(
        self, planets: str | Path | pd.DataFrame, columns: Mapping[str, str | int] | None = None
    ) -> pd.DataFrame:
        """A row of answers for each row of a file or a table, which needs a radius or a mass.

        `columns` names any headers of a file that we do not know, as for `read_planets`.
        """
        source = planets if isinstance(planets, pd.DataFrame) else Path(planets).expanduser()
        targets = read_targets(source, Naming.of({"columns": columns or {}}, "planets"))
        for note in targets.attrs.pop("notes"):
            logging.getLogger(__name__).warning("%s", note)
        return self.answers(targets)

    def planet(
        self,
        *,
        mass: Measured = None,
        radius: Measured = None,
        mass_below: float | None = None,
        teq: float | None = None,
        teff: float | None = None,
        period: float | None = None,
        star_mass: float | None = None,
        star_radius: float | None = None,
        name: str = "",
    ) -> Answer:
        """What a planet is made of, and its mass or its radius if that is not measured.

        `mass` and `radius` are in Earth units: (value, error) or (value, upper, lower).
        `mass_below` is a 95% upper limit. T_eq is `teq` (K), or else is computed from `period`
        (days) and the star's `teff` (K), `star_mass` and `star_radius` (solar units).
        """
        given = {"mass_below": mass_below, "teq": teq, "teff": teff, "period": period}
        given |= {"star_mass": star_mass, "star_radius": star_radius}
        below, teq_k, teff_k, period_d, star_msun, star_rsun = (
            _measurement(k, x)[0] for k, x in given.items()
        )
        require(
            all(np.asarray(x).ndim == 0 for x in given.values()),
            "For several planets, call planets.",
        )
        masses, radii, notes = _measurement("mass", mass), _measurement("radius", radius), ""
        require(mass is None or mass_below is None, "Give a mass or an upper limit, not both.")
        require(mass is None or isfinite(masses[1]), "mass needs its error, as in 4.1 0.5.")
        require(
            not teq_k < COLDEST_K and not teff_k < 100 * COLDEST_K, "Temperatures are in kelvin."
        )
        require(not max(radii[1:]) >= radii[0], "radius: give the errors, not the bounds.")
        if radius is not None and not isfinite(radii[1]):
            radii[1:] = [ASSUMED_RADIUS_ERR_FRAC * radii[0]] * 2
            notes = f"radius error taken as {ASSUMED_RADIUS_ERR_FRAC:.0%}"
        if teq is None:
            orbit = np.array([star_rsun, teff_k, star_msun, period_d, nan])
            teq_k = float(physics.orbit_temperature_k(*orbit))
        known: list[Any] = [*masses, below, *radii, period_d, teq_k, teff_k, star_msun]
        return self.answer(replace(Target(str(name), str(name), *known), notes=notes))

    def as_json(self) -> str:
        """All but the interior models, which `provenance` must name."""
        draws = [json.dumps([float(f"{x:.5g}") for x in point]) for point in self.points]
        head = {
            "provenance": self.provenance,
            "simulated": self.simulated,
            "model": self.spec.plain(),
            "fitted": {
                key: [float(f"{x:.4g}") for x in ends]
                for key, ends in self.fitted._asdict().items()
            },
            "typical_teq_k": self.typical_teq_k.round().tolist(),
            "parameters": self.spec.parameter_names(),
        }
        lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in head.items()]
        return "{\n" + ",\n".join([*lines, '"draws": [\n' + ",\n".join(draws)]) + "\n]\n}\n"

    @classmethod
    def from_json(cls, stored: Mapping[str, Any], interiors: Mapping[str, Interior]) -> Self:
        return cls(
            JointModel.of(stored["model"]),
            interiors,
            np.array(stored["draws"]),
            np.array(stored["typical_teq_k"]),
            Fitted(**stored["fitted"]),
            stored["provenance"],
            stored["simulated"],
        )
