"""The first released format. Clubs are stored in it, so this file never changes."""

from alembic import op
from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    PrimaryKeyConstraint,
    Text,
    UniqueConstraint,
    false,
    true,
)

revision = "0010"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "leases",
        Column("number", BigInteger),
        Column("room", Text, nullable=False),
        Column("epoch", BigInteger, index=True),
        Column("outage", BigInteger),
        PrimaryKeyConstraint("number", name="pk_leases"),
        UniqueConstraint("room", name="uq_leases_room"),
    )
    op.create_table(
        "nodes",
        Column("epoch", BigInteger),
        Column("alone", Boolean, nullable=False),
        Column("beats", BigInteger, nullable=False),
        Column("heard_at", BigInteger, nullable=False),
        PrimaryKeyConstraint("epoch", name="pk_nodes"),
    )
    op.create_table(
        "players",
        Column("id", Text),
        Column("name", Text, nullable=False),
        Column("name_key", Text, nullable=False),
        Column("kind", Text, nullable=False),
        Column("role", Text, nullable=False),
        Column("password_hash", Text),
        Column("created_at", BigInteger, nullable=False),
        Column("audience", Text, nullable=False, server_default="everyone"),
        Column("suspended_at", BigInteger),
        Column("deleted_at", BigInteger),
        Column("look_key", Text, index=True),
        PrimaryKeyConstraint("id", name="pk_players"),
        UniqueConstraint("name_key", name="uq_players_name_key"),
    )
    op.create_table(
        "settings",
        Column("name", Text),
        Column("value", JSON, nullable=False),
        PrimaryKeyConstraint("name", name="pk_settings"),
    )
    op.create_table(
        "credentials",
        Column("digest", Text),
        Column("kind", Text, nullable=False),
        Column(
            "player_id", Text, ForeignKey("players.id", name="fk_credentials_player_id"), nullable=False, index=True
        ),
        Column("created_at", BigInteger, nullable=False),
        Column("expires_at", BigInteger),
        Column("label", Text),
        Column("scopes", Text),
        PrimaryKeyConstraint("digest", name="pk_credentials"),
    )
    op.create_table("greeting_mutes", Column("player_id", Text, ForeignKey("players.id"), primary_key=True))
    op.create_table(
        "groups",
        Column("id", Text),
        Column("kind", Text, nullable=False),
        Column("name", Text, nullable=False),
        Column("owner_id", Text, ForeignKey("players.id", name="fk_groups_owner_id"), nullable=False, index=True),
        Column("join_code", Text),
        Column("challenges", Boolean, nullable=False, server_default=true()),
        Column("house_games", Boolean, nullable=False, server_default=true()),
        Column("sound", Boolean, nullable=False, server_default=true()),
        Column("created_at", BigInteger, nullable=False),
        Column("closed_at", BigInteger),
        PrimaryKeyConstraint("id", name="pk_groups"),
        UniqueConstraint("join_code", name="uq_groups_join_code"),
    )
    op.create_table(
        "holidays",
        Column("player_id", Text, ForeignKey("players.id"), nullable=False, index=True),
        Column("starts_at", BigInteger, nullable=False),
        Column("ends_at", BigInteger, nullable=False),
    )
    op.create_table(
        "invitations",
        Column("id", Text, primary_key=True),
        Column("inviter", Text, ForeignKey("players.id"), nullable=False, index=True),
        Column("invited", Text, ForeignKey("players.id"), index=True),
        Column("control", JSON, nullable=False),
        Column("colour", Boolean),
        Column("rated", Boolean, nullable=False),
        Column("inviter_is_white", Boolean, nullable=False),
        Column("created_at", BigInteger, nullable=False),
        Column("expires_at", BigInteger, nullable=False, index=True),
        Column("rematch_of", Text),
        Column("status", Text, nullable=False),
    )
    op.create_table(
        "ratings",
        Column("player_id", Text, ForeignKey("players.id", name="fk_ratings_player_id")),
        Column("list", Text),
        Column("value", Double, nullable=False),
        Column("deviation", Double, nullable=False),
        Column("volatility", Double, nullable=False),
        Column("games", Integer, nullable=False),
        Column("rated_at", BigInteger),
        PrimaryKeyConstraint("player_id", "list", name="pk_ratings"),
    )
    op.create_index("ix_rating_list", "ratings", ["list", "value", "player_id"])
    op.create_table(
        "replaced_names",
        Column("viewer_id", Text, ForeignKey("players.id", name="fk_replaced_names_viewer_id")),
        Column("player_id", Text, ForeignKey("players.id", name="fk_replaced_names_player_id"), index=True),
        Column("name", Text, nullable=False),
        Column("created_at", BigInteger, nullable=False),
        Column("closed_at", BigInteger),
        PrimaryKeyConstraint("viewer_id", "player_id", name="pk_replaced_names"),
    )
    op.create_table(
        "trainer_attempts",
        Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
        Column("position", Text, primary_key=True),
        Column("solved", Boolean, nullable=False),
        Column("tried_at", BigInteger, nullable=False),
    )
    op.create_table(
        "trainer_ratings",
        Column("player_id", Text, ForeignKey("players.id"), primary_key=True),
        Column("value", Double, nullable=False),
        Column("deviation", Double, nullable=False),
        Column("volatility", Double, nullable=False),
        Column("games", Integer, nullable=False),
        Column("rated_at", BigInteger),
        Column("puzzle_id", Text),
    )
    op.create_table(
        "arenas",
        Column("id", Text),
        Column("name", Text, nullable=False),
        Column("control", JSON, nullable=False),
        Column("length_ms", BigInteger, nullable=False),
        Column("starts_at", BigInteger, nullable=False),
        Column("created_by", Text, ForeignKey("players.id", name="fk_arenas_created_by"), nullable=False),
        Column("created_at", BigInteger, nullable=False),
        Column("rated", Boolean, nullable=False),
        Column("house", Boolean, nullable=False),
        Column("drop_in", Boolean, nullable=False),
        Column("waits", JSON, nullable=False),
        Column("origin", BigInteger, nullable=False),
        Column("resumed_at", BigInteger, nullable=False),
        Column("frozen_at", BigInteger),
        Column("closes_at", BigInteger, nullable=False),
        Column("voiding", Boolean, nullable=False),
        Column("finished_at", BigInteger, index=True),
        Column("timeout_rules", Text, nullable=False, server_default="lichess"),
        Column("group_id", Text, ForeignKey("groups.id", name="fk_arenas_group_id"), index=True),
        Column("bots", Boolean, nullable=False, server_default=false()),
        Column("berserk", Boolean, nullable=False, server_default=false()),
        PrimaryKeyConstraint("id", name="pk_arenas"),
    )
    op.create_table(
        "members",
        Column("group_id", Text, ForeignKey("groups.id", name="fk_members_group_id")),
        Column("player_id", Text, ForeignKey("players.id", name="fk_members_player_id"), index=True),
        Column("real_name", Text),
        Column("card_code", Text),
        PrimaryKeyConstraint("group_id", "player_id", name="pk_members"),
        UniqueConstraint("card_code", name="uq_members_card_code"),
    )
    op.create_table(
        "cups",
        Column("arena_id", Text, ForeignKey("arenas.id", name="fk_cups_arena_id")),
        Column("place", Integer),
        Column("player_id", Text, ForeignKey("players.id", name="fk_cups_player_id"), nullable=False),
        Column("won_at", BigInteger, nullable=False),
        PrimaryKeyConstraint("arena_id", "place", name="pk_cups"),
    )
    op.create_index("ix_cups_player", "cups", ["player_id", "won_at"])
    op.create_table(
        "entrants",
        Column("arena_id", Text, ForeignKey("arenas.id", name="fk_entrants_arena_id")),
        Column("player_id", Text, ForeignKey("players.id", name="fk_entrants_player_id")),
        Column("number", Integer, nullable=False),
        Column("waiting_since", BigInteger, nullable=False),
        Column("present_until", BigInteger),
        Column("paused", Boolean, nullable=False),
        Column("removed", Boolean, nullable=False),
        Column("eager", Boolean, nullable=False),
        Column("game_id", Text),
        PrimaryKeyConstraint("arena_id", "player_id", name="pk_entrants"),
    )
    op.create_table(
        "games",
        Column("number", Integer),
        Column("id", Text, nullable=False),
        Column("arena_id", Text, ForeignKey("arenas.id", name="fk_games_arena_id"), index=True),
        Column("white", Text, ForeignKey("players.id", name="fk_games_white"), nullable=False),
        Column("black", Text, ForeignKey("players.id", name="fk_games_black"), nullable=False),
        Column("white_rating", Integer, nullable=False),
        Column("black_rating", Integer, nullable=False),
        Column("control", JSON, nullable=False),
        Column("first_move_ms", Integer, nullable=False),
        Column("rated", Boolean, nullable=False),
        Column("created_at", BigInteger, nullable=False),
        Column("plies", Integer, nullable=False),
        Column("turn_spent_ms", BigInteger, nullable=False),
        Column("turn_running_from", BigInteger),
        Column("draw_offer", Boolean),
        Column("frozen", Boolean, nullable=False),
        Column("flagged_at", BigInteger),
        Column("reason", Text),
        Column("white_won", Boolean),
        Column("ended_at", BigInteger, index=True),
        Column("white_change", Integer),
        Column("black_change", Integer),
        Column("unrated", Text),
        Column("timeout_rules", Text, nullable=False, server_default="lichess"),
        Column("explanation", Text),
        Column("speed", Text),
        Column("correspondence", Boolean, nullable=False, server_default=false()),
        Column("offers", JSON),
        Column("white_berserk", Boolean, nullable=False, server_default=false()),
        Column("black_berserk", Boolean, nullable=False, server_default=false()),
        PrimaryKeyConstraint("number", name="pk_games"),
        UniqueConstraint("id", name="uq_games_id"),
    )
    op.create_index("ix_archive", "games", ["ended_at", "id", "white", "black", "white_won", "unrated"])
    op.create_index("ix_archive_black", "games", ["black", "ended_at", "id", "white", "speed"])
    op.create_index("ix_archive_speed", "games", ["speed", "ended_at", "id", "white", "black", "white_won", "unrated"])
    op.create_index("ix_archive_white", "games", ["white", "ended_at", "id", "black", "speed"])
    op.create_index("ix_games_black", "games", ["black", "number"])
    op.create_index("ix_games_white", "games", ["white", "number"])
    op.create_table(
        "weekly_arenas",
        Column("arena_id", Text, ForeignKey("arenas.id", name="fk_weekly_arenas_arena_id")),
        Column("series", Text, nullable=False, index=True),
        Column("set_by", Text, ForeignKey("players.id", name="fk_weekly_arenas_set_by"), nullable=False),
        Column("minute_of_week", Integer, nullable=False),
        Column("due_at", BigInteger, nullable=False),
        Column("latest", Boolean, nullable=False, index=True),
        PrimaryKeyConstraint("arena_id", name="pk_weekly_arenas"),
    )
    op.create_table(
        "badges",
        Column("player_id", Text, ForeignKey("players.id", name="fk_badges_player_id")),
        Column("badge", Text),
        Column("game_id", Text, ForeignKey("games.id", name="fk_badges_game_id"), nullable=False),
        Column("earned_at", BigInteger, nullable=False),
        PrimaryKeyConstraint("player_id", "badge", name="pk_badges"),
    )
    op.create_table(
        "moves",
        Column("game_id", Text, ForeignKey("games.id", name="fk_moves_game_id")),
        Column("ply", Integer),
        Column("uci", Text, nullable=False),
        Column("remaining_ms", BigInteger, nullable=False),
        Column("allowance_ms", Integer, nullable=False),
        Column("played_at", BigInteger, nullable=False),
        PrimaryKeyConstraint("game_id", "ply", name="pk_moves"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "playing",
        Column("player_id", Text, ForeignKey("players.id", name="fk_playing_player_id")),
        Column("game_id", Text, ForeignKey("games.id", name="fk_playing_game_id"), nullable=False),
        PrimaryKeyConstraint("player_id", name="pk_playing"),
    )
    op.create_table(
        "puzzles",
        Column("id", Text, primary_key=True),
        Column("position", Text, nullable=False, index=True),
        Column("fen", Text, nullable=False),
        Column("moves", Text, nullable=False),
        Column("asked", Integer, nullable=False),
        Column("rating", Integer, nullable=False, index=True),
        Column("origin", Text, nullable=False),
        Column("credit", Text, nullable=False),
        Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), index=True),
    )
    op.create_index("ix_puzzles_origin", "puzzles", ["origin", "rating"])
    op.create_table(
        "turns",
        Column("game_id", Text, ForeignKey("games.id"), primary_key=True),
        Column("mover", Text, ForeignKey("players.id"), nullable=False, index=True),
        Column("waiter", Text, ForeignKey("players.id"), nullable=False, index=True),
        Column("deadline", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "unsearched_games",
        Column(
            "number", Integer, ForeignKey("games.number", ondelete="CASCADE"), primary_key=True, autoincrement=False
        ),
    )
