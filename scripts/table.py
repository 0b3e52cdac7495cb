"""Entry point of the rules that write a table as CSV and LaTeX."""

from typing import Any

from smallworlds.papers.tables.latex import to_latex
from smallworlds.pipeline.job import Job


def main(snakemake: Any) -> None:
    with Job(snakemake) as job:
        table, params = job.call(), snakemake.params
        simulated = job.step["simulated"]
        latex = to_latex(table.display, params.caption, simulated, params.style, params.label)
        job.store((table.frame, latex))


if __name__ == "__main__":
    main(globals()["snakemake"])
