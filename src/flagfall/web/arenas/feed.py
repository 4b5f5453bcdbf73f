"""Keeping the open pages of an arena up to date: one loop an arena, which sends only the parts that changed.

A sweep of all pages comes the less often the more there are. Between sweeps go only the own lines of those who have
just come, or whose entry has changed. A page was loaded with its shared parts, so for those it can wait.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from flagfall.club.accounts.service import id_of
from flagfall.club.arenas.messages import ArenaChanged, arena_topic
from flagfall.club.privacy.messages import PRIVACY
from flagfall.infra.bus.delivery import Event
from flagfall.rules.refusal import Unavailable
from flagfall.rules.tournament import Phase
from flagfall.web.arenas.live_parts import Scene, Sources
from flagfall.web.arenas.shared_parts import CROWD, Stills
from flagfall.web.arenas.updates import Edition, Watcher

log = logging.getLogger(__name__)

SHORTEST_GAP_SECONDS = 0.15
EXTRA_GAP_A_WATCHER = 0.004
CROWDED_GAP_SECONDS = 3
MOST_TIME_SWEEPING = 0.1
"""A share. Sweeps are slow when many different pages are open, or when games need the server."""
LONGEST_GAP_SECONDS = 10
IDLE_GAP_SECONDS = 1
"""Boards move and presence lapses without any event from the arena."""


class ArenaFeed:
    def __init__(self, sources: Sources, arena: str) -> None:
        self._sources, self._arena = sources, arena
        self.watchers: set[Watcher] = set()
        self._by_viewer: dict[str | None, set[Watcher]] = {}
        self._due: set[Watcher] = set()
        self._stirred = asyncio.Event()
        self._is_stale = True
        self._swept: Scene | None = None
        self._swept_at = self._sweep_took = 0.0
        self._edition: Edition | None = None
        self.task = asyncio.create_task(self._run())

    def add(self, watcher: Watcher) -> None:
        self.watchers.add(watcher)
        self._by_viewer.setdefault(id_of(watcher.viewer), set()).add(watcher)
        self._due.add(watcher)
        self._stir()

    def remove(self, watcher: Watcher) -> None:
        viewer = id_of(watcher.viewer)
        for watchers in self.watchers, self._due, self._by_viewer[viewer]:
            watchers.discard(watcher)
        if not self._by_viewer[viewer]:
            del self._by_viewer[viewer]

    async def _run(self) -> None:
        bus = self._sources.bus
        with bus.listening(arena_topic(self._arena), self._hear), bus.listening(PRIVACY, self._doubt):
            while True:
                self._stirred.clear()
                try:
                    await self._refresh()
                except Exception as error:
                    self._swept, self._is_stale = None, True
                    if not isinstance(error, Unavailable):
                        log.exception("Could not refresh the pages of arena %s", self._arena)
                    await asyncio.sleep(IDLE_GAP_SECONDS)
                await asyncio.sleep(SHORTEST_GAP_SECONDS)
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(self._next_sweep()):
                        await self._stirred.wait()

    async def _refresh(self) -> None:
        now, due_at, was_stale = asyncio.get_running_loop().time(), self._next_sweep(), self._is_stale
        due, self._due, self._is_stale = self._due, set(), False
        scene = await Scene.of(self._sources, self._arena)
        self._edition = edition = Edition(self._sources, scene)
        # A freeze or the finish is everybody's news at once.
        if self._swept and self._swept.heading == scene.heading and (due_at is None or now < due_at):
            self._is_stale |= was_stale
            await edition.tell_own_lines(due)
        else:
            self._swept, self._swept_at = scene, now
            await edition.tell_all(list(self.watchers))
            self._sweep_took = asyncio.get_running_loop().time() - now

    def _next_sweep(self) -> float | None:
        if not self._is_stale and self._swept and self._swept.view.phase is Phase.FINISHED:
            return None
        gap = min(SHORTEST_GAP_SECONDS + EXTRA_GAP_A_WATCHER * len(self.watchers), CROWDED_GAP_SECONDS)
        if len(self.watchers) >= CROWD:
            gap = min(max(gap, self._sweep_took / MOST_TIME_SWEEPING), LONGEST_GAP_SECONDS)
        return self._swept_at + (gap if self._is_stale else max(gap, IDLE_GAP_SECONDS))

    def _hear(self, event: Event) -> None:
        for player in event.players if isinstance(event, ArenaChanged) else ():
            self._due.update(self._by_viewer.get(player, ()))
        self._stir()

    def _doubt(self, _: Event) -> None:
        if self._edition:
            self._edition.is_withdrawn = True
        self._swept = None
        self._stir()

    def _stir(self) -> None:
        self._is_stale = True
        self._stirred.set()


class ArenaFeeds:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self._feeds: dict[str, ArenaFeed] = {}
        self.stills = Stills(sources)

    @contextmanager
    def watching(self, arena: str, watcher: Watcher) -> Iterator[None]:
        if arena not in self._feeds:
            self._feeds[arena] = ArenaFeed(self.sources, arena)
        feed = self._feeds[arena]
        feed.add(watcher)
        try:
            yield
        finally:
            feed.remove(watcher)
            if not feed.watchers:
                self._feeds.pop(arena).task.cancel()
