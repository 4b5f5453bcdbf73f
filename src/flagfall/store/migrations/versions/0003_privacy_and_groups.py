"""Who may see a player's games, classes and clubs, replaced names, and more kinds of game."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("players", sa.Column("audience", sa.Text(), nullable=False, server_default="everyone"))
    op.add_column("players", sa.Column("suspended_at", sa.BigInteger()))
    op.add_column("players", sa.Column("deleted_at", sa.BigInteger()))
    op.add_column("players", sa.Column("look_key", sa.Text()))
    op.create_index("ix_players_look_key", "players", ["look_key"])
    op.add_column("games", sa.Column("speed", sa.Text()))
    op.add_column("games", sa.Column("correspondence", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("games", sa.Column("offers", sa.JSON()))
    op.create_table(
        "groups",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("owner_id", sa.Text(), nullable=False, index=True),
        sa.Column("join_code", sa.Text()),
        sa.Column("challenges", sa.Boolean(), nullable=False, server_default=sa.true()),
        sa.Column("house_games", sa.Boolean(), nullable=False, server_default=sa.true()),
        sa.Column("sound", sa.Boolean(), nullable=False, server_default=sa.true()),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("closed_at", sa.BigInteger()),
        sa.ForeignKeyConstraint(["owner_id"], ["players.id"], name="fk_groups_owner_id"),
        sa.PrimaryKeyConstraint("id", name="pk_groups"),
        sa.UniqueConstraint("join_code", name="uq_groups_join_code"),
    )
    op.create_table(
        "members",
        sa.Column("group_id", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False, index=True),
        sa.Column("real_name", sa.Text()),
        sa.Column("card_code", sa.Text()),
        sa.ForeignKeyConstraint(["group_id"], ["groups.id"], name="fk_members_group_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_members_player_id"),
        sa.PrimaryKeyConstraint("group_id", "player_id", name="pk_members"),
        sa.UniqueConstraint("card_code", name="uq_members_card_code"),
    )
    op.create_table(
        "replaced_names",
        sa.Column("viewer_id", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False, index=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("closed_at", sa.BigInteger()),
        sa.ForeignKeyConstraint(["viewer_id"], ["players.id"], name="fk_replaced_names_viewer_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_replaced_names_player_id"),
        sa.PrimaryKeyConstraint("viewer_id", "player_id", name="pk_replaced_names"),
    )
    # For a foreign key, Alembic would have SQLite rebuild a table that other rows point to.
    op.execute("ALTER TABLE arenas ADD COLUMN group_id TEXT CONSTRAINT fk_arenas_group_id REFERENCES groups (id)")
    op.create_index("ix_arenas_group_id", "arenas", ["group_id"])
