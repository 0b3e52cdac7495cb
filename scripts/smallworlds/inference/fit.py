"""A posterior together with what it is a posterior of."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
import pandas as pd

from smallworlds.data.sample import Sample
from smallworlds.data.surveys.survey import Survey
from smallworlds.errors import UserError
from smallworlds.files import atomic
from smallworlds.inference import storage, verdict
from smallworlds.inference.intervals import interval
from smallworlds.inference.posterior import NestedRun, Posterior
from smallworlds.inference.specs import Dynesty, Emcee
from smallworlds.interiors.interior import Interior
from smallworlds.physics import Array
from smallworlds.population.places import KnownPlanets, Orbits
from smallworlds.population.population import Population
from smallworlds.population.priors import Parameter, Parameters, Share, as_prior
from smallworlds.records import Record, part
from smallworlds.spec import Spec

if TYPE_CHECKING:
    from xarray import DataTree

POSTERIOR_DRAWS = 200
CHECK_DRAWS = 400


def library_versions() -> dict[str, str]:
    return {name: version(name) for name in ("numpy", "scipy", "numba", "emcee", "dynesty")}


@dataclass(frozen=True)
class Provenance:
    """Checksums of the input files and of the code, and the libraries' versions."""

    inputs: Mapping[str, str] = field(default_factory=dict)
    code: str | None = None
    versions: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Fit[Model: Spec, Places: Orbits | KnownPlanets, Data: Record](Posterior, ABC):
    """A fit holds its spec, its data and its interior models, so it needs no other file.

    `observations` are the data sets whose likelihoods were added; most fits have one.
    """

    # What each kind of fit is made of: its spec, sampler and places.
    kinds: ClassVar[tuple[Any, Any, Any]]

    name: str
    spec: Model
    sampler: Emcee | Dynesty
    seed: int
    observations: tuple[Data, ...]
    interiors: Mapping[str, Interior]
    places: Places | None
    pointwise: Array | None = None
    provenance: Provenance = Provenance()
    simulated: bool = False

    @abstractmethod
    def _population(self, spec: Model, places: Places) -> Population[Model, Places]: ...

    @abstractmethod
    def refit(self, spec: Model) -> Self:
        """Fits another spec to the same data, with the same interiors, sampler and seed."""

    def _inherited(self, refitted: Self) -> Self:
        provenance = Provenance(self.provenance.inputs, None, library_versions())
        return replace(refitted, provenance=provenance)

    def _require_inputs(self) -> None:
        if not self.observations:
            raise UserError(
                f"{self.name} was stored in posterior format 1, which holds no data and no "
                "interior models. Open it inside its results folder, or fit it again."
            )

    @property
    def data(self) -> Data:
        """The survey or the sample that was fitted; the first, if there were several."""
        self._require_inputs()
        return self.observations[0]

    @cached_property
    def data_id(self) -> str:
        """A checksum of the data's content: equal only for fits of the same planets."""
        return "+".join(data.checksum[:16] for data in self.observations)

    @cached_property
    def population(self) -> Population[Model, Places]:
        """The model that the draws are parameters of."""
        self._require_inputs()
        assert self.places
        return self._population(self.spec, self.places)

    def unit(self, quantity: str) -> str:
        """Empty for a pure number."""
        return self.parameters[quantity].unit if quantity in self.parameters.names else ""

    def _parameter(self, quantity: str) -> Parameter | None:
        """The parameter whose prior bounds a quantity."""
        names = [name for name in (quantity, f"log_{quantity}") if name in self.parameters.names]
        return self.parameters[names[0]] if names else None

    def _unmeasured_leader(self, quantity: str) -> str:
        """A parameter that the data do not measure, and that this quantity follows."""
        return ""

    @property
    def rejection(self) -> str:
        """Why the fit's own checks reject its model. Empty if they do not."""
        return verdict.rejection(self.diagnostics)

    def summary(self, withheld: bool = False) -> pd.DataFrame:
        """Each quantity's median, and the distances to the ends of its central 68%.

        A number that must not be quoted is NaN, and its `note` says why: the model is rejected, or
        the prior made it; then the data may still give a `limit`. `withheld=True` shows it all the
        same, for diagnosis. `at_bound` names the end of its prior that a posterior presses against.
        """
        table = self._summary.copy()
        if not withheld:
            table.loc[table["note"] != "", ["value", "err_lo", "err_hi"]] = np.nan
        return table

    @cached_property
    def _summary(self) -> pd.DataFrame:
        rows = {}
        for name, values in self.draws.items():
            bound, note, limit = "", self.rejection, ""
            if bounded := self._parameter(name):
                bound, own_note, own_limit = verdict.against_prior(
                    bounded.prior, self.flat(bounded.name), values.ravel()
                )
                note, limit = (note, "") if note else (own_note, own_limit)
            if not note and (leader := self._unmeasured_leader(name)):
                limit, note = verdict.lower_limit(values, leader).values()
            words = {"unit": self.unit(name), "at_bound": bound, "limit": limit, "note": note}
            rows[name] = interval(values) | words
        table = pd.DataFrame.from_dict(rows, "index").rename_axis("quantity")
        return table.assign(data="simulated") if self.simulated else table

    def __repr__(self) -> str:
        data = " and ".join(repr(data).strip("<>") for data in self.observations)
        title = "SIMULATED DATA. " * self.simulated + f"Fit {self.name}" + f": {data}" * bool(data)
        if self.rejection:
            return f"{title}\n{self.rejection}. summary(withheld=True) shows its numbers."
        table = self.summary().drop(columns=["data", "at_bound", "limit"], errors="ignore")
        text = table.to_string(float_format="{:.3g}".format, na_rep="", index_names=False)
        return "\n".join([title, *self.caveats, text])

    @property
    def caveats(self) -> list[str]:
        """What the numbers do not describe."""
        return []

    def _warn_if_rejected(self) -> None:
        if self.rejection:
            warnings.warn(f"{self.name}: {self.rejection}.", stacklevel=3)

    def draw(self, count: int, seed: int | None = 0) -> pd.DataFrame:
        """`count` true planets from the posterior predictive, with no errors and no selection.

        Columns: kind, period_d, mass_me, fraction (core, water or envelope, by mass), teq_k and
        radius_re. A density fit has no periods, and takes its sample's masses and temperatures.
        """
        if (count := int(count)) < 1:
            raise UserError("Draw at least one planet.")
        self._warn_if_rejected()
        rng, points = np.random.default_rng(seed), self.points()
        chosen = rng.choice(points, min(count, POSTERIOR_DRAWS))
        sizes = map(len, np.array_split(np.arange(count), len(chosen)))
        parts = [self.population.draw(x, n, rng) for x, n in zip(chosen, sizes, strict=True)]
        columns = map(np.concatenate, zip(*parts, strict=True))
        table = pd.DataFrame(dict(zip(parts[0]._fields, columns, strict=True)))
        table["kind"] = np.array(self.population.names)[table["kind"]]
        table = table.iloc[rng.permutation(count)].reset_index(drop=True)
        table["teq_k"] = table["teq_k"].where(table["teq_k"] > 0)
        return table.dropna(axis=1, how="all").assign(data="simulated")

    def to_arviz(self) -> "DataTree":
        """The draws, with emcee's walkers as chains, and each cell's ln L if the fit has them."""
        import arviz

        groups = {"posterior": dict(self.draws)}
        if self.pointwise is not None:
            groups["log_likelihood"] = {"counts": self.pointwise[None]}
        tree = arviz.from_dict(groups)
        tree.attrs["data"] = "simulated" if self.simulated else "real"
        return tree

    def save(self, path: str | Path, simulated: bool = False) -> None:
        """Writes a netCDF file that `load_fit` and `arviz.from_netcdf` open."""
        inputs = self.places.arrays("places.") if self.places else {}
        for name, interior in self.interiors.items():
            inputs |= interior.arrays(f"interiors.{name}.")
        observed: dict[str, Array] = {}
        for index, data in enumerate(self.observations):
            observed |= data.arrays(f"data{index}.")
        groups = {"posterior": dict(self.draws), "observed_data": observed, "constant_data": inputs}
        if self.pointwise is not None:
            groups["log_likelihood"] = {"counts": self.pointwise[None]}
        if run := self.nested:
            groups["nested_samples"] = dict(zip(self.parameters.names, run.points.T, strict=True))
            groups["nested_samples"] |= {k: v for k, v in run._asdict().items() if k != "points"}
        attributes = {
            "name": self.name,
            "model": self.spec.plain(),
            "priors": {member.name: member.prior.plain() for member in self.parameters},
            "units": {name: self.unit(name) for name in self.draws},
            "sampler": self.sampler.plain(),
            "seed": self.seed,
            "diagnostics": dict(self.diagnostics),
            "data_id": self.data_id,
            **asdict(self.provenance),
        }
        with atomic(Path(path).expanduser()) as scratch:
            storage.write(storage.Stored(attributes, groups, simulated or self.simulated), scratch)

    @classmethod
    def from_stored(cls, stored: storage.Stored) -> Self:
        spec, sampler, places = cls.kinds
        values, groups = stored.attributes, stored.groups
        weights = [name for name in values["priors"] if name.startswith("w_")]
        parameters = Parameters(
            [
                Parameter(k, values["units"][k], Share(len(weights) + 1) if k in weights else prior)
                for k, prior in zip(
                    values["priors"], map(as_prior, values["priors"].values()), strict=True
                )
            ]
        )
        nested = None
        if run := groups.get("nested_samples"):
            points = np.column_stack([run[name] for name in parameters.names])
            nested = NestedRun(points, run["ln_likelihood"], run["ln_prior_mass"])
        inputs, observed = groups.get("constant_data", {}), groups.get("observed_data", {})
        grids = part(inputs, "interiors")

        def names(arrays: Mapping[str, Array]) -> list[str]:
            return list(dict.fromkeys(key.partition(".")[0] for key in arrays))

        def observation(arrays: Mapping[str, Array]) -> Any:
            return (Sample if "mass_me" in arrays else Survey).from_arrays(arrays)

        return cls(
            parameters=parameters,
            draws=groups["posterior"],
            diagnostics=values["diagnostics"],
            nested=nested,
            name=values["name"],
            spec=spec.of(values["model"]),
            sampler=sampler.of(values["sampler"]),
            seed=values["seed"],
            observations=tuple(observation(part(observed, k)) for k in names(observed)),
            interiors={name: Interior.from_arrays(part(grids, name)) for name in names(grids)},
            places=places.from_arrays(part(inputs, "places")) if inputs else None,
            pointwise=groups["log_likelihood"]["counts"][0] if "log_likelihood" in groups else None,
            provenance=Provenance(values["inputs"], values["code"], values["versions"]),
            simulated=stored.simulated,
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        """A file of today's format. `load_fit` opens every format."""
        return cls.from_stored(storage.read(path))
