"""Connecting to SQLite files."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event
from sqlalchemy.exc import DBAPIError

from flagfall.i18n import verbatim
from flagfall.rules.refusal import Refused

LOCK_WAIT_SECONDS = 10
HEADER_BYTES = 100


class Damaged(Refused):
    def __init__(self, name: object, sign: object) -> None:
        super().__init__(verbatim(f"Cannot open {name}: it is damaged, or is not a club's data ({sign})."))


def engine_for(path: Path) -> Engine:
    """Returns the engine that a club runs on. Connecting may change the file."""
    engine = create_engine(
        URL.create("sqlite", database=str(path)), connect_args={"timeout": LOCK_WAIT_SECONDS}, hide_parameters=True
    )
    event.listen(engine, "connect", _configure)
    return engine


def read_only(path: Path) -> Engine:
    """Returns an engine that changes no byte of the file or its log, and leaves nothing beside them."""
    # The last writer to close folds the log into the file. A mere reader cannot, but leaves a new empty log behind.
    return _bare(path, "ro" if log_of(path).exists() else "rw", "fullfsync=ON")


def scratch(path: Path) -> Engine:
    """Returns an engine for a file that is thrown away unless all goes well, and that nobody else has open."""
    return _bare(path, "rwc", "journal_mode=MEMORY", "synchronous=OFF")


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def files_of(path: Path) -> list[Path]:
    """Returns a database's path, and those of the files that SQLite may keep beside it."""
    return [path.with_name(path.name + ending) for ending in ("", "-wal", "-shm", "-journal")]


def header_of(path: Path) -> bytes:
    """Call it only before this process opens the database: closing any handle on a file drops all locks on it."""
    with path.open("rb") as file:
        return file.read(HEADER_BYTES)


def keeps_a_log(header: bytes) -> bool:
    """Whether the database is in WAL mode, as a club's own is and a backup is not."""
    return header[18:20] == b"\2\2"


def driver_of(connection: Connection) -> sqlite3.Connection:
    driver = connection.connection.driver_connection
    assert isinstance(driver, sqlite3.Connection)
    return driver


def check_integrity(connection: Connection, name: object, *, quick: bool = False) -> None:
    """Reads every page, and raises `Damaged` at a fault. The quick way does not compare indexes with their tables."""
    size = Path(str(connection.engine.url.database)).stat().st_size
    if size % connection.exec_driver_sql("PRAGMA page_size").scalar_one():
        raise Damaged(name, "it is cut short")
    check = "quick_check" if quick else "integrity_check"
    if (fault := connection.exec_driver_sql(f"PRAGMA {check}(1)").scalar_one()) != "ok":
        raise Damaged(name, fault.splitlines()[-1])


def is_damage(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


@contextmanager
def noticing_damage(name: object) -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        if is_damage(error.orig):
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
        try:
            driver_of(old).backup(driver_of(new), progress=give_up_if_locked)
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
    for pragma in (
        # On macOS, only this reaches the drive itself.
        "fullfsync=ON",
        "journal_mode=WAL",
        "synchronous=FULL",
        "foreign_keys=ON",
        "secure_delete=ON",
        # Checkpoints are left to the server's writer, or else to the last connection as it closes.
        "wal_autocheckpoint=0",
    ):
        connection.execute(f"PRAGMA {pragma}")
