"""The rules for a flag fall, and the explanation of its result."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    # Everything stored so far was played, or begun, under Lichess's rule.
    for table in ("arenas", "games"):
        op.add_column(table, sa.Column("timeout_rules", sa.Text(), nullable=False, server_default="lichess"))
    op.add_column("games", sa.Column("explanation", sa.Text(), nullable=True))
