"""What organisers set up."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "weekly_arenas",
        sa.Column("arena_id", sa.Text, nullable=False),
        sa.Column("series", sa.Text, nullable=False),
        sa.Column("set_by", sa.Text, nullable=False),
        sa.Column("minute_of_week", sa.Integer, nullable=False),
        sa.Column("due_at", sa.BigInteger, nullable=False),
        sa.Column("latest", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("arena_id", name="pk_weekly_arenas"),
        sa.ForeignKeyConstraint(["arena_id"], ["arenas.id"], name="fk_weekly_arenas_arena_id"),
        sa.ForeignKeyConstraint(["set_by"], ["players.id"], name="fk_weekly_arenas_set_by"),
    )
    op.create_index("ix_weekly_arenas_series", "weekly_arenas", ["series"])
    op.create_index("ix_weekly_arenas_latest", "weekly_arenas", ["latest"])
