"""A Snakemake logger: one progress line, then the run's summary or the causes of its failure.

Snakemake finds it by this package's name. The detail is in .snakemake/log and in each job's log.
It is loaded before a checkout's Snakefile names its own smallworlds, so it must not import that.
"""

import os
import re
import sys
from logging import ERROR, WARNING, LogRecord
from typing import Any

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

from snakemake_logger_plugin_smallworlds.progress import Progress, told_in

# What Snakemake says of every run, or of every failure beside its cause.
_ROUTINE = re.compile(
    r"Building DAG|Using shell|Rules claiming|Select jobs|Conda environments|Singularity cont"
    r"|Complete log|Elapsed time|Shutting down|Exiting because"
    r"|Waiting for (more|running)|Touching output file"
    r"|Assuming unrestricted|Job failed, going|Removing output files|Provided "
    r"|.*has been submitted|Submitted job|.*At least one job did not",
    re.DOTALL,
)
_OF_JOBS = LogEvent.JOB_INFO, LogEvent.JOB_FINISHED, LogEvent.JOB_ERROR
_STOPPED = "Terminating processes on user request", "Will exit after"
# A job that was killed leaves no error in its log. Only this, or the scheduler's message, tells.
_EXIT = re.compile(
    r"CalledProcessError.*((died with|returned non-zero exit status) [^\n]*)", re.DOTALL
)
# Where in our Snakefile a user's mistake was noticed is of no use to them.
_PLACE = re.compile(r'\AWorkflowError in file .*:\n|\n  File ".*Snakefile", line \d+, in .*')


class LogHandler(LogHandlerBase):
    writes_to_file = has_formatter = needs_rulegraph = False

    def __post_init__(self) -> None:
        self.jobs: dict[int, Any] = {}
        self.causes: dict[int, str] = {}
        self.last_exit, self.interrupted = "", False
        self.progress: Progress | None = None
        self.terminal = sys.stderr.isatty() and os.getenv("TERM") != "dumb"
        if self.writes_to_stream:
            os.environ["SMALLWORLDS_QUIET_JOBS"] = "1"

    @property
    def has_filter(self) -> bool:
        """Under --quiet, Snakemake's own filter would keep the failed jobs from us."""
        return bool(self.common_settings.quiet)

    @property
    def writes_to_stream(self) -> bool:
        """Where it does not, Snakemake's own output is shown, and then any failure's cause."""
        settings = self.common_settings
        return not (
            settings.verbose
            or settings.quiet
            or settings.dryrun
            or settings.printshellcmds
            or settings.debug_dag
        )

    def _say(self, text: str, level: int = 0) -> None:
        colour = {WARNING: "33", ERROR: "1;31"}.get(level)
        if colour and self.terminal and not (self.common_settings.nocolor or os.getenv("NO_COLOR")):
            text = f"\033[{colour}m{text}\033[0m"
        Progress.write(text)

    def _end_progress(self) -> None:
        if self.progress:
            self.progress.close()
        self.progress = None

    def _ended(self, job_id: int, failed: bool, reason: str | None = None) -> None:
        job = self.jobs[job_id]
        for warning in told_in(job.log, "Warning") if self.writes_to_stream else []:
            self._say(warning, WARNING)
        errors = told_in(job.log, "Error")
        if failed and (self.interrupted or "Error: KeyboardInterrupt" in errors):
            self.interrupted = True
        elif failed:
            where = (
                f"{job.rule_name} failed. Its log is {', '.join(job.log) or 'in .snakemake/log'}"
            )
            untold = reason or f"Its process {self.last_exit or 'left no message.'}"
            self.causes[job_id] = "\n".join([where, *(errors or [untold])])
            self._say(where, ERROR)
        elif self.progress:
            self.progress.finish(job.rule_name)
        if self.progress:
            self.progress.leave(job_id)

    def emit(self, record: LogRecord) -> None:
        event, values = getattr(record, "event", None), vars(record)
        if event not in _OF_JOBS and (ended := _EXIT.search(record.getMessage())):
            self.last_exit = ended[1]
            return
        if not self.writes_to_stream and event not in _OF_JOBS:
            return
        if event == LogEvent.RUN_INFO:
            self.progress = Progress(values["stats"], self.terminal)
        elif event == LogEvent.JOB_INFO:
            self.jobs[values["jobid"]] = record
            self.causes.pop(values["jobid"], None)  # a retry; under --quiet its success is not told
            if self.progress:
                self.progress.start(values["jobid"], values["rule_name"], values["output"])
        elif event == LogEvent.JOB_FINISHED:
            self._ended(values["job_id"], failed=False)
        elif event == LogEvent.JOB_ERROR:
            self._ended(values["jobid"], failed=True, reason=values["rule_msg"])
        elif event == LogEvent.PROGRESS and values["done"] == values["total"]:
            self._end_progress()
        elif record.getMessage().startswith(_STOPPED):
            self.interrupted = True
        elif event in (None, LogEvent.ERROR) and not _ROUTINE.match(text := record.getMessage()):
            ours = text.startswith("WorkflowError in file")
            self._say("Error: " + _PLACE.sub("", text) if ours else text, record.levelno)

    def close(self) -> None:
        self._end_progress()
        for cause in self.causes.values():
            self._say(cause, ERROR)
        if self.interrupted:
            self._say("Interrupted. Run the same command to go on.", ERROR)
        self.causes, self.interrupted = {}, False
        super().close()
