"""Replies that stay open: one JSON object a line."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from typing import Any

import msgspec
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from flagfall.bus.delivery import Event
from flagfall.bus.inbox import Inbox
from flagfall.club.people import Player
from flagfall.refusal import NotSignedIn, Refused
from flagfall.web.sign_outs import noticing_sign_out
from flagfall.web.site import Site, token_of

NDJSON = "application/x-ndjson"
KEEP_ALIVE_SECONDS = 7

Lines = AsyncGenerator[dict[str, Any] | msgspec.Raw, None]


def line(value: object) -> bytes:
    return msgspec.json.encode(value) + b"\n"


class LiveStream(Response):
    """Sends what `lines` makes of the events in its inbox, until the client, the server or the token goes."""

    media_type = NDJSON

    def __init__(
        self, site: Site, holder: Player, lines: Callable[[Inbox[Event]], Lines], *, opens_with_a_line: bool = False
    ) -> None:
        self.status_code, self.background = 200, None
        self.init_headers()
        self._site, self._holder, self._lines = site, holder, lines
        self._may_be_blank = not opens_with_a_line

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        inbox: Inbox[Event] = Inbox()
        club, token = self._site.club, token_of(HTTPConnection(scope))

        with noticing_sign_out(club.bus, self._holder.id, token, club.tokens.grant, inbox.close):
            # It may have been revoked since the route checked it, before anything was listening.
            if await club.tokens.grant(token) is None:
                raise NotSignedIn("No such token.")
            await self._serve(inbox, receive, send)

    async def _serve(self, inbox: Inbox[Event], receive: Receive, send: Send) -> None:
        async def write(body: bytes, *, more: bool = True) -> None:
            await send({"type": "http.response.body", "body": body, "more_body": more})

        async def keep_alive() -> None:
            while True:
                await asyncio.sleep(KEEP_ALIVE_SECONDS)
                if self._may_be_blank:
                    await write(b"\n")

        async def notice_departure() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            inbox.close()

        await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
        self._site.open_streams.add(inbox)
        helpers = [asyncio.create_task(keep_alive()), asyncio.create_task(notice_departure())]
        try:
            # It is too late to refuse, so the stream just ends. Opening it again gives the reason.
            with suppress(Refused):
                async with aclosing(self._lines(inbox)) as values:
                    async for value in values:
                        await write(line(value))
                        self._may_be_blank = True
        finally:
            self._site.open_streams.discard(inbox)
            for helper in helpers:
                helper.cancel()
        await write(b"", more=False)
