"""The feed that keeps every live page up to date.

A feature subclasses `Source` to render a page's parts, and subscribes each open page with `Feeds.following`.
The feed paces the rendering, sends only the parts that changed, and encodes a message once for all who get it.
"""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from flagfall.club.accounts.service import Player, id_of
from flagfall.club.privacy.messages import PRIVACY
from flagfall.i18n.languages import LANGUAGE
from flagfall.infra.bus.delivery import Bus, Event
from flagfall.rules.refusal import Unavailable
from flagfall.web.server.sockets.direct_socket import Encoded, encoded

log = logging.getLogger(__name__)

SHORTEST_GAP_SECONDS = 0.15
EXTRA_GAP_PER_PAGE = 0.004
CROWDED_GAP_SECONDS = 3
LONGEST_GAP_SECONDS = 10
RETRY_SECONDS = 1
CROWD = 50
MOST_TIME_SWEEPING = 0.1
"""The share of the time that sweeps for a crowd may take. They are slow when games need the server."""
SENDS_AT_A_TIME = 25
"""After so many messages, moves get their turn."""

Parts = dict[str, str]
"""HTML by the id of the element that holds it."""
ScreenT = TypeVar("ScreenT")


@dataclass(eq=False, slots=True)
class Subscriber(Generic[ScreenT]):
    """An open page. `screen` tells its source which of the feature's pages it is."""

    screen: ScreenT
    viewer: Player | None
    send: Callable[[object], None]
    shown: Parts | None = None
    """The shared parts that it has."""
    own_key: Hashable = None
    """The source's note of which own parts it has."""


Rendered = AsyncIterator[tuple[Subscriber[ScreenT], Parts]]


class Source(ABC, Generic[ScreenT]):
    """Renders the live parts of one subject, such as an arena. Only `topic` and `shared_parts` are required."""

    topic: str
    """Where the bus tells of changes."""
    expires_in: float | None = None
    """Seconds after a sweep at which the parts may have changed with no event."""

    @abstractmethod
    def shared_parts(self, pages: Sequence[Subscriber[ScreenT]]) -> Rendered[ScreenT]:
        """Yields each page with its parts. Pages of one audience should get the same dict, which is encoded once."""

    async def own_parts(self, pages: Sequence[Subscriber[ScreenT]]) -> Rendered[ScreenT]:
        """Yields the pages whose viewer's own parts have changed. These name nobody else, and wait for no sweep."""
        for page in pages[:0]:
            yield page, {}

    async def read(self) -> bool:
        """Fetches what rendering needs, and returns whether something happened that all must see at once."""
        return False

    def hear(self, event: Event) -> Iterable[str] | None:
        """Returns the players whose own parts the event changed, or None if it calls for no sweep."""
        return ()

    def forget(self) -> bool:
        """Drops what it has cached, after a failure or a change of privacy. Returns whether to render again."""
        return True

    def gap(self, pages: int, last_sweep_took: float) -> float:
        """Returns the least seconds between two sweeps, which grow with the crowd."""
        gap = min(SHORTEST_GAP_SECONDS + EXTRA_GAP_PER_PAGE * pages, CROWDED_GAP_SECONDS)
        return gap if pages < CROWD else min(max(gap, last_sweep_took / MOST_TIME_SWEEPING), LONGEST_GAP_SECONDS)


class Feed(Generic[ScreenT]):
    """The open pages of one source. A sweep renders for all of them, and between sweeps only own parts are sent.

    Shared parts that were read before a change of privacy are never sent after it: the sweep starts again.
    """

    def __init__(self, source: Source[ScreenT]) -> None:
        self._source = source
        self.pages: set[Subscriber[ScreenT]] = set()
        self._by_viewer: dict[str | None, set[Subscriber[ScreenT]]] = {}
        self._due: set[Subscriber[ScreenT]] = set()
        self._woken = asyncio.Event()
        self._is_stale = self._must_sweep = True
        self._is_refreshing = False
        self._swept_at = self._sweep_took = 0.0

    def add(self, page: Subscriber[ScreenT]) -> None:
        for pages in self.pages, self._due, self._by_viewer.setdefault(id_of(page.viewer), set()):
            pages.add(page)
        self._wake()

    def remove(self, page: Subscriber[ScreenT]) -> None:
        viewer = id_of(page.viewer)
        for pages in self.pages, self._due, self._by_viewer[viewer]:
            pages.discard(page)
        if not self._by_viewer[viewer]:
            del self._by_viewer[viewer]

    async def run(self, bus: Bus) -> None:
        """Refreshes the pages until it is cancelled. A refresh that fails is tried again."""
        with bus.listening(self._source.topic, self._on_event), bus.listening(PRIVACY, self._start_again):
            while True:
                self._woken.clear()
                self._is_refreshing = True
                try:
                    await self.refresh()
                except Exception as error:
                    self._start_again()
                    if not isinstance(error, Unavailable):
                        log.exception("Could not refresh the live pages of %s", self._source.topic)
                    await asyncio.sleep(RETRY_SECONDS)
                self._is_refreshing = False
                await asyncio.sleep(SHORTEST_GAP_SECONDS)
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(self._next_sweep()):
                        await self._woken.wait()

    async def refresh(self) -> None:
        """Sweeps if it is time to, and otherwise sends the own parts that are due."""
        source, clock = self._source, asyncio.get_running_loop().time
        now, sweep_at, was_stale, must_sweep = clock(), self._next_sweep(), self._is_stale, self._must_sweep
        due, self._due, self._is_stale, self._must_sweep = self._due, set(), False, False
        if await source.read() or must_sweep or (sweep_at is not None and now >= sweep_at):
            pages, self._swept_at = list(self.pages), now
            await self._send(source.own_parts(pages), are_shared=False)
            await self._send(source.shared_parts(pages), are_shared=True)
            self._sweep_took = clock() - now
        else:
            self._is_stale |= was_stale
            await self._send(source.own_parts(list(due)), are_shared=False)

    async def _send(self, rendered: Rendered[ScreenT], *, are_shared: bool) -> None:
        # Each entry holds on to its two dicts, so that their ids are not used again.
        messages: dict[tuple[int, int], tuple[Encoded | None, Parts | None, Parts]] = {}
        count = 0
        async for page, parts in rendered:
            shown = None
            if are_shared:
                if self._must_sweep:
                    return
                shown, page.shown = page.shown, parts
            if (key := (id(shown), id(parts))) not in messages:
                changed = {name: html for name, html in parts.items() if shown is None or html != shown.get(name)}
                messages[key] = encoded({"type": "Parts", "parts": changed}) if changed else None, shown, parts
            if message := messages[key][0]:
                page.send(message)
                count += 1
                if count % SENDS_AT_A_TIME == 0:
                    await asyncio.sleep(0)

    def _next_sweep(self) -> float | None:
        if (wait := 0 if self._is_stale else self._source.expires_in) is None:
            return None
        return self._swept_at + max(wait, self._source.gap(len(self.pages), self._sweep_took))

    def _on_event(self, event: Event) -> None:
        if (players := self._source.hear(event)) is not None:
            for player in players:
                self._due.update(self._by_viewer.get(player, ()))
            self._wake()

    def _start_again(self, _: Event | None = None) -> None:
        if self._source.forget() or self._is_refreshing:
            self._must_sweep = True
            self._wake()

    def _wake(self) -> None:
        self._is_stale = True
        self._woken.set()


class Feeds:
    """Runs one feed for each kind of source, topic and language, for as long as a page follows it."""

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._running: dict[tuple[object, ...], tuple[Feed[Any], asyncio.Task[None]]] = {}

    @contextmanager
    def following(self, source: Source[ScreenT], page: Subscriber[ScreenT]) -> Iterator[None]:
        """Keeps the page up to date meanwhile. If a like source is running already, the page shares that one."""
        if (key := (type(source), source.topic, LANGUAGE.get())) not in self._running:
            feed = Feed(source)
            # The task inherits the language of this page.
            self._running[key] = feed, asyncio.create_task(feed.run(self._bus))
        feed, task = self._running[key]
        feed.add(page)
        try:
            yield
        finally:
            feed.remove(page)
            if not feed.pages:
                del self._running[key]
                task.cancel()

    def count(self, kind: type[Source[Any]]) -> int:
        """Returns how many pages follow sources of this class."""
        return sum(len(feed.pages) for (of, *_), (feed, _) in self._running.items() if of is kind)
