"""Noticing that a running server's SQLite file is gone or damaged, so that the server stops writing and says so.

SQLite would go on writing to a deleted file that it has open, and all of that would vanish with the process.
"""

import logging
import sqlite3
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, event
from sqlalchemy.engine import ExceptionContext

from flagfall.i18n import Message, msg
from flagfall.infra.db.folder import how_to_restore
from flagfall.infra.db.sqlite import files_of, is_damage
from flagfall.rules.refusal import Unavailable

log = logging.getLogger(__name__)

LOST = msg("The server's database file has been deleted, moved or replaced.")
DAMAGED = msg("The server's database file is damaged.")
LOCK_WAIT_SECONDS = 2
"""Shorter than a command's, since players are waiting to hear what became of their moves."""


class FileWatch:
    """Play goes on once the very same files are back. No other is ever written to, and nor is a damaged one."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._path = engine, Path(str(engine.url.database)).absolute()
        # While this connection is open, no command is the last to close the database, and so none checkpoints it.
        self._spare = sqlite3.connect(self._path, LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False)
        self._spare.executescript("PRAGMA fullfsync=ON; SELECT count(*) FROM settings")
        self._files = files_of(self._path)[:3]
        """The database, its log and the log's index."""
        self._inodes = [file.stat().st_ino for file in self._files]
        self._size = 0
        self._is_damaged = False
        self._reported: Message | None = None
        self._logging = threading.Lock()
        engine.dispose()
        event.listen(engine, "do_connect", self._before_connecting)
        event.listen(engine, "handle_error", self._on_error)

    def is_lost(self) -> bool:
        return self._fault() is not None

    def fence(self, _connection: Connection | None = None) -> None:
        """Raises `Unavailable` unless the file may be written to."""
        if fault := self._fault():
            raise Unavailable(fault)

    def log_fault(self) -> None:
        """Logs what has happened and what to do, once for each fault. It may block."""
        with self._logging:
            fault = self._fault()
            if fault == self._reported:
                return
            self._reported, advice = fault, how_to_restore(self._path.parent)
            if fault == DAMAGED:
                log.error("%s is damaged, so nothing more can be saved. Stop the server. %s", self._path, advice)
            elif fault == LOST:
                # The file then holds everything, even if its log was deleted or did not move with it.
                with suppress(sqlite3.Error):
                    self._spare.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                log.error(
                    "%s or a file beside it has been deleted, moved or replaced, so nothing more can be saved. Put it"
                    " back, and play goes on. Otherwise stop the server, and start it again if the database is there."
                    " %s",
                    self._path,
                    advice,
                )

    def close(self) -> None:
        self.log_fault()
        event.remove(self._engine, "do_connect", self._before_connecting)
        event.remove(self._engine, "handle_error", self._on_error)
        self._spare.close()

    def _fault(self) -> Message | None:
        size = self._size
        try:
            found = [file.stat() for file in self._files]
        except OSError:
            return LOST
        if [status.st_ino for status in found] != self._inodes:
            return LOST
        # A database in use only grows, so a smaller one has been cut short, or had a backup copied over it.
        if found[0].st_size < size:
            self._is_damaged = True
        self._size = found[0].st_size
        return DAMAGED if self._is_damaged else None

    def _before_connecting(self, _dialect: object, _entry: object, _arguments: object, options: dict[str, Any]) -> None:
        # SQLite would create an empty database, or open the file that has taken its place.
        self.fence()
        options["timeout"] = LOCK_WAIT_SECONDS

    def _on_error(self, context: ExceptionContext) -> None:
        if is_damage(context.original_exception):
            self._is_damaged = True
            raise Unavailable(DAMAGED)
