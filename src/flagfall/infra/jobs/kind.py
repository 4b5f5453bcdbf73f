"""A kind of job, with its limits, and the ways in which a job can fail to give an answer."""

from dataclasses import dataclass

from flagfall.rules.refusal import Unavailable

NICENESS = 5
"""Most workers run just behind the server, which must never wait for a processor because of them."""


@dataclass(frozen=True, slots=True, kw_only=True)
class JobKind:
    """Each kind has its own queue and workers, so that no job waits for one of another kind."""

    name: str
    workers: int = 1
    most_waiting: int | None = None
    """How many jobs may be waiting or running. Set it wherever a request can add one."""
    most_waiting_each: int | None = None
    """How many of those may come from one address."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ProcessJobs(JobKind):
    """Jobs that run in worker processes. Their functions must be importable, and safe to run a second time."""

    seconds: float
    """How long a job may run. Its wait in the queue does not count."""
    megabytes: int
    """How much resident memory a worker may hold. Python and the imports take about 50 MB of it."""
    niceness: int = NICENESS
    idle_seconds: float | None = 60
    """Workers stop when the queue has been empty for this long. With None they stay, for work that cannot wait."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ThreadJobs(JobKind):
    """Jobs in threads, which nothing can stop. Each must bound its own cost, and be rare or release the GIL."""


class JobFailed(Unavailable):
    """The job gave no answer, and will not be run again."""


class OverLimit(JobFailed):
    """The job was stopped at its limit of time or memory."""


class WorkerDied(JobFailed):
    """The job's process ended under it."""
