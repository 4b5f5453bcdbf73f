"""The one thread that writes: what is waiting shares a transaction."""

import asyncio
import logging
import queue
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from flagfall.i18n import Message, msg
from flagfall.infra import metrics
from flagfall.infra.db.checkpoints import RETRY_SECONDS, Checkpoints
from flagfall.infra.db.move_rows import MoveRow, insert_moves
from flagfall.infra.db.transactions import cause_of, is_sqlite, writing
from flagfall.rules.refusal import Unavailable

log = logging.getLogger(__name__)

REST_SECONDS = 0.02
"""A commit costs as much as several moves, so after each the writer rests while more moves gather.

Any other work ends the rest, because an arena's room waits for each of its writes in turn.
"""
LONGEST_WORK_SECONDS = 0.05
"""A transaction then takes on no more, so that a thousand results at once do not hold up the moves behind them."""

Work = Callable[[Connection], Any]
MoveJob = tuple[MoveRow, asyncio.Future[Any]]


class Job(NamedTuple):
    work: Work
    future: asyncio.Future[Any]


class Writer:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._connection: Connection | None = None
        self._checkpoints = Checkpoints(engine) if is_sqlite(engine) else None
        self.fence: Callable[[Connection], None] = lambda _: None
        """Runs first in each transaction, and raises `Unavailable` if this process may not write."""
        self.on_doubt: Callable[[], None] = lambda: None
        """Called on the loop when the answer to a commit was lost, before the work is reported as failed."""
        self.on_failure: Callable[[Message], None] = lambda cause: None
        """Called on the loop when a whole transaction has failed, before its work is reported as failed."""
        self.commits = 0
        self._last_fault: str | None = None
        self._loop = asyncio.get_running_loop()
        self._jobs: queue.SimpleQueue[Job | MoveJob | None] = queue.SimpleQueue()
        self._urgent = threading.Event()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def submit(self, work: Work) -> asyncio.Future[Any]:
        """The future resolves once the work is durable. Work that raises is undone without harming the rest.

        Work is done in order, except that moves go into the very next transaction.
        """
        future = self._loop.create_future()
        self._jobs.put(Job(work, future))
        self._urgent.set()
        return future

    def submit_move(self, row: MoveRow) -> asyncio.Future[None]:
        future = self._loop.create_future()
        self._jobs.put((row, future))
        return future

    async def close(self) -> None:
        self._jobs.put(None)
        await asyncio.to_thread(self._thread.join)

    def _run(self) -> None:
        backlog: deque[Job] = deque()
        is_closing = False
        while backlog or not is_closing:
            arrived = [] if backlog else [self._next_job()]
            self._urgent.clear()
            while not self._jobs.empty():
                arrived.append(self._jobs.get())
            moves = []
            for job in arrived:
                if job is None:
                    is_closing = True
                elif isinstance(job, Job):
                    backlog.append(job)
                else:
                    moves.append(job)
            if moves or backlog:
                outcomes = self._commit(moves, backlog)
                done = [future for _, future in moves]
                done += [backlog.popleft().future for _ in outcomes[len(moves) :]]
                # First, so that a name is gone from the log by the time that anybody is told it is erased.
                self._checkpoint_if_due()
                self._loop.call_soon_threadsafe(_resolve, done, outcomes)
            if not (backlog or is_closing):
                self._urgent.wait(REST_SECONDS)
        if self._checkpoints:
            self._checkpoints.close()
        self._disconnect()

    def _next_job(self) -> Job | MoveJob | None:
        while True:
            try:
                return self._jobs.get(timeout=RETRY_SECONDS)
            except queue.Empty:
                self._checkpoint_if_due()

    def _checkpoint_if_due(self) -> None:
        if self._checkpoints and self._checkpoints.is_due():
            # It is tried again, and the next transaction reports any fault.
            with suppress(Unavailable, DBAPIError, sqlite3.Error):
                connection = self._connect()
                self.fence(connection)
                self._checkpoints.run(connection)

    def _connect(self) -> Connection:
        if self._connection is None:
            with ExitStack() as unless_ready:
                connection = unless_ready.enter_context(self._engine.connect())
                if self._checkpoints:
                    self._checkpoints.set_up(connection)
                unless_ready.pop_all()
            self._connection = connection
        return self._connection

    def _commit(self, moves: list[MoveJob], backlog: deque[Job]) -> list[Any]:
        """Returns the outcomes of the moves, and of as much of the backlog as was dealt with. A fault fails it all."""
        outcomes: list[Any] = [None] * len(moves)
        began, is_committing = time.perf_counter(), False
        try:
            connection = self._connect()
            with writing(connection, only_moves=not backlog):
                self.fence(connection)
                insert_moves(connection, [row for row, _ in moves])
                enough_at = time.perf_counter() + LONGEST_WORK_SECONDS
                for job in backlog:
                    outcomes.append(_attempt(connection, job.work))
                    if time.perf_counter() > enough_at:
                        break
                if self._checkpoints:
                    self._checkpoints.before_commit(connection)
                is_committing = True
        except Unavailable as refusal:
            return self._failed(len(moves) + len(backlog), refusal.message)
        except Exception as error:
            if is_committing:
                self._loop.call_soon_threadsafe(self.on_doubt)
            self._disconnect()
            if (fault := cause_of(error)) != self._last_fault:
                log.error("Could not write to the database: %s", fault)
            self._last_fault = fault
            return self._failed(
                len(moves) + len(backlog), msg("The server could not save that in its database: {fault}.", fault=fault)
            )
        self._last_fault = None
        self.commits += 1
        metrics.COMMIT_SECONDS.observe(time.perf_counter() - began)
        metrics.MOVES.inc(len(moves))
        return outcomes

    def _failed(self, jobs: int, message: Message) -> list[Any]:
        metrics.FAILED_COMMITS.inc()
        self._loop.call_soon_threadsafe(self.on_failure, message)
        return [Unavailable(message) for _ in range(jobs)]

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with suppress(DBAPIError):
                # It is set up for the writer alone, so it must not go back to the pool.
                connection.invalidate()
                connection.close()


def _attempt(connection: Connection, work: Work) -> Any:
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


def _resolve(futures: list[asyncio.Future[Any]], outcomes: list[Any]) -> None:
    for future, outcome in zip(futures, outcomes, strict=True):
        if future.cancelled():
            continue
        if isinstance(outcome, Exception):
            future.set_exception(outcome)
        else:
            future.set_result(outcome)
