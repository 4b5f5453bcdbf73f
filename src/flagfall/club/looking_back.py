"""Watch, the archive, profiles and awards."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

from flagfall.club.archive import Archive
from flagfall.club.directory import Directory
from flagfall.club.people import Player, id_of
from flagfall.club.profiles import Profiles
from flagfall.store import archive, awards
from flagfall.store.access import Store

if TYPE_CHECKING:
    from flagfall.club.services import Club

MOST_BOARDS = 12


class LookingBack:
    def __init__(self, club: "Club", store: Store) -> None:
        self._store = store
        self.archive, self.profiles = Archive(store), Profiles(store)
        self.directory = Directory(store, club.bus)

    async def live_games(self, viewer: Player | None, keep: Collection[str] = ()) -> list[str]:
        """The games for a viewer to watch. Those that they are watching, `keep`, stay for as long as they may."""
        return await self._store.read(archive.live, id_of(viewer), keep, MOST_BOARDS)

    async def run(self) -> None:
        """Nothing here needs work in the background."""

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
