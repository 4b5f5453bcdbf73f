"""Members who have no rated game yet get the deviation that a newcomer now starts with."""

from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.execute("UPDATE ratings SET deviation = 200 WHERE games = 0 AND deviation > 200")
