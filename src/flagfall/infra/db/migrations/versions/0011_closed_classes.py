"""Pupils are marked for good, and every class is closed to strangers."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

PUPILS = "SELECT id FROM players WHERE pupil"
CLASSES = "SELECT id FROM groups WHERE kind = 'class'"
IN_ONE_CLASS = """
    SELECT 1 FROM groups WHERE kind = 'class' AND closed_at IS NULL AND challenges
    AND (owner_id = inviter OR inviter IN (SELECT player_id FROM members WHERE group_id = groups.id))
    AND (invited IS NULL OR owner_id = invited OR invited IN (SELECT player_id FROM members WHERE group_id = groups.id))
"""


def upgrade() -> None:
    for table, column in (("players", "pupil"), ("groups", "outside_play"), ("groups", "ratings")):
        op.add_column(table, sa.Column(column, sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table(
        "outings",
        sa.Column("arena_id", sa.Text, nullable=False),
        sa.Column("player_id", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("arena_id", "player_id", name="pk_outings"),
        sa.ForeignKeyConstraint(["arena_id"], ["arenas.id"], name="fk_outings_arena_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_outings_player_id"),
    )
    op.create_index("ix_outings_player_id", "outings", ["player_id"])

    # A pupil who was removed has no membership left, but has an empty password hash, or still shows games to a class.
    op.execute(f"""
        UPDATE players SET pupil = TRUE
        WHERE role = 'player' AND kind = 'person' AND (
            password_hash = '' OR audience = 'class'
            OR id IN (SELECT player_id FROM members WHERE group_id IN ({CLASSES}))
        )
    """)
    op.execute("UPDATE players SET name_key = 'PUPIL:' || name_key, look_key = 'PUPIL:' || id WHERE pupil")
    op.execute("UPDATE players SET audience = 'class' WHERE pupil AND audience = 'everyone'")
    op.execute(f"DELETE FROM members WHERE player_id IN ({PUPILS}) AND group_id NOT IN ({CLASSES})")
    op.execute(f"""
        UPDATE entrants SET paused = TRUE, eager = FALSE
        WHERE player_id IN ({PUPILS}) AND arena_id IN (
            SELECT id FROM arenas WHERE finished_at IS NULL AND (group_id IS NULL OR group_id NOT IN ({CLASSES}))
        )
    """)
    op.execute(f"""
        UPDATE invitations SET status = 'cancelled'
        WHERE status = 'open' AND (inviter IN ({PUPILS}) OR invited IN ({PUPILS})) AND NOT EXISTS ({IN_ONE_CLASS})
    """)
