"""Starting games that belong to no arena. Once begun, each is a game like any other."""

import asyncio
from collections.abc import Callable, Collection
from random import SystemRandom

import chess
from sqlalchemy import Connection

from flagfall.arena.advance import new_id
from flagfall.arena.state import Phase
from flagfall.bus.delivery import Bus
from flagfall.bus.games import Begin
from flagfall.club import limits
from flagfall.club.arenas import Arenas, is_waiting_in
from flagfall.club.preferences import stored_preferences
from flagfall.club.throttle import Throttle
from flagfall.game.terms import Terms
from flagfall.house.roster import BY_ID, Character
from flagfall.refusal import Refused, Unavailable
from flagfall.store import games, players
from flagfall.store.access import Store
from flagfall.store.players import Player
from flagfall.timing.control import TimeControl
from flagfall.verdict.timeout import Rules

STARTS_A_MINUTE = 6
MOST_HOUSE_GAMES = 40
"""Arenas' games count towards this but are never held to it, so the busier they are, the fewer others begin."""


class SingleGames:
    def __init__(self, store: Store, bus: Bus, now: Callable[[], int], arenas: Arenas) -> None:
        self._store, self._bus, self._now, self._arenas = store, bus, now, arenas
        self._starts = Throttle(STARTS_A_MINUTE, f"You can start {STARTS_A_MINUTE} games a minute.")

    async def against_house(
        self, player: Player, character: Character, colour: chess.Color | None, control: TimeControl
    ) -> Terms:
        """A colour of None is drawn by lot."""
        if colour is None:
            colour = SystemRandom().choice(chess.COLORS)
        white, black = (player.id, character.id) if colour else (character.id, player.id)
        return await self.start(player, white, black, control, rated=True)

    async def start(self, by: Player, white: str, black: str, control: TimeControl, *, rated: bool) -> Terms:
        """The caller answers for both sides having agreed to play."""
        limits.for_online_game(control)
        self._starts.take(by.id, self._now())
        try:
            await self._check_not_wanted_in_an_arena(by, (white, black))
            # A stored game must get its room even if the caller stops waiting, or its clock would never run out.
            return await asyncio.shield(self._begin(by, white, black, control, rated))
        except Refused:
            self._starts.give_back(by.id)
            raise

    async def _check_not_wanted_in_an_arena(self, by: Player, sides: Collection[str]) -> None:
        people = [side for side in sides if side not in BY_ID]
        for view in await self._arenas.current():
            waiting = [person for person in people if view.phase is Phase.RUNNING and is_waiting_in(view, person)]
            if by.id in waiting:
                raise Refused(f"You are playing in {view.plan.name}. Pause there first, or wait until it is over.")
            if waiting:
                raise Refused(f"Your opponent is playing in {view.plan.name}.")

    async def _begin(self, by: Player, white: str, black: str, control: TimeControl, rated: bool) -> Terms:
        def work(connection: Connection) -> Terms:
            _check_free(connection, by, (white, black))
            both = players.by_ids(connection, (white, black))
            terms = Terms(
                id=new_id(SystemRandom()),
                white=white,
                black=black,
                white_rating=both[white].rating.shown,
                black_rating=both[black].rating.shown,
                control=control,
                first_move_ms=stored_preferences(connection).waits.first_move_ms,
                rated=rated,
                arena=None,
                created_at=now,
                timeout_rules=Rules.FIDE,
            )
            games.add(connection, [terms])
            return terms

        now = self._now()
        terms = await self._store.write(work)
        await self._bus.send(Begin(terms.id))
        return terms


def _check_free(connection: Connection, by: Player, sides: Collection[str]) -> None:
    if busy := games.games_of(connection, sides):
        raise Refused("You are already in a game. Finish it first." if by.id in busy else "Your opponent is in a game.")
    if any(side in BY_ID for side in sides) and games.count_unfinished(connection, BY_ID) >= MOST_HOUSE_GAMES:
        raise Unavailable(
            f"The house players are busy with {MOST_HOUSE_GAMES} games, which is all they can manage. "
            "Try again in a few minutes, or press Play now on the home page."
        )
