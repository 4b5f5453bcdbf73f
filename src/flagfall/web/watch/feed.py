"""Keeping the open Watch pages up to date: one loop for them all, which sends only the boards that changed."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from flagfall.club.accounts.service import Player, id_of
from flagfall.club.games.messages import GameEnded, GameStarted
from flagfall.club.games.service import Games
from flagfall.club.privacy.messages import PRIVACY
from flagfall.club.privacy.service import Privacy
from flagfall.club.watch.service import Watch
from flagfall.infra.bus.delivery import Bus, Event
from flagfall.infra.rooms.presence import EVERYONE
from flagfall.rules.refusal import Unavailable
from flagfall.web.watch.boards import Boards, Wall

log = logging.getLogger(__name__)

MOST_WATCHERS = 500
GAP_SECONDS = 0.5
EXTRA_GAP_A_WATCHER = 0.004
SHORTEST_GAP_SECONDS = 0.05


@dataclass(eq=False, slots=True)
class Watcher:
    viewer: str | None
    send: Callable[[object], None]
    shown: dict[str, str] = field(default_factory=dict)


class WatchFeed:
    """It runs only while somebody is watching. All who are signed out share one wall."""

    def __init__(self, bus: Bus, privacy: Privacy, games: Games, watch: Watch) -> None:
        self._bus, self._privacy, self._games, self._watch = bus, privacy, games, watch
        self._watchers: set[Watcher] = set()
        self._walls: dict[str | None, Wall] = {}
        self._urgent = asyncio.Event()
        self._privacy_changes = 0

    @property
    def is_full(self) -> bool:
        return len(self._watchers) >= MOST_WATCHERS

    @contextmanager
    def watching(self, viewer: Player | None, send: Callable[[object], None]) -> Iterator[None]:
        if not self._watchers:
            self._task = asyncio.create_task(self._run())
        watcher = Watcher(id_of(viewer), send)
        self._watchers.add(watcher)
        self._walls.setdefault(watcher.viewer, Wall(viewer))
        try:
            yield
        finally:
            self._watchers.remove(watcher)
            if all(other.viewer != watcher.viewer for other in self._watchers):
                del self._walls[watcher.viewer]
            if not self._watchers:
                self._task.cancel()

    async def _run(self) -> None:
        bus, boards = self._bus, Boards(self._games)
        with bus.listening(PRIVACY, self._on_privacy), bus.listening(EVERYONE, self._on_games):
            while True:
                self._urgent.clear()
                boards.next_round()
                for viewer, wall in list(self._walls.items()):
                    await self._refresh(viewer, wall, boards)
                await asyncio.sleep(SHORTEST_GAP_SECONDS)
                with suppress(TimeoutError):
                    async with asyncio.timeout(GAP_SECONDS + EXTRA_GAP_A_WATCHER * len(self._watchers)):
                        await self._urgent.wait()

    async def _refresh(self, viewer: str | None, wall: Wall, boards: Boards) -> None:
        changes = self._privacy_changes
        try:
            parts = await wall.parts(self._watch, self._privacy, boards)
        except Exception as error:
            if not isinstance(error, Unavailable):
                log.exception("Could not refresh Watch")
            wall.stale = True
            return
        if changes != self._privacy_changes:
            # What was read may have become hidden since. The next round follows at once.
            return
        for watcher in [watcher for watcher in self._watchers if watcher.viewer == viewer]:
            if changed := {name: html for name, html in parts.items() if html != watcher.shown.get(name)}:
                watcher.shown.update(changed)
                watcher.send({"type": "Parts", "parts": changed})

    def _on_privacy(self, _: Event) -> None:
        self._privacy_changes += 1
        for wall in self._walls.values():
            wall.stale = True
        self._urgent.set()

    def _on_games(self, event: Event) -> None:
        if isinstance(event, GameStarted | GameEnded):
            for wall in self._walls.values():
                wall.stale |= wall.may_change(event.terms.id if isinstance(event, GameEnded) else None)
