"""Folding SQLite's log into the database, which only the server's writer does while the server runs.

SQLite up to 3.51.2 can be corrupted when one connection writes just as another begins a checkpoint of a log that is
folded in already. So no other connection checkpoints, and this one does so only straight after a write of its own.
"""

import sqlite3
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Connection, Engine

from flagfall.infra.db import erasing
from flagfall.infra.db.sqlite import driver_of, log_of
from flagfall.infra.db.transactions import name_of

PAGES_BETWEEN_CHECKPOINTS = 1000
LARGE_LOG_BYTES = 32 << 20
"""The log grows this large only when a command writes much, or a reader is slow."""
WAIT_FOR_READERS_MS = 50
RETRY_SECONDS = 1


class Checkpoints:
    """The writer's care of a SQLite file. It empties the log after an erasure, and whenever the log is large."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._path = engine, Path(name_of(engine))
        self._is_erasing = self._log_holds_erased = False
        self._next_try = 0.0
        self._background = ThreadPoolExecutor(1, "erasing")
        self._erasing_backups: Future[None] | None = None

    def set_up(self, connection: Connection) -> None:
        """Call it for each new connection of the writer's."""
        driver_of(connection).execute(f"PRAGMA wal_autocheckpoint={PAGES_BETWEEN_CHECKPOINTS}")
        erasing.notice_erasures(connection, self._note_erasure)

    def before_commit(self, connection: Connection) -> None:
        if self._is_erasing:
            try:
                erasing.rewrite_members(connection)
            finally:
                self._is_erasing = False
            self._log_holds_erased, self._next_try = True, 0

    def is_due(self) -> bool:
        if time.monotonic() < self._next_try:
            return False
        self._next_try = time.monotonic() + RETRY_SECONDS
        with suppress(OSError):
            return self._log_holds_erased or log_of(self._path).stat().st_size > LARGE_LOG_BYTES
        return False

    def run(self, connection: Connection) -> None:
        """Call it between transactions. If a reader such as a backup is in the way, it is soon due again."""
        if empty_log(connection) and self._log_holds_erased:
            self._log_holds_erased = False
            if self._erasing_backups:
                self._erasing_backups.cancel()
            self._erasing_backups = self._background.submit(
                erasing.erase_from_automatic_backups, self._engine, self._path.parent
            )

    def close(self) -> None:
        self._background.shutdown()

    def _note_erasure(self) -> None:
        self._is_erasing = True


def empty_log(connection: Connection) -> bool:
    """Tries briefly to fold in the log and cut it to nothing, and returns whether that worked."""
    driver = driver_of(connection)
    brief = {"busy_timeout": WAIT_FOR_READERS_MS, "wal_autocheckpoint": 0}
    usual = {name: driver.execute(f"PRAGMA {name}").fetchone()[0] for name in brief}
    try:
        _set(driver, brief)
        # This write changes nothing, but no other process can start the log afresh until it has been folded in.
        driver.execute("PRAGMA user_version=0")
        is_busy, *_ = driver.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.Error:
        return False
    finally:
        _set(driver, usual)
    return not is_busy


def _set(driver: sqlite3.Connection, pragmas: dict[str, int]) -> None:
    for name, value in pragmas.items():
        driver.execute(f"PRAGMA {name}={value}")
