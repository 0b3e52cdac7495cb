"""The joint analysis's numbers to quote, under their scorecard ids."""

import numpy as np
import pandas as pd
from scipy.special import ndtri

from smallworlds.inference.intervals import interval
from smallworlds.inference.joint_fit import JointFit
from smallworlds.inference.limits import LARGEST_RE, limits
from smallworlds.inference.verdict import IS_THE_PRIOR
from smallworlds.physics import Array
from smallworlds.population.joint import laws_of
from smallworlds.population.joint_spec import M_HOST_PARAMETERS

Row = dict[str, object]


def _core_difference(fit: JointFit) -> Array:
    """In the laws' means. Their centres may lie on the laws' limits, where a shift does nothing."""
    law, theta = laws_of(fit.population.components[0])[1], fit.population.theta(fit.points())
    fgk, m = (law.nodes @ law.node_weights(theta, cool, np.ones(1))[0] for cool in (False, True))
    return m - fgk


def _host_difference(fit: JointFit, parameter: str) -> Row:
    """Each is a parameter of its own, so it is tested with the other two left free."""
    note, draws = fit.summary()["note"][parameter], fit.flat(parameter)
    if note == IS_THE_PRIOR or (note and parameter != "m_core"):
        return {"note": note}
    sigma = -ndtri(max(min(np.mean(draws < 0), np.mean(draws > 0)), 1 / len(draws)))
    verdict = "differ" if sigma >= 3 else "may differ" if sigma >= 2 else "are not seen to differ"
    found = interval(_core_difference(fit) if parameter == "m_core" else draws)
    return {**found, "note": f"M hosts {verdict}: {sigma:.1f} sigma"}


def headlines(fits: dict[str, JointFit], scores: pd.DataFrame) -> pd.DataFrame:
    """`scores` compares each of the fits with the full one."""
    full, rows = fits["full"], dict[str, Row]()
    hydrogen, steam, note = limits(full, fits["steam_only"], scores)
    note += ". Other interior grids can weaken it" * (hydrogen > 0)
    rows["hydrogen_share_min"] = {"value": hydrogen, "note": note}
    rows["steam_share_max"] = {"value": steam, "note": note}
    for name, row in scores.set_index("model").drop("full").iterrows():
        error = dict.fromkeys(["err_lo", "err_hi"], row["loo_difference_err"])
        verdict = fits[str(name)].rejection or "It passes its checks"
        rows[f"{name}.elpd"] = {"value": row["loo_difference"], **error, "note": verdict}
    planets = full.rates.within(LARGEST_RE).sum(axis=2)
    rows["planets_per_star"] = {**interval(planets.sum(axis=1))}
    rows["rocky_share"] = {**interval(100 * planets[:, 0] / planets.sum(axis=1))}
    for name in M_HOST_PARAMETERS:
        if name in full.parameters.names:
            rows[name] = _host_difference(full, name)
    if full.rejection:
        rows = {name: {"value": np.nan, "note": full.rejection} for name in rows}
    rows |= {"radii": {"value": len(full.data)}, "masses": {"value": len(full.sample)}}
    table = pd.DataFrame([{"id": name, **row} for name, row in rows.items()])
    return table.reindex(columns=["id", "value", "err_lo", "err_hi", "note"])
