"""The club's players, and who may do what."""

from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager

from sqlalchemy import Connection

from flagfall.club.accounts import enrolment
from flagfall.club.accounts import queries as account_queries
from flagfall.club.accounts.names import name_key
from flagfall.club.accounts.queries import Audience, Player
from flagfall.club.groups import memberships
from flagfall.club.groups.memberships import Schooling
from flagfall.club.privacy import replaced_names
from flagfall.club.privacy.replaced_names import OUTSIDERS_SIGHT, Sight
from flagfall.infra.bus.delivery import Bus
from flagfall.infra.db.store import Store
from flagfall.infra.rooms.presence import Connect, Disconnect, Leave
from flagfall.rules.refusal import Forbidden, NotFound

__all__ = [
    "MOST_LISTED",
    "OUTSIDERS_SIGHT",
    "Audience",
    "People",
    "Player",
    "Schooling",
    "Sight",
    "check_organiser",
    "check_teacher",
    "id_of",
    "issue_code_by",
]

MOST_LISTED = 200
NO_CODE_FOR_A_TEACHER = (
    "This account opens a class's real names and games, so its sign-in code is made only on the club's computer, "
    "with: flagfall sign-in-code NAME"
)


def check_organiser(player: Player) -> None:
    if not player.is_organiser:
        raise Forbidden("Only the organiser can do that.")


def check_teacher(player: Player) -> None:
    if not player.may_teach:
        raise Forbidden("Only a teacher or an organiser can do that.")


def id_of(viewer: Player | None) -> str | None:
    return viewer.id if viewer else None


def issue_code_by(connection: Connection, organiser: Player, player: str, now: int) -> str:
    if why := _why_no_code(connection, organiser, [player]).get(player):
        raise Forbidden(why)
    return enrolment.issue_code(connection, player, now)


def _why_no_code(connection: Connection, organiser: Player, ids: Collection[str]) -> dict[str, str]:
    """Whoever makes a code can use it, and would then see what the class keeps from organisers."""
    teachers = memberships.class_owners(connection).intersection(ids) - {organiser.id}
    return dict.fromkeys(teachers, NO_CODE_FOR_A_TEACHER)


class People:
    def __init__(self, store: Store, bus: Bus, now: Callable[[], int]) -> None:
        self._store, self._bus, self._now = store, bus, now

    async def by_ids(self, ids: Collection[str]) -> dict[str, Player]:
        """With their own names. Whatever is shown to somebody takes `seen_by` instead."""
        return await self._store.read(account_queries.by_ids, ids)

    async def seen_by(self, viewer: Player | None, ids: Collection[str]) -> dict[str, Player]:
        return await self._store.read(replaced_names.seen_by, id_of(viewer), ids)

    async def known_to(self, viewer: Player | None, id: str) -> Player:
        if player := await self._store.read(replaced_names.known_to, id_of(viewer), id):
            return player
        raise NotFound("There is no such player.")

    async def sights_in(self, arena: str, viewers: Collection[str]) -> dict[str, Sight]:
        """A viewer who is left out has `OUTSIDERS_SIGHT`."""
        return await self._store.read(replaced_names.sights_in, arena, viewers) if viewers else {}

    async def schooling(self, player: Player | None) -> Schooling:
        return await self._store.read(memberships.schooling, player.id) if player else Schooling()

    async def search(self, by: Player, text: str) -> list[Player]:
        check_organiser(by)
        return await self._store.read(account_queries.search, name_key(text), MOST_LISTED)

    async def sign_in_code(self, by: Player, player_id: str) -> tuple[Player, str]:
        check_organiser(by)
        player = (await self.by_ids([player_id])).get(player_id)
        if player is None or player.is_house or player.deleted or player.is_pupil:
            raise NotFound("There is no such person in this club.")
        return player, await self._store.write(issue_code_by, by, player.id, self._now())

    async def why_no_code(self, by: Player, ids: Collection[str]) -> dict[str, str]:
        """For each of these to whom the organiser cannot give a sign-in code."""
        return await self._store.read(_why_no_code, by, ids)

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
