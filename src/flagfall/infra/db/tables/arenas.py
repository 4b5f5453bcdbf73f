"""What only arenas store."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, Integer, Table, Text

from flagfall.infra.db.tables.core import metadata

arenas = Table(
    "arenas",
    metadata,
    Column("id", Text, ForeignKey("tournaments.id"), primary_key=True),
    Column("control", JSON, nullable=False),
    Column("length_ms", BigInteger, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("berserk", Boolean, nullable=False),
    Column("timeout_rules", Text, nullable=False),
    Column("waits", JSON, nullable=False),
    Column("origin", BigInteger, nullable=False),
    Column("resumed_at", BigInteger, nullable=False),
    Column("frozen_at", BigInteger),
    Column("closes_at", BigInteger, nullable=False),
    Column("voiding", Boolean, nullable=False),
)

# Points and streaks are not here: they are computed from the games.
arena_entrants = Table(
    "arena_entrants",
    metadata,
    Column("arena_id", Text, ForeignKey("arenas.id"), primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("number", Integer, nullable=False),
    Column("waiting_since", BigInteger, nullable=False),
    Column("present_until", BigInteger),
    Column("paused", Boolean, nullable=False),
    Column("eager", Boolean, nullable=False),
    Column("game_id", Text),
)

weekly_arenas = Table(
    "weekly_arenas",
    metadata,
    Column("arena_id", Text, ForeignKey("tournaments.id"), primary_key=True),
    Column("series", Text, nullable=False, index=True),
    Column("set_by", Text, ForeignKey("players.id"), nullable=False),
    Column("minute_of_week", Integer, nullable=False),
    Column("due_at", BigInteger, nullable=False),
    Column("latest", Boolean, nullable=False, index=True),
)
