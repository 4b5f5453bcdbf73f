"""Tokens with scopes, and arenas that allow bots or berserk."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("credentials", sa.Column("label", sa.Text))
    op.add_column("credentials", sa.Column("scopes", sa.Text))
    for table, column in (
        ("arenas", "bots"),
        ("arenas", "berserk"),
        ("games", "white_berserk"),
        ("games", "black_berserk"),
    ):
        op.add_column(table, sa.Column(column, sa.Boolean, nullable=False, server_default=sa.false()))
