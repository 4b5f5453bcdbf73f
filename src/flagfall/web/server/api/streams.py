"""Replies that stay open: one JSON object a line."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterable
from contextlib import aclosing

import msgspec
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from flagfall.club.accounts.service import Player
from flagfall.i18n import verbatim
from flagfall.infra.bus.delivery import Event
from flagfall.infra.bus.inbox import Inbox
from flagfall.rules.refusal import NotSignedIn, Refused, Unavailable
from flagfall.web.server.api.routing import Reply
from flagfall.web.server.edge.connections import HANG_UP
from flagfall.web.server.sign_outs import noticing_sign_out
from flagfall.web.server.site import Site, token_of

NDJSON = "application/x-ndjson"
KEEP_ALIVE_SECONDS = 7

Lines = AsyncGenerator[Reply | msgspec.Raw, None]


def line(value: object) -> bytes:
    return msgspec.json.encode(value) + b"\n"


def all_lines(replies: Iterable[Reply]) -> Response:
    return Response(b"".join(map(line, replies)), media_type=NDJSON)


class StreamInbox(Inbox[Event]):
    """The events that a stream has yet to tell. Closing it breaks the stream off, so that its client reconnects."""

    is_finished = False
    repeated: object = None
    """A line to send in place of the blank ones that keep the stream alive."""

    def finish(self) -> None:
        """Ends the stream cleanly, which tells its client that there is nothing to come back for."""
        self.is_finished = True
        self.close()


class LiveStream(Response):
    """Sends what `lines` makes of the events in its inbox, until the client, the server or the token goes."""

    media_type = NDJSON

    def __init__(
        self, site: Site, holder: Player, lines: Callable[[StreamInbox], Lines], *, opens_with_a_line: bool = False
    ) -> None:
        self.status_code, self.background = 200, None
        self.init_headers()
        self._site, self._holder, self._lines = site, holder, lines
        self._may_be_blank = not opens_with_a_line

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        inbox, site, token = StreamInbox(), self._site, token_of(HTTPConnection(scope))

        async def notice_departure() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            inbox.close()

        with noticing_sign_out(site.bus, self._holder.id, token, site.tokens.grant, inbox.finish):
            # It may have been revoked since the route checked it, before anything was listening.
            if await site.tokens.grant(token) is None:
                raise NotSignedIn(verbatim("No such token."))
            await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
            departure = asyncio.create_task(notice_departure())
            try:
                # lichess-bot comes back at once, and starts another engine for each game that it is told of again.
                if not self._site.is_stopping:
                    await self._send_lines(inbox, send)
                if inbox.is_finished:
                    await send({"type": "http.response.body"})
                else:
                    scope["extensions"][HANG_UP]["close"]()
                    await departure
            finally:
                departure.cancel()

    async def _send_lines(self, inbox: StreamInbox, send: Send) -> None:
        async def write(body: bytes) -> None:
            await send({"type": "http.response.body", "body": body, "more_body": True})

        async def keep_alive() -> None:
            while True:
                await asyncio.sleep(KEEP_ALIVE_SECONDS)
                if self._may_be_blank:
                    await write(b"\n" if inbox.repeated is None else line(inbox.repeated))

        self._site.open_streams.add(inbox)
        keeping_alive = asyncio.create_task(keep_alive())
        try:
            async with aclosing(self._lines(inbox)) as values:
                async for value in values:
                    await write(line(value))
                    self._may_be_blank = True
        except Unavailable:
            pass
        except Refused:
            # It is too late to refuse, so the stream just ends. Opening it again gives the reason.
            inbox.finish()
        finally:
            self._site.open_streams.discard(inbox)
            keeping_alive.cancel()
