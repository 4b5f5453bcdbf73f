"""Watch, the archive, profiles and awards."""

import asyncio
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

from flagfall.club.archive import Archive
from flagfall.club.awards import for_older_arena, for_older_games
from flagfall.club.directory import Directory
from flagfall.club.people import Player, id_of
from flagfall.club.profiles import Profiles
from flagfall.store import archive, awards, settings
from flagfall.store.access import Store

if TYPE_CHECKING:
    from flagfall.club.services import Club

MOST_BOARDS = 12
HISTORY_AWARDED = "history_awarded"
OLDER_GAMES_AT_ONCE = 20
REST_SECONDS = 0.02
"""Between two batches of history, so that moves do not queue behind it."""


class LookingBack:
    def __init__(self, club: "Club", store: Store) -> None:
        self._store = store
        self.archive, self.profiles = Archive(store), Profiles(store)
        self.directory = Directory(store, club.bus)

    async def live_games(self, viewer: Player | None, keep: Collection[str] = ()) -> list[str]:
        """The games for a viewer to watch. Those that they are watching, `keep`, stay for as long as they may."""
        return await self._store.read(archive.live, id_of(viewer), keep, MOST_BOARDS)

    async def run(self) -> None:
        """Gives a club that is older than the awards what its history earned. A stop halfway does no harm."""
        if await self._store.read(settings.get, HISTORY_AWARDED):
            return
        for arena in await self._store.read(awards.all_arenas):
            await self._store.write(for_older_arena, arena)
            await asyncio.sleep(REST_SECONDS)
        while await self._store.write(for_older_games, OLDER_GAMES_AT_ONCE):  # noqa: ASYNC110 - it works, not waits
            await asyncio.sleep(REST_SECONDS)
        await self._store.write(settings.put, HISTORY_AWARDED, True)

    def export_of(self, connection: Connection, player: Player) -> dict[str, Any]:
        badges, cups = awards.badges_of(connection, [player.id]), awards.cups_of(connection, player.id, player.id, None)
        return {
            "badges": [
                {"badge": key[1], "game": held.game, "earned_at": held.earned_at} for key, held in badges.items()
            ],
            "cups": [{"arena": cup.arena, "name": cup.name, "place": cup.place, "won_at": cup.won_at} for cup in cups],
        }

    def forget(self, connection: Connection, player: Player) -> None:
        awards.forget(connection, player.id)
