"""What every kind of tournament shares moves out of the arenas' tables, and each game stores what it allows."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, Integer, Text, false

revision = "0014"
down_revision = "0013"

REFERRING = {"games": "tournament_id", "cups": "tournament_id", "outings": "tournament_id", "weekly_arenas": "arena_id"}
"""The tables that are to refer to `tournaments` where they referred to `arenas`, and by which column."""


def upgrade() -> None:
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    for table in "arenas", "entrants":
        op.execute(f"CREATE TABLE old_{table} AS SELECT * FROM {table}")
    op.drop_table("entrants")
    op.drop_index("ix_games_arena_id", "games")
    for table in "games", "cups", "outings":
        op.execute(f"ALTER TABLE {table} RENAME COLUMN arena_id TO tournament_id")
    op.create_index("ix_games_tournament_id", "games", ["tournament_id"])
    if is_sqlite:
        # SQLite cannot alter a foreign key, but makes it follow a renamed table. The commit checks the keys.
        op.rename_table("arenas", "tournaments")
        op.execute("PRAGMA defer_foreign_keys = ON")
        op.drop_table("tournaments")
    else:
        op.execute("DROP TABLE arenas CASCADE")
    _make_shared_tables()
    _make_arena_tables()
    if not is_sqlite:
        for table, column in REFERRING.items():
            op.create_foreign_key(f"fk_{table}_{column}", table, "tournaments", [column], ["id"])
    for table in "arenas", "entrants":
        op.drop_table(f"old_{table}")
    _store_what_games_allow()


def _make_shared_tables() -> None:
    op.create_table(
        "tournaments",
        Column("id", Text, primary_key=True),
        Column("kind", Text, nullable=False),
        Column("name", Text, nullable=False),
        Column("starts_at", BigInteger, nullable=False),
        Column("created_by", Text, ForeignKey("players.id"), nullable=False),
        Column("created_at", BigInteger, nullable=False),
        Column("group_id", Text, ForeignKey("groups.id"), index=True),
        Column("house", Boolean, nullable=False),
        Column("bots", Boolean, nullable=False),
        Column("drop_in", Boolean, nullable=False),
        Column("finished_at", BigInteger, index=True),
        Column("cancelled", Boolean, nullable=False),
    )
    op.execute("""
        INSERT INTO tournaments
        SELECT id, 'arena', name, starts_at, created_by, created_at, group_id, house, bots, drop_in, finished_at,
            finished_at IS NOT NULL AND closes_at < 0
        FROM old_arenas
    """)
    op.create_table(
        "entrants",
        Column("tournament_id", Text, ForeignKey("tournaments.id"), primary_key=True),
        Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
        Column("removed", Boolean, nullable=False),
        Column("place", Integer),
    )
    op.execute("""
        INSERT INTO entrants
        SELECT arena_id, player_id, removed,
            (SELECT place FROM cups WHERE tournament_id = arena_id AND cups.player_id = old_entrants.player_id)
        FROM old_entrants
    """)


def _make_arena_tables() -> None:
    op.create_table(
        "arenas",
        Column("id", Text, ForeignKey("tournaments.id"), primary_key=True),
        Column("control", JSON, nullable=False),
        Column("length_ms", BigInteger, nullable=False),
        Column("rated", Boolean, nullable=False),
        Column("berserk", Boolean, nullable=False),
        Column("timeout_rules", Text, nullable=False),
        Column("waits", JSON, nullable=False),
        Column("origin", BigInteger, nullable=False),
        Column("resumed_at", BigInteger, nullable=False),
        Column("frozen_at", BigInteger),
        Column("closes_at", BigInteger, nullable=False),
        Column("voiding", Boolean, nullable=False),
    )
    op.execute("""
        INSERT INTO arenas
        SELECT id, control, length_ms, rated, berserk, timeout_rules, waits, origin, resumed_at, frozen_at, closes_at,
            voiding
        FROM old_arenas
    """)
    op.create_table(
        "arena_entrants",
        Column("arena_id", Text, ForeignKey("arenas.id"), primary_key=True),
        Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
        Column("number", Integer, nullable=False),
        Column("waiting_since", BigInteger, nullable=False),
        Column("present_until", BigInteger),
        Column("paused", Boolean, nullable=False),
        Column("eager", Boolean, nullable=False),
        Column("game_id", Text),
    )
    op.execute("""
        INSERT INTO arena_entrants
        SELECT arena_id, player_id, number, waiting_since, present_until, paused, eager, game_id FROM old_entrants
    """)


def _store_what_games_allow() -> None:
    for what in "abort", "takeback", "claim", "rematch", "berserk":
        op.add_column("games", Column(f"allows_{what}", Boolean, nullable=False, server_default=false()))
    op.execute("""
        UPDATE games SET allows_abort = TRUE, allows_takeback = TRUE, allows_claim = TRUE, allows_rematch = TRUE
        WHERE tournament_id IS NULL
    """)
    op.execute("UPDATE games SET allows_berserk = TRUE WHERE tournament_id IN (SELECT id FROM arenas WHERE berserk)")
