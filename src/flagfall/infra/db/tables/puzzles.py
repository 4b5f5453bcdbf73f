"""The trainer's positions, and who has tried them."""

from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Index, Integer, Table, Text

from flagfall.infra.db.tables.core import metadata

puzzles = Table(
    "puzzles",
    metadata,
    Column("id", Text, primary_key=True),
    Column("position", Text, nullable=False, index=True),
    Column("fen", Text, nullable=False),
    Column("moves", Text, nullable=False),
    Column("asked", Integer, nullable=False),
    Column("rating", Integer, nullable=False, index=True),
    Column("origin", Text, nullable=False),
    Column("credit", Text, nullable=False),
    Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), index=True),
    Index("ix_puzzles_origin", "origin", "rating"),
)

trainer_ratings = Table(
    "trainer_ratings",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("value", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("volatility", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("rated_at", BigInteger),
    Column("puzzle_id", Text),
)

trainer_attempts = Table(
    "trainer_attempts",
    metadata,
    Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
    Column("position", Text, primary_key=True),
    Column("solved", Boolean, nullable=False),  # at the first try
    Column("tried_at", BigInteger, nullable=False),  # the last time
)

# A game waits here from when the cursor passes it until it is over, visible and searched.
unsearched_games = Table(
    "unsearched_games",
    metadata,
    Column("number", Integer, ForeignKey("games.number", ondelete="CASCADE"), primary_key=True, autoincrement=False),
)
