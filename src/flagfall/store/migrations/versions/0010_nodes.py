"""Nodes, and their leases on rooms."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "nodes",
        sa.Column("epoch", sa.BigInteger, nullable=False),
        sa.Column("alone", sa.Boolean, nullable=False),
        sa.Column("beats", sa.BigInteger, nullable=False),
        sa.Column("heard_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("epoch", name="pk_nodes"),
    )
    op.create_table(
        "leases",
        sa.Column("number", sa.BigInteger, nullable=False),
        sa.Column("room", sa.Text, nullable=False),
        sa.Column("epoch", sa.BigInteger),
        sa.Column("outage", sa.BigInteger),
        sa.PrimaryKeyConstraint("number", name="pk_leases"),
        sa.UniqueConstraint("room", name="uq_leases_room"),
    )
    op.create_index("ix_leases_epoch", "leases", ["epoch"])
