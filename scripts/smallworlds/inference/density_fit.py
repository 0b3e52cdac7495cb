"""Fits one composition mixture to one planet sample."""

from typing import Any

import pandas as pd

from smallworlds.errors import UserError
from smallworlds.inference.checkpoint import Checkpoint
from smallworlds.inference.nested import Problem, sample_nested
from smallworlds.inference.posterior import Posterior
from smallworlds.interiors.interpolator import Interior
from smallworlds.likelihoods.cvm import FastCvm, LiteralCvm
from smallworlds.likelihoods.mass_radius import Hierarchical
from smallworlds.likelihoods.mixture import Mixture
from smallworlds.likelihoods.sample import Sample
from smallworlds.seeds import stream


def build_problem(mixture: Mixture, sample: Sample, seed: int = 0) -> Problem:
    if mixture.model["likelihood"] == "hierarchical":
        return Hierarchical(mixture, sample)
    if mixture.model["engine"] == "literal":
        return LiteralCvm(mixture, sample, seed)
    return FastCvm(mixture, sample)


def fit(
    planets: pd.DataFrame,
    interiors: dict[str, Interior],
    name: str,
    model: dict[str, Any],
    sampler: dict[str, Any],
    seed: int,
    checkpoint: Checkpoint | None = None,
) -> Posterior:
    mixture = Mixture(model, interiors)
    if planets["teq_k"].isna().all() and any(len(grid.teq_k) > 1 for grid in mixture.interiors):
        raise UserError(f"{name}: water and gas need temperatures, and the sample has no teq_k.")
    problem = build_problem(mixture, Sample.from_table(planets), seed)
    batched = not isinstance(problem, LiteralCvm)
    posterior = sample_nested(problem, sampler, stream(seed, name), checkpoint, batched)
    every = posterior.thinned(next(iter(posterior.draws.values())).size)
    posterior.draws |= {key: values[None] for key, values in mixture.derived(every).items()}
    posterior.meta |= {"model": model, "sampler": sampler, "seed": seed}
    return posterior
