"""Entry point of the rules that compute: calls the rule's task and stores what it returns."""

from typing import Any

from smallworlds.pipeline.job import Job


def main(snakemake: Any) -> None:
    with Job(snakemake) as job:
        job.store(job.call())


if __name__ == "__main__":
    main(globals()["snakemake"])
