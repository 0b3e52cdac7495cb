"""Verdicts that can fail."""

import numpy as np
import pandas as pd
import pytest

import smallworlds as sw
from conftest import REPO
from smallworlds.inference.intervals import interval
from smallworlds.papers.scorecard.verdicts import score
from smallworlds.papers.stellar_type.narrow_volatiles import spread


def judged(kind, printed, ours, others=None, name="p.a"):
    """`printed` and `ours` are a value, and its errors below and above."""
    columns = "published", "published_err_lo", "published_err_hi"
    published = {"id": "p.a", "kind": kind, "source": "Table", "likely_cause": "grids"}
    published |= dict(zip(columns, printed, strict=True))
    measured = {"id": name, "remark": None, "under_other_choices": others}
    measured |= dict(zip(("value", "err_lo", "err_hi"), ours, strict=True))
    return score(pd.DataFrame([measured]), pd.DataFrame([published]), "p").iloc[0]


@pytest.mark.parametrize(
    "kind, printed, ours, verdict, sigma",
    [
        ("fit", (1, 0.2, 0.4), (1.6, 0.3, 0.3), "agrees", 1.5),
        ("fit", (1, 0.2, 0.4), (0.4, 0.3, 0.3), "differs", -3),
        ("fit", (1, 0.2, 0.2), (1, 0.5, 0.5), "differs", 0),
        ("fit", (1, 0.2, 0.2), (1, 0.05, 0.05), "differs", 0),
        ("fit", (1, 0.2, 0.2), (np.nan,) * 3, "not tested", np.nan),
        ("value", (1, 0.3, 0.3), (1.5, 0.4, 0.4), "agrees", 1),
        ("at_most", (5, np.nan, np.nan), (2, 1, 1), "agrees", -3),
        ("at_most", (5, np.nan, np.nan), (4, 1, 1), "inconclusive", -1),
        ("at_least", (5, np.nan, np.nan), (2, 1, 1), "differs", -3),
        ("evidence", (0, np.nan, np.nan), (1, 0.1, 0.1), "inconclusive", np.nan),
        ("evidence", (0, np.nan, np.nan), (9, 0.1, 0.1), "agrees", np.nan),
        ("evidence", (0, np.nan, np.nan), (-9, 0.1, 0.1), "differs", np.nan),
    ],
)
def test_verdicts(kind, printed, ours, verdict, sigma):
    row = judged(kind, printed, ours)
    assert row["verdict"] == verdict and row["sigma"] == pytest.approx(sigma, nan_ok=True)
    assert row["note"].endswith("Likely cause: grids") == (verdict == "differs")


def test_a_verdict_that_follows_our_choice_is_inconclusive():
    case = "value", (20, 1, 1), (20, 1, 1)
    assert judged(*case, others=[19, 21])["verdict"] == "agrees"
    assert judged(*case, others=[19, 30])["verdict"] == "inconclusive"


def test_the_prior_alone_fails_table_1(simulated):
    published = pd.read_csv(REPO / "resources/published.csv")
    rows, levels = [], np.linspace(0.001, 0.999, 999)
    for model in "I", "II", "III", "IV", "V":
        for parameter in sw.likelihood("cks", model, **simulated.settings).population.parameters:
            numbers = interval(parameter.prior.quantile(levels))
            rows.append({"id": f"waterfall.{model}.{parameter.name}", "remark": None, **numbers})
    card = score(pd.DataFrame(rows), published, "waterfall").dropna(subset=["value", "published"])
    # The cells that it passes are those that the paper itself hardly measures.
    failed = (card["verdict"] == "differs").groupby(card["id"].str.split(".").str[1]).mean()
    assert len(card) > 50 and failed.min() > 0.5, failed


def test_one_volatile_fraction_is_found_if_it_made_the_planets_and_not_otherwise(simulated):
    water = sw.likelihood("luque", "h2", **simulated.settings).population.interiors["water"]
    planets = pd.DataFrame({"name": list("abcde"), "mass_me": [2.0, 3, 4, 6, 8], "teq_k": 600.0})
    planets = planets.assign(teff_k=3300, rho_ratio_err=0.002)

    def best(fractions):
        ratios = water.for_host(True).ratio(
            planets["mass_me"].to_numpy(), np.array(fractions), planets["teq_k"].to_numpy()
        )
        return spread(planets.assign(rho_ratio=ratios), {"water": water}).iloc[0]

    one = best([0.4] * 5)
    assert one[["fraction", "width_over_observed"]].tolist() == pytest.approx([0.4, 1], rel=0.02)
    assert one["p_value"] > 0.9 and best([0.3, 0.6, 0.3, 0.6, 0.3])["p_value"] < 1e-6
