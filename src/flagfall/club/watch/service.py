"""Watch, the archive, profiles and awards."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

from flagfall.club.accounts.service import Player, id_of
from flagfall.club.archive import queries as archive_queries
from flagfall.club.archive.service import Archive
from flagfall.club.awards import queries as award_queries
from flagfall.club.profiles.directory import Directory
from flagfall.club.profiles.service import Profiles
from flagfall.infra.db.store import Store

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
        return await self._store.read(archive_queries.live, id_of(viewer), keep, MOST_BOARDS)

    async def run(self) -> None:
        """Nothing here needs work in the background."""

    def export_of(self, connection: Connection, player: Player) -> dict[str, Any]:
        badges, cups = (
            award_queries.badges_of(connection, [player.id]),
            award_queries.cups_of(connection, player.id, player.id, None),
        )
        return {
            "badges": [
                {"badge": key[1], "game": held.game, "earned_at": held.earned_at} for key, held in badges.items()
            ],
            "cups": [{"arena": cup.arena, "name": cup.name, "place": cup.place, "won_at": cup.won_at} for cup in cups],
        }

    def forget(self, connection: Connection, player: Player) -> None:
        award_queries.forget(connection, player.id)
