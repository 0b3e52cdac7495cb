"""Entry point of the rules that draw."""

from typing import Any

from smallworlds.papers.plots.style import save_figure, use_style
from smallworlds.pipeline.job import Job


def main(snakemake: Any) -> None:
    with Job(snakemake) as job:
        use_style(job.inputs.pop("style"))
        save_figure(job.call(), job.outputs, job.step["simulated"])


if __name__ == "__main__":
    main(globals()["snakemake"])
