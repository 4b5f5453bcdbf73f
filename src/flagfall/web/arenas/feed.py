"""An arena's part in the live feed and the page socket."""

import asyncio
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack

from flagfall.club.accounts.service import Player
from flagfall.club.arenas.messages import MOST_LINES, ArenaChanged, arena_topic
from flagfall.club.privacy.messages import PRIVACY
from flagfall.club.privacy.replaced_names import OUTSIDER_VISIBILITY
from flagfall.i18n import msg
from flagfall.i18n.languages import LANGUAGE
from flagfall.infra.bus.delivery import Bus, Event
from flagfall.rules.refusal import NotSignedIn, Refused
from flagfall.rules.tournament import Phase
from flagfall.web.arenas.live_parts import OWN_PART, SHARED_PARTS, ArenaServices, Layout, Screen, Snapshot
from flagfall.web.server.feed import CROWD, Feeds, Rendered, Source, Subscriber

POLL_SECONDS = 1
"""Boards move and presence lapses without any event from the arena."""
CACHED_SECONDS = 1


class ArenaSource(Source[Screen]):
    """Renders all the open pages of an arena from one snapshot of it."""

    def __init__(self, services: ArenaServices, arena: str) -> None:
        self._services, self._arena, self.topic = services, arena, arena_topic(arena)
        self._heading: object = None

    async def read(self) -> bool:
        """Takes a new snapshot, and returns whether a freeze or the finish must be shown to everybody at once."""
        self._snapshot = snapshot = await Snapshot.of(self._services, self._arena)
        self.expires_in = None if snapshot.view.phase is Phase.FINISHED else POLL_SECONDS
        before, self._heading = self._heading, snapshot.heading
        return before != snapshot.heading

    async def shared_parts(self, pages: Sequence[Subscriber[Screen]]) -> Rendered[Screen]:
        pages = [page for page in pages if SHARED_PARTS[page.screen.layout]]
        visibilities = await self._services.privacy.visibility_by_viewer(
            self._arena, {page.viewer.id for page in pages if page.viewer}
        )
        for page in pages:
            visibility = visibilities.get(page.viewer.id if page.viewer else "", OUTSIDER_VISIBILITY)
            yield page, await self._snapshot.shared_parts(self._services, page.screen, page.viewer, visibility)

    async def own_parts(self, pages: Sequence[Subscriber[Screen]]) -> Rendered[Screen]:
        pages = [page for page in pages if page.screen.layout in OWN_PART]
        for start in range(0, len(pages), MOST_LINES):
            some = pages[start : start + MOST_LINES]
            lines = await self._services.arenas.own_lines(self._arena, [p.viewer.id for p in some if p.viewer])
            for page in some:
                layout, viewer = page.screen.layout, page.viewer
                me = lines.get(viewer.id) if viewer else None
                if (key := self._snapshot.own_key(layout, viewer, me)) != page.own_key:
                    page.own_key, parts = key, self._snapshot.own_part(layout, viewer, me)
                    yield page, parts

    def hear(self, event: Event) -> Iterable[str]:
        return event.players if isinstance(event, ArenaChanged) else ()


class LiveArenaPage:
    """The page of an arena that a page socket's query names."""

    def __init__(self, feeds: Feeds, services: ArenaServices, query: Mapping[str, str]) -> None:
        self._feeds, self._services, self._arena = feeds, services, query["arena"]
        try:
            self._screen = Screen(Layout(query.get("layout", Layout.ARENA)), int(query.get("page", 1)))
        except ValueError:
            raise Refused(msg("There is nothing at this address.")) from None
        self.is_projector = self._screen.layout is Layout.PROJECTOR
        self.needs_only_id = self._screen.layout is Layout.GAME

    async def check(self, viewer: Player | None) -> None:
        services = self._services
        if self._screen.layout is not Layout.DIRECTOR:
            await services.privacy.check_tournament(viewer, self._arena)
        elif viewer:
            await services.arenas.check_directs((await services.people.by_ids([viewer.id]))[viewer.id], self._arena)
        else:
            raise NotSignedIn(msg("Tell us who you are first."))

    async def outlasts_sign_in(self) -> bool:
        """Whether the page stays open after a sign-out, as a projector does unless it shows a class or a club."""
        return self.is_projector and (await self._services.arenas.plan(self._arena)).group is None

    def following(self, viewer: Player | None, send: Callable[[object], None]) -> AbstractContextManager[None]:
        return self._feeds.following(ArenaSource(self._services, self._arena), Subscriber(self._screen, viewer, send))


class SnapshotCache:
    """Shares one snapshot among the pages of a large arena that load within a second, as all do at its end."""

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._kept: dict[object, Snapshot] = {}

    def in_place_of(self, current: Snapshot) -> Snapshot:
        """Returns the cached snapshot or else `current`, never one from before a change of privacy or of phase."""
        key = current.view.plan.id, LANGUAGE.get()
        if (kept := self._kept.get(key)) is None and current.view.field_size >= CROWD:
            self._kept[key], keeping = current, ExitStack()
            keeping.callback(self._kept.pop, key)
            keeping.enter_context(self._bus.listening(PRIVACY, lambda _: keeping.close()))
            asyncio.get_running_loop().call_later(CACHED_SECONDS, keeping.close)
        return kept if kept and kept.heading == current.heading else current
