"""Following a game with no gap and no repeat, though its events may be lost, late, or from a new room."""

import asyncio
from contextlib import suppress

from flagfall.club.games.messages import GameView, LookAtGame
from flagfall.infra.bus.delivery import Bus, Event, Listener, Missed
from flagfall.infra.bus.inbox import CAPACITY
from flagfall.rules.refusal import Unavailable

RETRY_SECONDS = 1


class Follower:
    """Passes on a game's events in order. Subscribe `hear` to its topic, then look at the game and call `start`."""

    __slots__ = ("_bus", "_catching_up", "_early", "_game", "_heard", "_in_doubt", "_listener", "_told")

    def __init__(self, bus: Bus, game: str) -> None:
        self._bus, self._game = bus, game
        self._early: list[Event] = []
        self._listener: Listener | None = None
        self._told = self._heard = 0
        self._in_doubt = False
        self._catching_up: asyncio.Task[None] | None = None

    def start(self, view: GameView, listener: Listener) -> None:
        self._listener, self._told = listener, view.seq
        listener(view)
        while self._early:
            self.hear(self._early.pop(0))

    def hear(self, event: Event) -> None:
        if self._listener is None:
            self._early.append(event)
            del self._early[:-CAPACITY]
        elif event.seq == self._told + 1 or (event.seq > self._told and isinstance(event, GameView)):
            self._told = event.seq
            self._listener(event)
        elif event.seq > self._told or isinstance(event, Missed):
            self._heard, self._in_doubt = max(self._heard, event.seq), True
            if self._catching_up is None or self._catching_up.done():
                self._catching_up = asyncio.create_task(self._catch_up())

    def stop(self) -> None:
        if self._catching_up:
            self._catching_up.cancel()

    async def _catch_up(self) -> None:
        while True:
            self._in_doubt = False
            with suppress(Unavailable):
                self.hear(await self._bus.send(LookAtGame(self._game)))
                if not self._in_doubt and self._told >= self._heard:
                    return
                if self._in_doubt:
                    continue
            await asyncio.sleep(RETRY_SECONDS)
