"""A player's open invitations and correspondence games, as their home page lists them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import tzinfo

from sqlalchemy import Connection

from flagfall.club.accounts.queries import Player
from flagfall.club.games import correspondence_queries
from flagfall.club.games.correspondence_queries import Turn
from flagfall.club.invitations import queries as invitation_queries
from flagfall.club.privacy import replaced_names
from flagfall.club.settings.service import stored_preferences
from flagfall.infra.db.store import Store
from flagfall.rules.game.invitation import Invitation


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


class Agendas:
    def __init__(self, store: Store, now: Callable[[], int], clock_ahead: Callable[[], int]) -> None:
        self._store, self._now, self._clock_ahead = store, now, clock_ahead

    async def of(self, player: Player) -> Agenda:
        return await self._store.read(_agenda, player.id, self._now(), self._clock_ahead())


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
