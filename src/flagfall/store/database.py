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
from flagfall.store import postgres
from flagfall.store.schema import migrate

FILE_NAME = "flagfall.sqlite3"
LOCK_WAIT_SECONDS = 10


def open_database(folder: Path, address: str | None = None) -> Engine:
    """Opens the PostgreSQL database at `address`, or else the one in `folder`, creating or upgrading it as needed."""
    engine = postgres.engine_for(address) if address else _sqlite_engine(folder)
    try:
        with engine.connect() as connection, writing(connection):
            if address:
                connection.exec_driver_sql(postgres.NO_HURRY)
            migrate(connection)
    except DBAPIError as error:
        engine.dispose()
        raise Refused(f"Cannot open {name_of(engine)}: {cause_of(error)}.") from None
    return engine


def name_of(engine: Engine) -> str:
    """Without any password."""
    return str(engine.url.database) if is_sqlite(engine) else f"the database {engine.url.database}"


def cause_of(error: Exception) -> str:
    return str(error.orig if isinstance(error, DBAPIError) else error).partition("\n")[0].rstrip(".")


def is_sqlite(database: Engine | Connection) -> bool:
    return database.dialect.name == "sqlite"


def _sqlite_engine(folder: Path) -> Engine:
    path = folder / FILE_NAME
    make_folder(folder)
    if not os.access(folder, os.W_OK):
        raise unwritable(folder, PermissionError(errno.EACCES, "Permission denied"))
    engine = create_engine(
        URL.create("sqlite", database=str(path)), connect_args={"timeout": LOCK_WAIT_SECONDS}, hide_parameters=True
    )
    event.listen(engine, "connect", _configure)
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
def writing(connection: Connection, *, only_moves: bool = False) -> Iterator[None]:
    """A transaction that takes the write lock first, so that another process can only delay it, never fail it.

    Moves depend on nothing that others write, so on PostgreSQL the nodes store theirs side by side.
    """
    with connection.begin():
        if is_sqlite(connection):
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        elif not only_moves:
            connection.exec_driver_sql(postgres.WRITE_LOCK)
        yield


@contextmanager
def reading(engine: Engine) -> Iterator[Connection]:
    """A connection whose queries all see the same moment."""
    with engine.connect() as connection:
        if is_sqlite(connection):
            connection.exec_driver_sql("BEGIN")
        else:
            connection.execution_options(isolation_level="REPEATABLE READ")
        yield connection


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    # Left alone, the driver begins transactions late and breaks savepoints.
    connection.isolation_level = None
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
