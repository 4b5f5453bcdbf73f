"""Noticing that the session or token behind an open socket or stream has ended."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

from flagfall.club.accounts.messages import SignedOut
from flagfall.club.accounts.sessions import ends_session
from flagfall.infra.bus.delivery import Bus, Event, Missed
from flagfall.infra.rooms.presence import player_topic
from flagfall.rules.refusal import Unavailable

RETRY_SECONDS = 1


@contextmanager
def noticing_sign_out(
    bus: Bus, player: str, secret: str, look_up: Callable[[str], Awaitable[object]], on_end: Callable[[], None]
) -> Iterator[None]:
    """Calls `on_end` if this session or token ends while the block runs.

    `look_up` gives None for a secret that no longer works. It is asked when another node's news may be lost.
    """
    asking: asyncio.Task[None] | None = None

    async def ask() -> None:
        while True:
            with suppress(Unavailable):
                if await look_up(secret) is None:
                    on_end()
                return
            await asyncio.sleep(RETRY_SECONDS)

    def hear(event: Event) -> None:
        nonlocal asking
        if isinstance(event, SignedOut) and ends_session(event, secret):
            on_end()
        elif isinstance(event, Missed):
            if asking:
                asking.cancel()
            asking = asyncio.create_task(ask())

    try:
        with bus.listening(player_topic(player), hear):
            yield
    finally:
        if asking:
            asking.cancel()
