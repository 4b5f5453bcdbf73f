"""Sharing one scene among the pages of a large arena that load within a second, as all do at its end."""

import asyncio
from contextlib import ExitStack

from flagfall.club.privacy.messages import PRIVACY
from flagfall.web.arenas.live_parts import Scene, Sources

CROWD = 50
KEPT_SECONDS = 1


class Stills:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._kept: dict[str, Scene] = {}

    def in_place_of(self, current: Scene) -> Scene:
        arena = current.view.plan.id
        if (kept := self._kept.get(arena)) is None and current.view.field_size >= CROWD:
            self._kept[arena], keeping = current, ExitStack()
            keeping.callback(self._kept.pop, arena)
            keeping.enter_context(self._sources.bus.listening(PRIVACY, lambda _: keeping.close()))
            asyncio.get_running_loop().call_later(KEPT_SECONDS, keeping.close)
        return kept if kept and kept.heading == current.heading else current
