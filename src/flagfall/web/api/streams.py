"""Replies that stay open: one JSON object a line."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import AsyncExitStack, aclosing
from typing import Any

import msgspec
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from flagfall.bus.delivery import Event
from flagfall.bus.inbox import Inbox
from flagfall.bus.players import SignedOut, player_topic
from flagfall.club.signin import ends_session
from flagfall.web.site import Site

NDJSON = "application/x-ndjson"
KEEP_ALIVE_SECONDS = 7

Lines = AsyncGenerator[dict[str, Any], None]


def line(value: object) -> bytes:
    return msgspec.json.encode(value) + b"\n"


class LiveStream(Response):
    """Sends what `lines` makes of the events in its inbox, until the client, the server or the token goes."""

    media_type = NDJSON

    def __init__(self, site: Site, lines: Callable[[Inbox[Event]], Lines]) -> None:
        self.status_code, self.background = 200, None
        self.init_headers()
        self._site, self._lines = site, lines

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        inbox: Inbox[Event] = Inbox()

        async def write(body: bytes, *, more: bool = True) -> None:
            await send({"type": "http.response.body", "body": body, "more_body": more})

        async def keep_alive() -> None:
            while True:
                await asyncio.sleep(KEEP_ALIVE_SECONDS)
                await write(b"\n")

        async def notice_departure() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            inbox.close()

        token = Headers(scope=scope).get("authorization", "").partition(" ")[2].strip()
        holder = await self._site.club.sign_in.by_token(token) if token else None

        def notice_sign_out(event: Event) -> None:
            if isinstance(event, SignedOut) and ends_session(event, token):
                inbox.close()

        await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
        self._site.open_streams.add(inbox)
        helpers = [asyncio.create_task(keep_alive()), asyncio.create_task(notice_departure())]
        try:
            async with AsyncExitStack() as stack:
                if holder:
                    stack.enter_context(self._site.club.bus.listening(player_topic(holder.id), notice_sign_out))
                async for value in await stack.enter_async_context(aclosing(self._lines(inbox))):
                    await write(line(value))
        finally:
            self._site.open_streams.discard(inbox)
            for helper in helpers:
                helper.cancel()
        await write(b"", more=False)
