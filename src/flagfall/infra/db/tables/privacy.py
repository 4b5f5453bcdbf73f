"""The names that each viewer has had replaced."""

from sqlalchemy import BigInteger, Column, ForeignKey, Table, Text

from flagfall.infra.db.tables.core import metadata

# Each row is also a report to the organiser, which is open until `closed_at`.
replaced_names = Table(
    "replaced_names",
    metadata,
    Column("viewer_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True, index=True),
    Column("name", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("closed_at", BigInteger),
)
