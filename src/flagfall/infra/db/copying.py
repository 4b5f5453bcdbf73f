"""Copying a club's tables between SQLite and PostgreSQL, and checking that they arrived."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import JSON, Connection, MetaData, Table, func, insert, select
from sqlalchemy.exc import DBAPIError

from flagfall.i18n import verbatim
from flagfall.infra.db.tables.nodes import leases, nodes
from flagfall.infra.db.transactions import cause_of, is_sqlite
from flagfall.rules.refusal import Refused

NEVER_COPIED = {"alembic_version", nodes.name, leases.name}
ROWS_AT_ONCE = 5_000

Rows = Sequence[tuple[Any, ...]]


class Tally(NamedTuple):
    rows: int = 0
    digest: int = 0
    """It does not depend on the order of rows, or on whether true is spelt 1. It holds only within one process."""

    def plus(self, rows: Rows) -> "Tally":
        return Tally(self.rows + len(rows), self.digest + sum(map(hash, rows)))


def copy_club(source: Connection, target: Connection, schema: MetaData) -> None:
    """Fills empty tables, inside the callers' transactions. Every row is read back and compared."""
    for table in schema.sorted_tables:
        if table.name not in NEVER_COPIED:
            try:
                _copy(source, target, table)
            except (DBAPIError, source.dialect.loaded_dbapi.Error, target.dialect.loaded_dbapi.Error) as error:
                raise Refused(verbatim(f"Cannot copy the table {table.name}: {cause_of(error)}.")) from None


def _copy(source: Connection, target: Connection, table: Table) -> None:
    sent = arrived = Tally()
    for rows in _read(source, table):
        _write(target, table, rows)
        sent = sent.plus(rows)
    for rows in _read(target, table):
        arrived = arrived.plus(rows)
    if arrived != sent:
        raise Refused(
            verbatim(
                f"The table {table.name} was changed in copying: {sent.rows:,} rows became {arrived.rows:,} others."
            )
        )
    if not is_sqlite(target):
        _number_on(target, table)
        # The planner must not take a large table for empty, nor hold on to plans for a small one that will grow.
        if sent.rows > ROWS_AT_ONCE:
            target.exec_driver_sql(f'ANALYZE "{table.name}"')


def _read(connection: Connection, table: Table) -> Iterator[Rows]:
    """Reads through the driver, with JSON left as text: converting values is slow, and could alter them."""
    columns = (f'CAST("{c.name}" AS TEXT)' if isinstance(c.type, JSON) else f'"{c.name}"' for c in table.columns)
    driver: Any = connection.connection.driver_connection
    # With a name, PostgreSQL keeps the rows until they are fetched.
    cursor = driver.cursor() if is_sqlite(connection) else driver.cursor("copying")
    try:
        cursor.execute(f'SELECT {", ".join(columns)} FROM "{table.name}"')
        while rows := cursor.fetchmany(ROWS_AT_ONCE):
            yield rows
    finally:
        cursor.close()


def _write(connection: Connection, table: Table, rows: Rows) -> None:
    driver: Any = connection.connection.driver_connection
    if is_sqlite(connection):
        driver.executemany(str(insert(table).compile(connection)), rows)
        return
    columns = ", ".join(f'"{column.name}"' for column in table.columns)
    with driver.cursor() as cursor, cursor.copy(f'COPY "{table.name}" ({columns}) FROM STDIN') as copy:
        for row in rows:
            copy.write_row(row)


def _number_on(connection: Connection, table: Table) -> None:
    """Makes new rows be numbered after the copied ones."""
    if (number := table.autoincrement_column) is not None:
        sequence = connection.scalar(select(func.pg_get_serial_sequence(table.name, number.name)))
        last = connection.scalar(select(func.max(number))) or 0
        # Unlike `setval`, this is undone with the transaction.
        connection.exec_driver_sql(f"ALTER SEQUENCE {sequence} RESTART WITH {last + 1}")
