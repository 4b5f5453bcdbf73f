"""The one thread that writes: everything that is waiting goes into one transaction."""

import asyncio
import logging
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from flagfall import metrics
from flagfall.refusal import Unavailable
from flagfall.store.database import cause_of, writing
from flagfall.store.move_rows import MoveRow, insert_moves

log = logging.getLogger(__name__)

REST_SECONDS = 0.02
"""A commit costs as much as several moves, so after each the writer rests while more moves gather.

Any other work ends the rest, because an arena's room waits for each of its writes in turn.
"""

Work = MoveRow | Callable[[Connection], Any]
Job = tuple[Work, asyncio.Future[Any]]


class Writer:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._connection: Connection | None = None
        self.fence: Callable[[Connection], None] = lambda _: None
        """Runs first in each transaction, and raises `Unavailable` if this process may not write."""
        self.on_doubt: Callable[[], None] = lambda: None
        """Called on the loop when the answer to a commit was lost, before the work is reported as failed."""
        self.on_failure: Callable[[str], None] = lambda cause: None
        """Called on the loop when a whole transaction has failed, before its work is reported as failed."""
        self._last_fault: str | None = None
        self._loop = asyncio.get_running_loop()
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._urgent = threading.Event()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def submit(self, work: Work) -> asyncio.Future[Any]:
        """The future resolves once the work is durable. Work that raises is undone without harming the rest."""
        future = self._loop.create_future()
        self._jobs.put((work, future))
        if not isinstance(work, tuple):
            self._urgent.set()
        return future

    async def close(self) -> None:
        self._jobs.put(None)
        await asyncio.to_thread(self._thread.join)

    def _run(self) -> None:
        while True:
            waiting = [self._jobs.get()]
            self._urgent.clear()
            while not self._jobs.empty():
                waiting.append(self._jobs.get())
            if batch := [job for job in waiting if job is not None]:
                outcomes = self._commit([work for work, _ in batch])
                self._loop.call_soon_threadsafe(_resolve, batch, outcomes)
            if len(batch) < len(waiting):
                return self._disconnect()
            self._urgent.wait(REST_SECONDS)

    def _commit(self, batch: list[Work]) -> list[Any]:
        moves, outcomes = [work for work in batch if isinstance(work, tuple)], None
        began = time.perf_counter()
        try:
            connection = self._connection = self._connection or self._engine.connect()
            with writing(connection, only_moves=len(moves) == len(batch)):
                self.fence(connection)
                insert_moves(connection, moves)
                outcomes = [None if isinstance(work, tuple) else _attempt(connection, work) for work in batch]
        except Unavailable as refusal:
            return self._failed(batch, str(refusal))
        except Exception as error:
            if outcomes is not None:
                self._loop.call_soon_threadsafe(self.on_doubt)
            self._disconnect()
            if (fault := cause_of(error)) != self._last_fault:
                log.error("Could not write to the database: %s", fault)
            self._last_fault = fault
            return self._failed(batch, f"The server could not save that in its database: {fault}.")
        self._last_fault = None
        metrics.COMMIT_SECONDS.observe(time.perf_counter() - began)
        metrics.MOVES.inc(len(moves))
        return outcomes

    def _failed(self, batch: list[Work], message: str) -> list[Any]:
        metrics.FAILED_COMMITS.inc()
        self._loop.call_soon_threadsafe(self.on_failure, message)
        return [Unavailable(message) for _ in batch]

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with suppress(DBAPIError):
                connection.close()


def _attempt(connection: Connection, work: Callable[[Connection], Any]) -> Any:
    connection.exec_driver_sql("SAVEPOINT job")
    try:
        return work(connection)
    except Exception as error:
        if isinstance(error, DBAPIError) and (
            error.connection_invalidated or isinstance(error.orig, connection.dialect.loaded_dbapi.OperationalError)
        ):
            raise  # A full disk, say, which may have ended the whole transaction.
        connection.exec_driver_sql("ROLLBACK TO job")
        return error


def _resolve(batch: list[Job], outcomes: list[Any]) -> None:
    for (_, future), outcome in zip(batch, outcomes, strict=True):
        if future.cancelled():
            continue
        if isinstance(outcome, Exception):
            future.set_exception(outcome)
        else:
            future.set_result(outcome)
