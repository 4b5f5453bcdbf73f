"""Transactions, alike on SQLite and PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from flagfall.i18n import verbatim
from flagfall.infra.db import postgres
from flagfall.rules.refusal import Refused


def name_of(engine: Engine) -> str:
    """Returns the database's path or address, without any password."""
    return str(engine.url.database) if is_sqlite(engine) else postgres.name_of(engine.url)


def cause_of(error: Exception) -> str:
    return str(error.orig if isinstance(error, DBAPIError) else error).partition("\n")[0].rstrip(".")


def is_sqlite(database: Engine | Connection) -> bool:
    return database.dialect.name == "sqlite"


@contextmanager
def explained(failure: str) -> Iterator[None]:
    """Turns a fault of the database or the disk into a refusal that begins with `failure`."""
    try:
        yield
    except DBAPIError as error:
        raise Refused(verbatim(f"{failure}: {cause_of(error)}.")) from None
    except OSError as error:
        raise Refused(verbatim(f"{failure}: {error.strerror or error}.")) from None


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
def writing_at_length(engine: Engine) -> Iterator[Connection]:
    """A write transaction with no time limit, for a caller that has work to do between statements."""
    with engine.connect() as connection, writing(connection):
        if not is_sqlite(connection):
            connection.exec_driver_sql(postgres.NO_HURRY)
        yield connection


@contextmanager
def reading(engine: Engine) -> Iterator[Connection]:
    """A connection whose queries all see the same moment."""
    with engine.connect() as connection:
        if is_sqlite(connection):
            connection.exec_driver_sql("BEGIN")
        else:
            connection.execution_options(isolation_level="REPEATABLE READ")
        yield connection
