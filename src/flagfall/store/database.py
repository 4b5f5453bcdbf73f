"""Opening the club's database."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError

from flagfall.refusal import Refused
from flagfall.store.schema import migrate

FILE_NAME = "flagfall.sqlite3"
LOCK_WAIT_SECONDS = 10


def open_database(folder: Path) -> Engine:
    """Opens the database in `folder`, creating or upgrading it as needed."""
    path = folder / FILE_NAME
    make_folder(folder)
    if not os.access(folder, os.W_OK):
        raise unwritable(folder, PermissionError(errno.EACCES, "Permission denied"))
    engine = create_engine(
        URL.create("sqlite", database=str(path)), connect_args={"timeout": LOCK_WAIT_SECONDS}, hide_parameters=True
    )
    event.listen(engine, "connect", _configure)
    try:
        with engine.connect() as connection, writing(connection):
            migrate(connection)
    except DBAPIError as error:
        engine.dispose()
        raise Refused(f"Cannot open {path}: {error.orig}.") from None
    return engine


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(folder, error) from None


def unwritable(folder: Path, error: OSError) -> Refused:
    cause = "it is a file, not a folder" if isinstance(error, FileExistsError) else error.strerror
    return Refused(f"Cannot write to {folder}: {cause}. Choose another folder with --data.")


@contextmanager
def writing(connection: Connection) -> Iterator[None]:
    """A transaction that takes the write lock first, so that another process can only delay it, never fail it."""
    with connection.begin():
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield


@contextmanager
def reading(engine: Engine) -> Iterator[Connection]:
    """A connection whose queries all see the same moment."""
    with engine.connect() as connection:
        connection.exec_driver_sql("BEGIN")
        yield connection


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    # Left alone, the driver begins transactions late and breaks savepoints.
    connection.isolation_level = None
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
