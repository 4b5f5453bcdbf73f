"""Finding finished games, for a page or a download."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from sqlalchemy import Connection

from flagfall.club.games import Export, exports_for
from flagfall.club.names import name_key
from flagfall.club.people import Player, id_of
from flagfall.house.roster import ROSTER
from flagfall.refusal import NotFound
from flagfall.store import archive, players, replaced_names
from flagfall.store.access import Store
from flagfall.store.archive import Listed, Outcome, Place, Search

__all__ = ["GAMES_A_PAGE", "SPEEDS", "Archive", "Outcome", "Place", "Search", "Shelf", "shelf"]

GAMES_A_PAGE = 20
SPEEDS = ("ultrabullet", "bullet", "blitz", "rapid", "classical", "correspondence")
HOUSE_BY_NAME = {name_key(character.name): character.id for character in ROSTER}


@dataclass(frozen=True, slots=True)
class Shelf:
    """A page of games as one viewer sees them."""

    games: list[Listed]
    people: dict[str, Player]
    arenas: dict[str, str]
    """Names by id. A teacher sees a pupil's game even where they may not see its arena."""
    following: Place | None


class Archive:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def player(self, viewer: Player | None, name_or_id: str) -> Player:
        return await self._store.read(_player, id_of(viewer), name_or_id)

    async def page(self, viewer: Player | None, search: Search, before: Place | None = None) -> Shelf:
        return await self._store.read(shelf, id_of(viewer), search, before, GAMES_A_PAGE)

    async def export(self, viewer: Player | None, search: Search, most: int | None = None) -> AsyncIterator[Export]:
        """The latest first. Each batch passes the gate as it is read."""
        before = None
        while most is None or most > 0:
            size = GAMES_A_PAGE if most is None else min(most, GAMES_A_PAGE)
            records, before = await self._store.read(archive.with_moves, id_of(viewer), search, before, size)
            for export in await self._store.read(exports_for, id_of(viewer), records):
                yield export
            if before is None:
                return
            most = None if most is None else most - size


def shelf(connection: Connection, viewer: str | None, search: Search, before: Place | None, limit: int) -> Shelf:
    games, following = archive.listed(connection, viewer, search, before, limit)
    people = replaced_names.seen_by(connection, viewer, {id for game in games for id in (game.white, game.black)})
    arenas = archive.arena_names(connection, viewer, {game.arena for game in games if game.arena})
    return Shelf(games, people, arenas, following)


def _player(connection: Connection, viewer: str | None, name_or_id: str) -> Player:
    # The id comes first, so that nobody can take over the links to another's games by choosing it as a name.
    found = players.by_ids(connection, [name_or_id]).get(name_or_id)
    found = found or players.by_name_key(connection, name_key(name_or_id))
    if found is None and (house := HOUSE_BY_NAME.get(name_key(name_or_id))):
        found = players.by_ids(connection, [house])[house]
    if found is None or found.deleted:
        raise NotFound("Nobody in this club has that name.")
    return replaced_names.seen_by(connection, viewer, [found.id])[found.id]
