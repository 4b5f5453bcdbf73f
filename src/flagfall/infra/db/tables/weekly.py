"""Arenas that repeat every week."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Table, Text

from flagfall.infra.db.tables.core import metadata

weekly_arenas = Table(
    "weekly_arenas",
    metadata,
    Column("arena_id", Text, ForeignKey("arenas.id"), primary_key=True),
    Column("series", Text, nullable=False, index=True),
    Column("set_by", Text, ForeignKey("players.id"), nullable=False),
    Column("minute_of_week", Integer, nullable=False),
    Column("due_at", BigInteger, nullable=False),
    Column("latest", Boolean, nullable=False, index=True),
)
