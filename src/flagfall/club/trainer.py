"""The trainer."""

from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

from flagfall.store.access import Store
from flagfall.store.players import Player

if TYPE_CHECKING:
    from flagfall.club.services import Club


class Trainer:
    def __init__(self, club: "Club", store: Store) -> None:
        self._club, self._store = club, store

    async def run(self) -> None:
        """Background work, for as long as the club is open."""

    def export_of(self, connection: Connection, player: Player) -> dict[str, Any]:
        """This area's share of a player's data, as JSON values."""
        return {}

    def forget(self, connection: Connection, player: Player) -> None:
        """This area's share of deleting an account, in the same transaction."""
