"""Cups and badges, and the indexes of the archive. What older games earned is given once the club is open."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "badges",
        sa.Column("player_id", sa.Text(), sa.ForeignKey("players.id", name="fk_badges_player_id"), nullable=False),
        sa.Column("badge", sa.Text(), nullable=False),
        sa.Column("game_id", sa.Text(), sa.ForeignKey("games.id", name="fk_badges_game_id"), nullable=False),
        sa.Column("earned_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", "badge", name="pk_badges"),
    )
    op.create_table(
        "cups",
        sa.Column("arena_id", sa.Text(), sa.ForeignKey("arenas.id", name="fk_cups_arena_id"), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Text(), sa.ForeignKey("players.id", name="fk_cups_player_id"), nullable=False),
        sa.Column("won_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("arena_id", "place", name="pk_cups"),
    )
    op.create_index("ix_cups_player", "cups", ["player_id", "won_at"])
    op.create_index("ix_archive", "games", ["ended_at", "id", "white", "black", "white_won", "unrated"])
    op.create_index("ix_archive_speed", "games", ["speed", "ended_at", "id", "white", "black", "white_won", "unrated"])
    op.create_index("ix_archive_white", "games", ["white", "ended_at", "id", "black", "speed"])
    op.create_index("ix_archive_black", "games", ["black", "ended_at", "id", "white", "speed"])
    op.create_index("ix_rating_list", "ratings", ["list", "value", "player_id"])
