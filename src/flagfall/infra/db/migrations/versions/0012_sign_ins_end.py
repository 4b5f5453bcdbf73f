"""Sessions get an end, and the ways into an account that today's rules would have shut are shut."""

from alembic import op

revision = "0012"
down_revision = "0011"

PUPILS = "SELECT id FROM players WHERE pupil"
THREE_HOURS, A_YEAR = 3 * 3_600_000, 365 * 24 * 3_600_000
BEFORE_THE_FIRST_CLASS = """
    credentials.created_at
    < (SELECT MIN(groups.created_at) FROM groups WHERE groups.kind = 'class' AND owner_id = credentials.player_id)
"""


def upgrade() -> None:
    # No use was recorded, so the sign-in counts as the last. A browser kept its cookie for just that year anyway.
    op.execute(f"""
        UPDATE credentials
        SET expires_at = created_at + CASE WHEN player_id IN ({PUPILS}) THEN {THREE_HOURS} ELSE {A_YEAR} END
        WHERE kind = 'session'
    """)
    op.execute("UPDATE players SET password_hash = NULL WHERE pupil AND password_hash <> ''")
    op.execute(f"DELETE FROM credentials WHERE (kind = 'code' OR label IS NOT NULL) AND {BEFORE_THE_FIRST_CLASS}")
    # One of a teacher's earlier sessions made the class, and nothing says which, so of several none is trusted.
    # A teacher with no password keeps hers: they show no real name, and setting a password ends them.
    op.execute(f"""
        DELETE FROM credentials WHERE kind = 'session' AND {BEFORE_THE_FIRST_CLASS} AND player_id IN (
            SELECT player_id FROM credentials JOIN players ON players.id = player_id
            WHERE credentials.kind = 'session' AND password_hash <> ''
            GROUP BY player_id HAVING COUNT(*) > 1
        )
    """)
