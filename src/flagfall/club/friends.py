"""Invitations and correspondence games."""

from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

from flagfall.store.access import Store
from flagfall.store.players import Player

if TYPE_CHECKING:
    from flagfall.club.services import Club


class Friends:
    def __init__(self, club: "Club", store: Store) -> None:
        self._club, self._store = club, store

    async def run(self) -> None:
        """Background work, for as long as the club is open."""

    async def for_home(self, player: Player) -> Any:
        """What `friends/home.html` shows."""

    async def withdraw(self, player: str) -> None:
        """Ends the games and invitations of somebody who is leaving the club."""

    def export_of(self, connection: Connection, player: Player) -> dict[str, Any]:
        """This area's share of a player's data, as JSON values."""
        return {}

    def forget(self, connection: Connection, player: Player) -> None:
        """This area's share of deleting an account, in the same transaction."""
