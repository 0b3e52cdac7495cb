"""A joint fit, thinned to the reference population that answers for single planets."""

from dataclasses import replace

from smallworlds.inference.joint_fit import JointFit
from smallworlds.inference.planet.answers import Fitted
from smallworlds.inference.planet.reference import Reference
from smallworlds.interiors.spec import InteriorSpec
from smallworlds.quadrature import groups
from smallworlds.spec import require

DRAWS = 500
TEMPERATURES = 8


def reference_of(fit: JointFit) -> Reference:
    require(not fit.rejection, f"{fit.name} cannot be a reference population. {fit.rejection}.")
    sample = fit.sample
    fitted = Fitted(*((float(x.min()), float(x.max())) for x in (sample.radius_re, sample.teq_k)))
    provenance = {
        "fit": fit.name,
        "seed": fit.seed,
        "radii": len(fit.data),
        "masses": len(sample),
        "sampler": fit.sampler.plain(),
        "diagnostics": {key: float(f"{x:.6g}") for key, x in fit.diagnostics.items()},
        "versions": dict(fit.provenance.versions),
    }
    temperatures = groups(sample.teq_k, TEMPERATURES)[0]
    return Reference(
        fit.spec, fit.interiors, fit.points(DRAWS), temperatures, fitted, provenance, fit.simulated
    )


def write_reference(
    fit: JointFit, interiors: dict[str, InteriorSpec], inputs: dict[str, str]
) -> str:
    """`inputs` are the checksums of the files that the fit comes from."""
    reference = reference_of(fit)
    sources = {
        "interiors": {name: spec.plain() for name, spec in interiors.items()},
        "inputs": inputs,
    }
    return replace(reference, provenance={**reference.provenance, **sources}).as_json()
