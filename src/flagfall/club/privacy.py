"""Who may see a game or an arena, now and for as long as a page or a stream stays open."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager
from itertools import count

from flagfall.bus.delivery import Bus, Event, Listener
from flagfall.bus.privacy import PRIVACY, PrivacyChanged
from flagfall.club.people import Player, id_of
from flagfall.refusal import NotFound
from flagfall.store import gate
from flagfall.store.access import Store

NO_SUCH_GAME = "There is no such game."
NO_SUCH_ARENA = "There is no such arena."


class Privacy:
    """What is hidden is refused in the same words as what does not exist."""

    def __init__(self, store: Store, bus: Bus) -> None:
        self._store, self._bus = store, bus
        self._changes = count(1)

    async def seen_among(self, viewer: Player | None, games: Collection[str]) -> set[str]:
        return await self._store.read(gate.seen_among, id_of(viewer), games)

    async def hidden_in(self, arena: str) -> set[str]:
        return await self._store.read(gate.hidden_in, arena)

    async def check_game(self, viewer: Player | None, game: str) -> None:
        if not await self.seen_among(viewer, [game]):
            raise NotFound(NO_SUCH_GAME)

    async def check_arena(self, viewer: Player | None, arena: str) -> None:
        if not await self._store.read(gate.sees_arena, id_of(viewer), arena):
            raise NotFound(NO_SUCH_ARENA)

    def changed(self) -> None:
        """To be called once a change is stored that may hide something, or alter a name."""
        self._bus.publish(PRIVACY, PrivacyChanged(next(self._changes)))

    @asynccontextmanager
    async def guarding(
        self, check: Callable[[], Awaitable[None]], listener: Listener, on_hidden: Callable[[], None]
    ) -> AsyncIterator[Listener]:
        """Runs `check` now and after each change. Gives a listener that passes events on only while that holds."""
        held: list[Event] = []
        in_doubt, changed = False, asyncio.Event()

        def on_change(_: Event) -> None:
            nonlocal in_doubt
            in_doubt = True
            changed.set()

        async def check_again() -> None:
            nonlocal in_doubt
            while await changed.wait():
                changed.clear()
                try:
                    await check()
                except Exception:
                    # Also when the store fails: what cannot be checked is not shown.
                    on_hidden()
                    return
                in_doubt = changed.is_set()
                while held and not in_doubt:
                    listener(held.pop(0))

        with self._bus.listening(PRIVACY, on_change):
            await check()
            task = asyncio.create_task(check_again())
            try:
                yield lambda event: held.append(event) if in_doubt else listener(event)
            finally:
                task.cancel()
