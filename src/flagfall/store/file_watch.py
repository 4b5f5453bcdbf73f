"""Noticing that a running server's SQLite file was deleted, moved or replaced, which SQLite itself never does.

It would go on writing to the file that it has open, and all of that would vanish with the process.
"""

import hashlib
import logging
import os
import sqlite3
import tempfile
import threading
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, event
from sqlalchemy.pool import ConnectionPoolEntry

from flagfall.refusal import Unavailable
from flagfall.store.sqlite import files_of

log = logging.getLogger(__name__)

LOST = "The server's database file has been deleted, moved or replaced."
LOCK_WAIT_SECONDS = 2
"""Shorter than a command's, since players are waiting to hear what became of their moves."""
RESCUE_RETRY_SECONDS = 30


class FileWatch:
    """Play goes on once the same file is back, or the copy that was rescued from it. No other is ever written to."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._path = engine, Path(str(engine.url.database)).absolute()
        self._files = files_of(self._path)[:3]
        """The database, its log and the log's index."""
        self._lost = False
        self._rescued: Path | None = None
        self._digest = b""
        self._next_rescue = 0.0
        self._last_stranger: tuple[int, int, int] | None = None
        self._tending = threading.Lock()
        self._open()
        event.listen(engine, "do_connect", self._before_connecting)

    def is_lost(self) -> bool:
        return self._lost or self._identify() != self._identities

    def fence(self, connection: Connection) -> None:
        if self.is_lost():
            raise Unavailable(LOST)
        if connection.info["files"] is not self._identities:
            connection.invalidate()
            raise Unavailable(LOST)

    def tend(self) -> None:
        """Call it now and then while the file is lost. It may block for as long as a copy takes."""
        with self._tending:
            self._lost = self._identify() != self._identities
            try:
                if not self._lost:
                    self._discard_copy()
                elif self._rescued or self._rescue():
                    self._adopt_copy()
            except (OSError, sqlite3.Error) as error:
                log.error("Could not take up %s again: %s", self._path, error)

    def close(self) -> None:
        self._next_rescue = 0
        self.tend()
        event.remove(self._engine, "do_connect", self._before_connecting)
        self._spare.close()

    def _open(self) -> None:
        """The spare connection keeps hold of all three files, whatever becomes of their names."""
        self._spare = sqlite3.connect(self._path, LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False)
        self._spare.execute("SELECT count(*) FROM settings").fetchall()
        self._identities = self._identify()
        self._engine.dispose()

    def _identify(self) -> list[int | None]:
        return [_inode(file) for file in self._files]

    def _before_connecting(
        self, _dialect: object, entry: ConnectionPoolEntry, _arguments: object, options: dict[str, Any]
    ) -> None:
        # SQLite would create an empty database, or open the stranger.
        if self.is_lost():
            raise Unavailable(LOST)
        entry.info["files"], options["timeout"] = self._identities, LOCK_WAIT_SECONDS

    def _rescue(self) -> bool:
        if time.monotonic() < self._next_rescue:
            return False
        self._next_rescue = time.monotonic() + RESCUE_RETRY_SECONDS
        # This waits for any commit that had already passed the fence.
        self._spare.executescript("BEGIN IMMEDIATE; ROLLBACK")
        with suppress(sqlite3.Error):
            # A file that was moved alone is then whole, and one that took its place is not mixed with our log.
            self._spare.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        for folder in (self._path.parent, self._path.parent.parent, Path(tempfile.gettempdir())):
            with suppress(OSError, sqlite3.Error):
                self._rescued = _copy(self._spare, folder)
                self._digest = _digest(self._rescued)
                log.error(
                    "%s has been deleted, moved or replaced, so nothing more can be saved. All that it held is now "
                    "in %s. To carry on, put the old file back or move that one to its place.",
                    self._path,
                    self._rescued,
                )
                return True
        log.error("%s is lost, and there is no room for a copy. Make room before you stop the server.", self._path)
        return False

    def _adopt_copy(self) -> None:
        if self._rescued and _inode(self._files[0]) == self._identities[0]:
            # Only the log or its index has gone, so the copy displaces nothing but an older state of itself.
            self._rescued.replace(self._path)
        if not self._is_copy_in_place():
            return
        for file in self._files[1:]:
            file.unlink(missing_ok=True)
        with closing(self._spare):
            self._open()
        self._lost = False
        self._discard_copy()

    def _is_copy_in_place(self) -> bool:
        try:
            status = self._path.stat()
        except OSError:
            return False
        found = status.st_ino, status.st_size, status.st_mtime_ns
        if found == self._last_stranger:
            return False
        is_copy = _digest(self._path) == self._digest
        self._last_stranger = None if is_copy else found
        return is_copy

    def _discard_copy(self) -> None:
        """It is about to be out of date."""
        rescued, self._rescued, self._next_rescue = self._rescued, None, 0
        if rescued:
            rescued.unlink(missing_ok=True)


def _inode(file: Path) -> int | None:
    try:
        return file.stat().st_ino
    except OSError:
        return None


def _copy(source: sqlite3.Connection, folder: Path) -> Path:
    handle, name = tempfile.mkstemp(".sqlite3", time.strftime("flagfall-rescued-%Y%m%d-%H%M%S-"), folder)
    os.close(handle)
    try:
        with closing(sqlite3.connect(name)) as copy:
            source.backup(copy)
    except sqlite3.Error:
        Path(name).unlink()
        raise
    return Path(name)


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
