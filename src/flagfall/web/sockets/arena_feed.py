"""Keeping the open pages of an arena up to date: one loop an arena, which sends only the parts that changed."""

import asyncio
import logging
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from flagfall.arena.state import Phase
from flagfall.bus.arenas import arena_topic
from flagfall.bus.delivery import Event
from flagfall.bus.privacy import PRIVACY
from flagfall.club.people import Player
from flagfall.club.services import Club
from flagfall.web.arena_scene import SHARED_PARTS, Scene, Screen

log = logging.getLogger(__name__)

LONGEST_GAP_SECONDS = 1
"""Boards move and presence lapses without any event from the arena."""
SHORTEST_GAP_SECONDS = 0.15
EXTRA_GAP_A_WATCHER = 0.002


@dataclass(eq=False, slots=True)
class Watcher:
    screen: Screen
    viewer: Player | None
    send: Callable[[object], None]
    shown: dict[str, str] = field(default_factory=dict)
    own_key: Hashable = None


class ArenaFeed:
    def __init__(self, club: Club, arena: str) -> None:
        self._club, self._arena = club, arena
        self.watchers: set[Watcher] = set()
        self.stale = asyncio.Event()
        self._privacy_changes = 0
        self.task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        bus = self._club.bus
        with bus.listening(arena_topic(self._arena), lambda _: self.stale.set()), bus.listening(PRIVACY, self._doubt):
            while True:
                self.stale.clear()
                finished = False
                try:
                    finished = await self._refresh()
                except Exception:
                    log.exception("Could not refresh the pages of arena %s", self._arena)
                await asyncio.sleep(SHORTEST_GAP_SECONDS + EXTRA_GAP_A_WATCHER * len(self.watchers))
                with suppress(TimeoutError):
                    async with asyncio.timeout(None if finished else LONGEST_GAP_SECONDS - SHORTEST_GAP_SECONDS):
                        await self.stale.wait()

    def _doubt(self, _: Event) -> None:
        self._privacy_changes += 1
        self.stale.set()

    async def _refresh(self) -> bool:
        changes, watchers = self._privacy_changes, list(self.watchers)
        scene = await Scene.of(self._club, self._arena)
        readers = {watcher.viewer.id for watcher in watchers if watcher.viewer and SHARED_PARTS[watcher.screen.layout]}
        replaced = await self._club.people.replaced_by(readers)
        for watcher in watchers:
            names = replaced.get(watcher.viewer.id, ()) if watcher.viewer else ()
            parts = await scene.shared_parts(self._club, watcher.screen, watcher.viewer, names)
            if changes != self._privacy_changes:
                return False
            own_key = scene.own_key(watcher.screen.layout, watcher.viewer)
            if own_key != watcher.own_key:
                parts, watcher.own_key = {**parts, **scene.own_part(watcher.screen.layout, watcher.viewer)}, own_key
            if changed := {name: html for name, html in parts.items() if html != watcher.shown.get(name)}:
                watcher.shown.update(changed)
                watcher.send({"type": "Parts", "parts": changed})
        return scene.view.phase is Phase.FINISHED


class ArenaFeeds:
    def __init__(self, club: Club) -> None:
        self._club = club
        self._feeds: dict[str, ArenaFeed] = {}

    @contextmanager
    def watching(
        self, arena: str, screen: Screen, viewer: Player | None, send: Callable[[object], None]
    ) -> Iterator[None]:
        if arena not in self._feeds:
            self._feeds[arena] = ArenaFeed(self._club, arena)
        feed, watcher = self._feeds[arena], Watcher(screen, viewer, send)
        feed.watchers.add(watcher)
        feed.stale.set()
        try:
            yield
        finally:
            feed.watchers.remove(watcher)
            if not feed.watchers:
                self._feeds.pop(arena).task.cancel()
