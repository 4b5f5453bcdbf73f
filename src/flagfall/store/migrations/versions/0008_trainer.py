"""The trainer."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Integer, Text

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "puzzles",
        Column("id", Text, primary_key=True),
        Column("position", Text, nullable=False, index=True),
        Column("fen", Text, nullable=False),
        Column("moves", Text, nullable=False),
        Column("asked", Integer, nullable=False),
        Column("rating", Integer, nullable=False, index=True),
        Column("origin", Text, nullable=False),
        Column("credit", Text, nullable=False),
        Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), index=True),
    )
    op.create_index("ix_puzzles_origin", "puzzles", ["origin", "rating"])
    op.create_table(
        "trainer_ratings",
        Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
        Column("value", Double, nullable=False),
        Column("deviation", Double, nullable=False),
        Column("volatility", Double, nullable=False),
        Column("games", Integer, nullable=False),
        Column("rated_at", BigInteger),
        Column("puzzle_id", Text),
    )
    op.create_table(
        "trainer_attempts",
        Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
        Column("position", Text, primary_key=True),
        Column("solved", Boolean, nullable=False),
        Column("tried_at", BigInteger, nullable=False),
    )
    op.create_table(
        "unsearched_games",
        Column(
            "number", Integer, ForeignKey("games.number", ondelete="CASCADE"), primary_key=True, autoincrement=False
        ),
    )
