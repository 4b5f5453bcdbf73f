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
        """Returns the games to show a viewer. Those in `keep` stay on show while they are live and visible."""
        return await self._store.read(archive_queries.live, id_of(viewer), keep, MOST_BOARDS)
