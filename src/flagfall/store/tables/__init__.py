"""Today's schema, one module an area. Any change here needs a migration; a test compares the two."""

from flagfall.store.tables import friends, groups, looking_back, nodes, privacy, running, trainer
from flagfall.store.tables.core import (
    arenas,
    credentials,
    entrants,
    games,
    metadata,
    moves,
    players,
    playing,
    ratings,
    settings,
)

__all__ = [
    "arenas",
    "credentials",
    "entrants",
    "friends",
    "games",
    "groups",
    "looking_back",
    "metadata",
    "moves",
    "nodes",
    "players",
    "playing",
    "privacy",
    "ratings",
    "running",
    "settings",
    "trainer",
]
