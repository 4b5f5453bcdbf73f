"""Games between friends: invitations, correspondence, holidays and greetings, gathered."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import tzinfo
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

from flagfall.club.accounts.queries import Player
from flagfall.club.games import correspondence_queries
from flagfall.club.games import queries as game_queries
from flagfall.club.games.correspondence_queries import Turn
from flagfall.club.games.greetings import Greetings
from flagfall.club.games.holidays import Holidays
from flagfall.club.games.messages import GiveUp
from flagfall.club.invitations import queries as invitation_queries
from flagfall.club.invitations.service import Invitations
from flagfall.club.privacy import replaced_names
from flagfall.club.settings.service import stored_preferences
from flagfall.infra.db.store import Store
from flagfall.infra.rooms.presence import IsConnected
from flagfall.rules.game.invitation import Invitation, Status
from flagfall.rules.rating.glicko import Rating
from flagfall.rules.refusal import Refused

if TYPE_CHECKING:
    from flagfall.club.services import Club


@dataclass(frozen=True, slots=True)
class Agenda:
    """What is waiting for one player, and what they are waiting for."""

    my_turn: list[Turn]
    their_turn: list[Turn]
    received: list[Invitation]
    sent: list[Invitation]
    people: dict[str, Player]
    """With the names that this player is to see."""
    now: int
    zone: tzinfo


class Friends:
    def __init__(self, club: "Club", store: Store) -> None:
        self._club, self._store = club, store
        self.invitations = Invitations(club, store)
        self.holidays = Holidays(store, club.bus, club.now, club.clock_ahead)
        self.greetings = Greetings(store, club.bus, club.now)

    async def run(self) -> None:
        """There is no background work: an invitation expires by its date, and `live` keeps the deadlines."""

    async def for_home(self, player: Player) -> Agenda:
        return await self._store.read(_agenda, player.id, self._club.now(), self._club.clock_ahead())

    async def correspondence_ratings(self, people: Collection[str]) -> dict[str, Rating]:
        return await self._store.read(correspondence_queries.ratings_of, people)

    async def correspondence_games(self, player: Player) -> list[str]:
        """Those in which it is the player's turn come first, each group by its deadlines."""
        turns = await self._store.read(correspondence_queries.turns_of, player.id)
        return [turn.game for turn in sorted(turns, key=lambda turn: turn.mover != player.id)]

    async def is_here(self, player: str) -> bool:
        return await self._club.bus.send(IsConnected(player))

    async def withdraw(self, player: str) -> None:
        """Closes a player's invitations, and aborts or resigns each of their games."""
        for invitation in await self._store.read(invitation_queries.open_for, player, self._club.now()):
            status = Status.CANCELLED if invitation.inviter == player else Status.DECLINED
            # It may have been answered meanwhile. If that made a game, the game is found below.
            with suppress(Refused):
                await self.invitations.close(invitation.id, status)
        live = await self._store.read(game_queries.games_of, [player])
        turns = await self._store.read(correspondence_queries.turns_of, player)
        for game in [*live.values(), *(turn.game for turn in turns)]:
            await self._club.bus.send(GiveUp(game, player))

    def export_of(self, connection: Connection, player: Player) -> dict[str, Any]:
        return invitation_queries.personal_data(connection, player.id)

    def forget(self, connection: Connection, player: Player) -> None:
        invitation_queries.forget(connection, player.id)


def _agenda(connection: Connection, player: str, now: int, clock_ahead: int) -> Agenda:
    turns, invitations = (
        correspondence_queries.turns_of(connection, player),
        invitation_queries.open_for(connection, player, now),
    )
    turns = [replace(turn, deadline=turn.deadline - clock_ahead) for turn in turns]
    ids = {who for turn in turns for who in (turn.mover, turn.waiter)}
    ids.update(who for invitation in invitations for who in invitation.people)
    return Agenda(
        my_turn=[turn for turn in turns if turn.mover == player],
        their_turn=[turn for turn in turns if turn.mover != player],
        received=[invitation for invitation in invitations if invitation.invited == player],
        sent=[invitation for invitation in invitations if invitation.inviter == player],
        people=replaced_names.seen_by(connection, player, ids) if ids else {},
        now=now,
        zone=stored_preferences(connection).zone,
    )
