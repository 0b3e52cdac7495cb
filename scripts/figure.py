"""Entry point of the rules that draw."""

from pathlib import Path
from typing import Any

from smallworlds.papers.plots.style import save_figure, use_style
from smallworlds.pipeline.job import Job


def main(snakemake: Any) -> None:
    with Job(snakemake) as job:
        use_style(job.inputs.pop("style"))
        note = Path(job.inputs.pop("note")).read_text("utf-8") if "note" in job.inputs else ""
        save_figure(job.call(), snakemake.params.layer, job.outputs, job.step["simulated"], note)


if __name__ == "__main__":
    main(globals()["snakemake"])
