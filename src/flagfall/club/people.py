"""The club's players, and who may do what."""

from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager

from flagfall.bus.delivery import Bus
from flagfall.bus.players import Connect, Disconnect, Leave
from flagfall.club import enrolment
from flagfall.club.names import name_key
from flagfall.refusal import Forbidden, NotFound
from flagfall.store import memberships, players, replaced_names
from flagfall.store.access import Store
from flagfall.store.memberships import Schooling
from flagfall.store.players import Audience, Kind, Player
from flagfall.store.replaced_names import with_names_replaced

__all__ = [
    "MOST_LISTED",
    "Audience",
    "People",
    "Player",
    "Schooling",
    "check_organiser",
    "check_teacher",
    "id_of",
    "with_names_replaced",
]

MOST_LISTED = 200


def check_organiser(player: Player) -> None:
    if not player.is_organiser:
        raise Forbidden("Only the organiser can do that.")


def check_teacher(player: Player) -> None:
    if not player.may_teach:
        raise Forbidden("Only a teacher or an organiser can do that.")


def id_of(viewer: Player | None) -> str | None:
    return viewer.id if viewer else None


class People:
    def __init__(self, store: Store, bus: Bus, now: Callable[[], int]) -> None:
        self._store, self._bus, self._now = store, bus, now

    async def by_ids(self, ids: Collection[str]) -> dict[str, Player]:
        """With their own names. Whatever is shown to somebody takes `seen_by` instead."""
        return await self._store.read(players.by_ids, ids)

    async def seen_by(self, viewer: Player | None, ids: Collection[str]) -> dict[str, Player]:
        return await self._store.read(replaced_names.seen_by, id_of(viewer), ids)

    async def replaced_by(self, viewers: Collection[str]) -> dict[str, set[str]]:
        return await self._store.read(replaced_names.by_viewer, viewers) if viewers else {}

    async def schooling(self, player: Player | None) -> Schooling:
        return await self._store.read(memberships.schooling, player.id) if player else Schooling()

    async def search(self, by: Player, text: str) -> list[Player]:
        check_organiser(by)
        return await self._store.read(players.search, name_key(text), MOST_LISTED)

    async def sign_in_code(self, by: Player, player_id: str) -> tuple[Player, str]:
        check_organiser(by)
        player = (await self.by_ids([player_id])).get(player_id)
        if player is None or player.kind is not Kind.PERSON or player.deleted:
            raise NotFound("There is no such person in this club.")
        return player, await self._store.write(enrolment.issue_code, player.id, self._now())

    async def leave(self, player: Player) -> None:
        await self._bus.send(Leave(player.id))

    @asynccontextmanager
    async def present(self, player: Player) -> AsyncIterator[None]:
        """Counts the player as present for as long as a page or stream is open."""
        await self._bus.send(Connect(player.id))
        try:
            yield
        finally:
            await self._bus.send(Disconnect(player.id))
