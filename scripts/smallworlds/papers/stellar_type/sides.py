"""How the planets on two sides of a split differ, in core fraction and in class shares.

Each side has fits of its own, which model the cuts but take planets as independent. So whole
systems are also resampled, across both sides at once, and a difference takes the larger error.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from smallworlds.data.specs import Split
from smallworlds.inference.calibration import nested_nodes
from smallworlds.inference.density_fit import DensityFit
from smallworlds.inference.intervals import interval
from smallworlds.inference.planet.answers import RADII_RE
from smallworlds.papers.stellar_type.density_fits import MIN_SYSTEMS
from smallworlds.papers.stellar_type.quoted import core_fraction, likeliest
from smallworlds.physics import Array
from smallworlds.population.mixture import reported
from smallworlds.population.specs import subscript
from smallworlds.quadrature import normalised_exp
from smallworlds.seeds import stream

NODES = 3000
DRAWS = 4000
KINDS = ("rock", "water", "gas")


class Side(NamedTuple):
    """One quantity on one side: its row, its draws, and its mean in each resampling."""

    row: dict[str, object]
    draws: Array
    resampled: Array
    systems: int


def _resampled(fit: DensityFit, counts: Array, system: pd.Series) -> dict[str, Array]:
    """Posterior means, given how often each system counts. `system` numbers them by planet."""
    nodes, planets = nested_nodes(fit, NODES), len(fit.data)
    onto = csr_array(
        (np.ones(planets), (np.arange(planets), system[fit.data.name])), (planets, counts.shape[1])
    )
    likelihood = fit.likelihood()
    terms = [likelihood.pointwise(x) @ onto @ counts.T for x in np.array_split(nodes.points, 10)]
    weights = normalised_exp(np.concatenate(terms).T + nodes.ln_prior_mass)
    return {key: weights @ x for key, x in reported(fit.parameters, fit.spec, nodes.points).items()}


def _fitted(fits: list[DensityFit], counts: Array, system: pd.Series) -> Iterator[tuple[str, Side]]:
    best, fullest = likeliest(fits), max(fits, key=lambda fit: len(fit.spec.compositions))
    means = {fit.name: _resampled(fit, counts, system) for fit in {best, fullest}}
    yield (
        "core_fraction",
        Side(core_fraction(fits), best.flat("mu_R"), means[best.name]["mu_R"], best.data.systems),
    )
    summary = fullest.summary()
    for kind in fullest.spec.compositions if len(fullest.spec.compositions) > 1 else ():
        weight = f"w_{subscript(kind)}"
        row = dict(100 * summary.loc[weight, ["value", "err_lo", "err_hi"]])
        note = summary["note"][weight]
        row["note"] = (
            f"{note}, as a fraction" if summary["limit"][weight] else note or "Before the cuts"
        )
        yield (
            f"share_{kind}",
            Side(
                row,
                100 * fullest.flat(weight),
                100 * means[fullest.name][weight],
                best.data.systems,
            ),
        )


def _listed(
    classes: pd.DataFrame, counts: Array, system: pd.Series, rng: np.random.Generator
) -> Iterator[tuple[str, Side]]:
    """Under flat priors, or the sides would differ as the reference population expects them to.

    Each resampling also draws every planet's class.
    """
    each = counts[:, system[classes["name"]]] + 1e-9  # a resampling may miss a small side
    below = classes[[f"p_{kind}_flat" for kind in KINDS]].cumsum(axis=1).to_numpy()
    drawn = (rng.random(each.shape)[..., None] > below).sum(axis=2)
    for j, kind in enumerate(KINDS if len(classes) else ()):
        resampled = 100 * (each * (drawn == j)).sum(axis=1) / each.sum(axis=1)
        note = (
            f"Of the {len(classes)} listed planets below {RADII_RE[1]:g} Earth radii, as they are"
        )
        yield (
            f"listed_{kind}",
            Side(
                {**interval(resampled), "note": note},
                resampled,
                resampled,
                classes["system"].nunique(),
            ),
        )


def _difference(first: Side, second: Side, split: Split, rng: np.random.Generator) -> dict:
    if min(first.systems, second.systems) < MIN_SYSTEMS:
        return {"note": f"No comparison, because one side has under {MIN_SYSTEMS} systems"}
    if pd.isna([first.row["value"], second.row["value"]]).any():
        return {"note": "No comparison, because one side has no value"}
    resampled = second.resampled - first.resampled
    gaps = resampled
    if first.draws is not first.resampled:
        gaps = rng.choice(second.draws, DRAWS) - rng.choice(first.draws, DRAWS)
    found, wider = interval(gaps), max(resampled.std() / max(gaps.std(), 1e-12), 1)
    found |= {end: wider * found[end] for end in ("err_lo", "err_hi")}
    sigma = found["value"] / max(found["err_lo" if found["value"] > 0 else "err_hi"], 1e-12)
    return {**found, "sigma": sigma, "note": f"{split.difference}: {sigma:z.1f} sigma"}


def compare(
    first: list[DensityFit],
    second: list[DensityFit],
    catalog: pd.DataFrame,
    classes: pd.DataFrame,
    split: Split,
    resamples: int,
    seed: int,
) -> pd.DataFrame:
    """Rows for each quantity on each side, and for its difference. All are in per cent."""
    rng, catalog = stream(seed, "sides"), catalog[catalog["reason"].isna()].set_index("name")
    system = pd.Series(pd.factorize(catalog["system"], sort=True)[0], catalog.index)
    systems = system.max() + 1
    counts = rng.multinomial(systems, np.full(systems, 1 / systems), resamples).astype(float)
    classes = classes[classes["prior_shift"].notna() & (classes["radius_re"] < RADII_RE[1])]
    value, sides = classes["name"].map(catalog[split.column]), []
    for fits, listed in (first, value < split.value), (second, value >= split.value):
        sides.append(
            dict([*_fitted(fits, counts, system), *_listed(classes[listed], counts, system, rng)])
        )
    rows = []
    for quantity in [name for name in sides[0] if name in sides[1]]:
        pair = sides[0][quantity], sides[1][quantity]
        found = [pair[0].row, pair[1].row, _difference(*pair, split, rng)]
        rows += [
            {"id": f"{quantity}.{name}", **row}
            for name, row in zip([*split.samples, split.id], found, strict=True)
        ]
    return pd.DataFrame(rows).reindex(columns=["id", "value", "err_lo", "err_hi", "sigma", "note"])


def host_types(comparison: pd.DataFrame) -> pd.DataFrame:
    """FGK minus M in core fraction, in the columns of the papers' own comparison."""
    row = comparison.set_index("id").loc[["core_fraction.difference"]]
    names = {"value": "difference_selection", "sigma": "significance_selection"}
    names |= {end: f"difference_{end}" for end in ("err_lo", "err_hi")}
    return row.rename(columns=names).assign(sample="m", note=row["note"].where(row["value"].isna()))
