"""Which live games the Watch page shows."""

from collections.abc import Collection

from flagfall.club.accounts.service import Player, id_of
from flagfall.club.archive import queries as archive_queries
from flagfall.infra.db.store import Store

MOST_BOARDS = 12


class Watch:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def live_games(self, viewer: Player | None, keep: Collection[str] = ()) -> list[str]:
        """The games for a viewer to watch. Those that they are watching, `keep`, stay for as long as they may."""
        return await self._store.read(archive_queries.live, id_of(viewer), keep, MOST_BOARDS)
