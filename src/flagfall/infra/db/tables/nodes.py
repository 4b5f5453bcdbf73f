"""Which nodes are running, and which rooms each owns. It is no part of the club's data, and is never copied."""

from sqlalchemy import BigInteger, Boolean, Column, Table, Text

from flagfall.infra.db.tables.core import metadata

nodes = Table(
    "nodes",
    metadata,
    Column("epoch", BigInteger, primary_key=True),
    Column("alone", Boolean, nullable=False),
    Column("beats", BigInteger, nullable=False),
    Column("heard_at", BigInteger, nullable=False),
)

leases = Table(
    "leases",
    metadata,
    Column("number", BigInteger, primary_key=True),
    Column("room", Text, nullable=False, unique=True),
    # Null while the room waits for a new owner.
    Column("epoch", BigInteger, index=True),
    Column("outage", BigInteger),
)
