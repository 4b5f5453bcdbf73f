"""All the job queues of one server."""

import asyncio

from flagfall.infra.jobs.job_queue import JobQueue
from flagfall.infra.jobs.kind import JobKind


class Jobs:
    def __init__(self) -> None:
        self._queues: dict[JobKind, JobQueue] = {}
        self._is_closed = False

    def queue(self, kind: JobKind) -> JobQueue:
        """Returns the one queue of this kind. Asking for it starts nothing."""
        if kind not in self._queues:
            self._queues[kind] = JobQueue(kind)
            if self._is_closed:
                self._queues[kind].stop()
        return self._queues[kind]

    async def aclose(self) -> None:
        """Ends every worker, even in mid-job: a search can take a minute, and nobody is left to want its answer."""
        self._is_closed = True
        await asyncio.gather(*(asyncio.to_thread(queue.close) for queue in self._queues.values()))
