"""Invitations and correspondence games."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, Table, Text

from flagfall.infra.db.tables.core import metadata

invitations = Table(
    "invitations",
    metadata,
    Column("id", Text, primary_key=True),
    Column("inviter", Text, ForeignKey("players.id"), nullable=False, index=True),
    Column("invited", Text, ForeignKey("players.id"), index=True),
    Column("control", JSON, nullable=False),
    Column("colour", Boolean),
    Column("rated", Boolean, nullable=False),
    Column("inviter_is_white", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("expires_at", BigInteger, nullable=False, index=True),
    Column("rematch_of", Text),
    Column("status", Text, nullable=False),
)

# One row for each correspondence game in play. Holidays and outages move `deadline`, and the game's room reads it here.
turns = Table(
    "turns",
    metadata,
    Column("game_id", Text, ForeignKey("games.id"), primary_key=True),
    Column("mover", Text, ForeignKey("players.id"), nullable=False, index=True),
    Column("waiter", Text, ForeignKey("players.id"), nullable=False, index=True),
    Column("deadline", BigInteger, nullable=False, index=True),
)

holidays = Table(
    "holidays",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), nullable=False, index=True),
    Column("starts_at", BigInteger, nullable=False),
    Column("ends_at", BigInteger, nullable=False),
)

greeting_mutes = Table(
    "greeting_mutes",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
)
