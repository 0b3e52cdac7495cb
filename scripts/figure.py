"""Entry point of the rules that draw."""

from pathlib import Path
from typing import Any

from smallworlds.papers.plots.style import save_figure, use_style
from smallworlds.pipeline.job import Job


def main(snakemake: Any) -> None:
    with Job(snakemake) as job:
        use_style(job.inputs.pop("style"))
        label = Path(job.inputs.pop("label")).read_text("utf-8") if "label" in job.inputs else ""
        save_figure(job.call(), label, job.outputs, job.step["simulated"])


if __name__ == "__main__":
    main(globals()["snakemake"])
