"""Connecting to SQLite files."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event
from sqlalchemy.exc import DBAPIError

from flagfall.refusal import Refused

LOCK_WAIT_SECONDS = 10


class Damaged(Refused):
    def __init__(self, name: object, sign: object) -> None:
        super().__init__(f"Cannot open {name}: it is damaged, or is not a club's data ({sign}).")


def engine_for(path: Path) -> Engine:
    """For a club to run on. Connecting creates the file, or may change it."""
    engine = create_engine(
        URL.create("sqlite", database=str(path)), connect_args={"timeout": LOCK_WAIT_SECONDS}, hide_parameters=True
    )
    event.listen(engine, "connect", _configure)
    return engine


def onlooker(path: Path) -> Engine:
    """Reading through it changes no byte of the file or its log, and leaves nothing beside them."""
    # The last writer to close folds the log into the file. A mere reader cannot, but leaves a new empty log behind.
    return _bare(path, "ro" if log_of(path).exists() else "rw")


def scratch(path: Path) -> Engine:
    """For a file that is thrown away unless all goes well, and that nobody else has open."""
    return _bare(path, "rwc", "journal_mode=MEMORY", "synchronous=OFF")


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def files_of(path: Path) -> list[Path]:
    """A database, and those that SQLite may keep beside it."""
    return [path.with_name(path.name + ending) for ending in ("", "-wal", "-shm", "-journal")]


def check_integrity(connection: Connection, name: object) -> None:
    if (fault := connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar_one()) != "ok":
        raise Damaged(name, fault.splitlines()[-1])


@contextmanager
def noticing_damage(name: object) -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        if getattr(error.orig, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise Damaged(name, error.orig) from None
        raise
    except UnicodeDecodeError:
        raise Damaged(name, "its list of tables is garbled") from None


def copy_pages(source: Engine, target: Engine) -> None:
    """Replaces all that is in `target`, in one transaction."""

    def give_up_if_locked(status: int, *_: int) -> None:
        if status == sqlite3.SQLITE_BUSY:
            raise sqlite3.OperationalError("database is locked")

    with source.connect() as old, target.connect() as new:
        one, other = old.connection.driver_connection, new.connection.driver_connection
        assert one and other
        try:
            one.backup(other, progress=give_up_if_locked)
        except sqlite3.Error as error:
            raise DBAPIError(None, None, error) from None


def _bare(path: Path, mode: str, *pragmas: str) -> Engine:
    """Each connection is closed as soon as it has been used, so there is nothing to dispose of."""

    def connect() -> sqlite3.Connection:
        uri = f"file:{quote(os.fsencode(path.absolute()), safe='')}?mode={mode}"
        connection = sqlite3.connect(uri, LOCK_WAIT_SECONDS, isolation_level=None, uri=True)
        try:
            for pragma in pragmas:
                connection.execute(f"PRAGMA {pragma}")
        except BaseException:
            connection.close()
            raise
        return connection

    return create_engine(
        URL.create("sqlite", database=str(path)), creator=connect, poolclass=NullPool, hide_parameters=True
    )


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    # Left alone, the driver begins transactions late and breaks savepoints.
    connection.isolation_level = None
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
