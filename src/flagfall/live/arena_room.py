"""The room of one arena: it pairs, reads results, and passes the organiser's orders on to its games."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from random import SystemRandom

from sqlalchemy import Connection

from flagfall.arena.advance import TICK, advanced
from flagfall.arena.result import Pairing, Result
from flagfall.arena.state import Arena, Phase
from flagfall.bus.arenas import (
    ArenaChanged,
    ArenaCommand,
    ArenaView,
    End,
    Freeze,
    Join,
    LookAtArena,
    Pause,
    Remove,
    arena_topic,
)
from flagfall.bus.delivery import Missed
from flagfall.bus.games import Direct
from flagfall.bus.players import EVERYONE, Claimed, GameEnded, GameStarted, IsConnected, PresenceChanged
from flagfall.club import awards
from flagfall.club.arena_access import check_may_enter
from flagfall.game.terms import Terms
from flagfall.live.arena_view import view_of
from flagfall.live.room import Alarm, Outage, Room, Services
from flagfall.refusal import NotFound, Unavailable
from flagfall.store import arenas, games, players


class AlreadyPlaying(Exception):
    """Another arena got to these people first."""

    def __init__(self, people: list[str]) -> None:
        self.people = people


class ArenaRoom(Room):
    service = ArenaCommand.service
    arena: Arena

    def __init__(
        self, services: Services, id: str, on_close: Callable[[], object], begin_game: Callable[[Terms], None]
    ) -> None:
        super().__init__(services, id, on_close)
        self._begin_game = begin_game
        self._rng = SystemRandom()
        self._orders: dict[str, Direct] = {}
        self._claimed: set[str] = set()

    @property
    def is_over(self) -> bool:
        return self.arena.finished_at is not None

    async def load(self, now: int) -> None:
        # Listening begins before the read, so that no result can fall between the two.
        self.resources.close()
        self.resources.enter_context(self.services.bus.listening(EVERYONE, self.tell))
        found = await self.services.store.read(arenas.load, self.id)
        if found is None:
            raise NotFound("There is no such arena.")
        self.arena, self._unheard = found
        self._caught_up = self.is_over
        self.set_alarm(None if self.is_over else now, now)

    async def handle(self, message: object, now: int) -> ArenaView | None:
        if isinstance(message, Outage):
            shifted = self.arena.after_outage(message.since, now)
            with suppress(Unavailable):
                await self._become(shifted)
            self.arena = shifted
        elif isinstance(message, Missed):
            await self.load(now)
        if not self._caught_up:
            await self._catch_up(now)
        match message:
            case LookAtArena():
                return view_of(self.arena, self.seq, now)
            case Alarm():
                await self._tick(now)
            case Join():
                await self._join(message, now)
            case Pause() | Remove() | Freeze() | End():
                await self._become(_ordered(self.arena, message, now))
                await self._direct_games(now)
                self.set_alarm(now, now)
            case PresenceChanged() | Claimed() | GameStarted() | GameEnded() if not self.is_over:
                await self._become(_informed(self.arena, message, now))
        return None

    async def _catch_up(self, now: int) -> None:
        """Takes in what happened while this room was not there to hear it."""
        arena = self.arena
        for result in self._unheard:
            arena = arena.reported(result, now)
        live_games = await self.services.store.read(games.games_of, arena.entrants)
        for player in [entrant.id for entrant in arena.entrants.values() if not entrant.is_house]:
            arena = arena.seen(player, now, connected=await self.services.bus.send(IsConnected(player)))
            if player in live_games and live_games[player] not in arena.under_way:
                arena = arena.busy_elsewhere(player, now, busy=True)
        await self._become(arena)
        self._caught_up = True

    async def _join(self, command: Join, now: int) -> None:
        # Checked here, in turn, so that nobody slips in while they are being taken out of a class or a club.
        await self.services.store.read(check_may_enter, self.arena.plan, command.player)
        connected = await self.services.bus.send(IsConnected(command.player))
        elsewhere = bool(await self.services.store.read(games.games_of, [command.player]))
        await self._become(
            self.arena.joined(
                command.player, command.rating, now, connected=connected, elsewhere=elsewhere, eager=command.eager
            )
        )

    async def _tick(self, now: int) -> None:
        self.set_alarm(now + TICK, now)
        self._claim_entrants(now)
        try:
            await self._become(advanced(self.arena, now, self._rng))
        except AlreadyPlaying as clash:
            arena = self.arena
            for player in clash.people:
                arena = arena.busy_elsewhere(player, now, busy=True)
            await self._become(arena)
        await self._direct_games(now)

    def _claim_entrants(self, now: int) -> None:
        """Announces those who have come to want a game here: everybody at the start, and then each who joins."""
        if self.arena.plan.drop_in or self.arena.phase(now) is not Phase.RUNNING:
            return
        wanted = {e.id for e in self.arena.entrants.values() if not (e.paused or e.removed or e.is_house)}
        if new := wanted - self._claimed:
            self.services.bus.publish(EVERYONE, Claimed(self.seq, tuple(new)))
        self._claimed = wanted

    async def _become(self, arena: Arena) -> None:
        if arena is self.arena:
            return
        new_games = await self.services.store.write(_store, self.arena, arena, self.services.time.now())
        self.arena = arena
        self.seq += 1
        for terms in new_games:
            self._begin_game(terms)
        self.services.bus.publish(arena_topic(self.id), ArenaChanged(self.seq))

    async def _direct_games(self, now: int) -> None:
        """Derives each game's orders from the stored arena, so that a restart gives again any that were lost."""
        arena = self.arena
        time_is_up = arena.phase(now) is Phase.CLOSING
        orders = {}
        for game, pairing in arena.under_way.items():
            removed = next((player for player in pairing.players if arena.entrants[player].removed), None)
            orders[game] = Direct(game, arena.is_frozen, arena.voiding, removed, time_is_up)
        new = [order for game, order in orders.items() if order != self._orders.get(game)]
        await asyncio.gather(*map(self.services.bus.send, new))
        self._orders = orders


def _ordered(arena: Arena, command: Pause | Remove | Freeze | End, now: int) -> Arena:
    match command:
        case Pause():
            return arena.paused(command.player)
        case Remove():
            return arena.removed(command.player, now, removed=command.removed)
        case Freeze():
            return arena.frozen(now) if command.frozen else arena.thawed(now)
        case End():
            return arena.ended(now, void=command.void)


def _informed(arena: Arena, event: PresenceChanged | Claimed | GameStarted | GameEnded, now: int) -> Arena:
    if isinstance(event, PresenceChanged):
        return (
            arena.left(event.player, now)
            if event.for_good
            else arena.seen(event.player, now, connected=event.connected)
        )
    if isinstance(event, Claimed):
        return arena.giving_way(event.players)
    terms = event.terms
    if terms.arena != arena.plan.id:
        for player in terms.players:
            arena = arena.busy_elsewhere(player, now, busy=isinstance(event, GameStarted))
    if terms.arena is None and isinstance(event, GameStarted):
        arena = arena.giving_way(terms.players)
    if isinstance(event, GameEnded):
        result = Result(Pairing(terms.id, terms.white, terms.black), event.ending, event.plies, event.berserk)
        arena = arena.reported(result, now).rerated(event.ratings)
    return arena


def _store(connection: Connection, before: Arena, after: Arena, now: int) -> list[Terms]:
    """Stores the arena and its new games together, and returns those games."""
    arenas.save(connection, before, after)
    awards.after_arena(connection, before, after)
    pairings = [pairing for game, pairing in after.under_way.items() if game not in before.under_way]
    if not pairings:
        return []
    ids = [player for pairing in pairings for player in pairing.players]
    if busy := games.games_of(connection, ids):
        raise AlreadyPlaying(list(busy))
    people, plan = players.by_ids(connection, ids), after.plan
    new_games = [
        Terms(
            id=pairing.game,
            white=pairing.white,
            black=pairing.black,
            white_rating=people[pairing.white].rating.shown,
            black_rating=people[pairing.black].rating.shown,
            control=plan.control,
            first_move_ms=plan.waits.first_move_ms,
            rated=plan.rated,
            arena=plan.id,
            created_at=now,
            timeout_rules=plan.timeout_rules,
        )
        for pairing in pairings
    ]
    games.add(connection, new_games)
    return new_games
