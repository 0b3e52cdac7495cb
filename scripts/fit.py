"""Entry point of the rules that sample: adds a checkpoint and the record of what was fitted."""

import json
from importlib.metadata import version
from pathlib import Path
from typing import Any

from smallworlds.files import sha256
from smallworlds.inference.checkpoint import Checkpoint
from smallworlds.inference.posterior import Posterior
from smallworlds.pipeline.job import Job

LIBRARIES = ("numpy", "scipy", "numba", "emcee", "dynesty")


def main(snakemake: Any) -> None:
    with Job(snakemake) as job:
        checksums = {Path(file).name: sha256(Path(file)) for file in snakemake.input}
        provenance = {
            "inputs": checksums,
            "code": job.step["code"],
            "versions": {name: version(name) for name in LIBRARIES},
        }
        # Not a declared output: Snakemake deletes those when a job fails.
        checkpoint = Checkpoint(
            job.outputs[0].with_suffix(".checkpoint"),
            json.dumps([job.step, provenance]),
            snakemake.config["checkpoint_seconds"],
        )
        result = job.call(checkpoint=checkpoint)
        if isinstance(result, Posterior):
            result.meta |= provenance
        job.store(result)
        checkpoint.remove()


if __name__ == "__main__":
    main(globals()["snakemake"])
