"""Entry point of the rules that fetch an input."""

from typing import Any

from smallworlds.pipeline.job import Job


def main(snakemake: Any) -> None:
    # Where a file comes from is no parameter of the rule: changing it must rerun nothing.
    with Job(snakemake) as job:
        config = snakemake.config
        job.call(target=job.outputs[0], mirror=config["mirror"], **config["download"])


if __name__ == "__main__":
    main(globals()["snakemake"])
