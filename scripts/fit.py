"""Entry point of the rules that sample: adds a checkpoint and the record of what was fitted."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from smallworlds.files import sha256
from smallworlds.inference.checkpoint import Checkpoint
from smallworlds.inference.fit import Fit, Provenance, library_versions
from smallworlds.pipeline.job import Job


def main(snakemake: Any) -> None:
    with Job(snakemake) as job:
        checksums = {Path(file).name: sha256(Path(file)) for file in snakemake.input}
        provenance = Provenance(checksums, job.step["code"], library_versions())
        # Not a declared output: Snakemake deletes those when a job fails.
        checkpoint = Checkpoint(
            job.outputs[0].with_suffix(".checkpoint"),
            json.dumps([job.step, asdict(provenance)]),
            snakemake.config["checkpoint_seconds"],
        )
        result = job.call(checkpoint=checkpoint)
        job.store(replace(result, provenance=provenance) if isinstance(result, Fit) else result)
        checkpoint.remove()


if __name__ == "__main__":
    main(globals()["snakemake"])
