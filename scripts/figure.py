"""Entry point of the rules that draw."""

from pathlib import Path
from typing import Any

from smallworlds.papers.plots.style import save_figure, use_style
from smallworlds.pipeline.job import Job


def main(snakemake: Any) -> None:
    with Job(snakemake) as job:
        use_style(job.inputs.pop("style"))
        note = " ".join(Path(file).read_text("utf-8") for file in job.inputs.pop("notes", []))
        save_figure(job.call(), snakemake.params.layer, job.outputs, job.step["simulated"], note)


if __name__ == "__main__":
    main(globals()["snakemake"])
