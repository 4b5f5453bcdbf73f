"""Invitations and correspondence games."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, Text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "invitations",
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
    op.create_table(
        "turns",
        Column("game_id", Text, ForeignKey("games.id"), primary_key=True),
        Column("mover", Text, ForeignKey("players.id"), nullable=False, index=True),
        Column("waiter", Text, ForeignKey("players.id"), nullable=False, index=True),
        Column("deadline", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "holidays",
        Column("player_id", Text, ForeignKey("players.id"), nullable=False, index=True),
        Column("starts_at", BigInteger, nullable=False),
        Column("ends_at", BigInteger, nullable=False),
    )
    op.create_table("greeting_mutes", Column("player_id", Text, ForeignKey("players.id"), primary_key=True))
