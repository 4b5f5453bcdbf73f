"""Bringing open pages up to one scene of an arena. Each message is encoded once, for all who are to get it."""

import asyncio
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass

from flagfall.club.accounts.service import Player
from flagfall.club.arenas.messages import MOST_LINES
from flagfall.club.privacy.replaced_names import OUTSIDERS_SIGHT
from flagfall.web.arenas.live_parts import OWN_PART, SHARED_PARTS, Parts, Scene, Screen, Sources
from flagfall.web.server.sockets.outlet import Encoded, encoded

SENDS_AT_A_TIME = 25
"""Then moves get their turn."""


@dataclass(eq=False, slots=True)
class Watcher:
    screen: Screen
    viewer: Player | None
    send: Callable[[object], None]
    shown: Parts | None = None
    """The shared parts that it was last brought up to."""
    own_key: Hashable = None


class Edition:
    def __init__(self, sources: Sources, scene: Scene) -> None:
        self._sources, self._scene = sources, scene
        self._messages: dict[tuple[int, int], tuple[Parts | None, Encoded | None]] = {}
        self._sent = 0
        self.is_withdrawn = False
        """Something has been hidden since it was begun, which its shared parts may show."""

    async def tell_all(self, watchers: Collection[Watcher]) -> None:
        await self.tell_own_lines(watchers)
        readers = [watcher for watcher in watchers if SHARED_PARTS[watcher.screen.layout]]
        viewers = {reader.viewer.id for reader in readers if reader.viewer}
        sights = await self._sources.privacy.sights_in(self._scene.view.plan.id, viewers)
        for reader in readers:
            sight = sights.get(reader.viewer.id if reader.viewer else "", OUTSIDERS_SIGHT)
            parts = await self._scene.shared_parts(self._sources, reader.screen, reader.viewer, sight)
            if self.is_withdrawn:
                return
            shown, reader.shown = reader.shown, parts
            await self._send(reader, shown, parts)

    async def tell_own_lines(self, watchers: Collection[Watcher]) -> None:
        scene, owners = self._scene, [watcher for watcher in watchers if watcher.screen.layout in OWN_PART]
        for start in range(0, len(owners), MOST_LINES):
            some = owners[start : start + MOST_LINES]
            lines = await self._sources.arenas.own_lines(scene.view.plan.id, [w.viewer.id for w in some if w.viewer])
            for watcher in some:
                layout, viewer = watcher.screen.layout, watcher.viewer
                me = lines.get(viewer.id) if viewer else None
                if (key := scene.own_key(layout, viewer, me)) != watcher.own_key:
                    watcher.own_key = key
                    await self._send(watcher, None, scene.own_part(layout, viewer, me))

    async def _send(self, watcher: Watcher, shown: Parts | None, parts: Parts) -> None:
        # Those who share a page share its dicts. The scene keeps the new one alive, and this keeps the old.
        key = id(shown), id(parts)
        if key not in self._messages:
            changed = {name: html for name, html in parts.items() if shown is None or html != shown.get(name)}
            self._messages[key] = shown, encoded({"type": "Parts", "parts": changed}) if changed else None
        if (message := self._messages[key][1]) is not None:
            watcher.send(message)
            self._sent += 1
            if self._sent % SENDS_AT_A_TIME == 0:
                await asyncio.sleep(0)
