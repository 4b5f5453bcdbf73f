"""What every page socket does: send without waiting, read until closed, and end with its session."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, nullcontext, suppress

from fastapi import WebSocket, WebSocketDisconnect
from starlette.status import WS_1000_NORMAL_CLOSURE, WS_1008_POLICY_VIOLATION

from flagfall.bus.delivery import Event
from flagfall.bus.players import SignedOut, player_topic
from flagfall.club.people import Player
from flagfall.club.signin import ends_session
from flagfall.web.edge.flood import Flood
from flagfall.web.edge.limits import SOCKET_MESSAGES, TOO_MANY_MESSAGES
from flagfall.web.site import SESSION_COOKIE, site_of
from flagfall.web.sockets.outlet import Encoded, encoded, outlet_of

PING = "ping"
PONG = encoded({"type": "Pong"})


class Channel:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._write = outlet_of(socket.scope)
        self._closing: asyncio.Task[None] | None = None

    def send(self, message: object) -> None:
        """For many sockets, pass what `encoded` gives. One that falls too far behind is dropped."""
        if self._closing is None:
            self._write(message if isinstance(message, Encoded) else encoded(message))

    @contextmanager
    def sending(self, viewer: Player | None) -> Iterator[None]:
        """The socket is closed if meanwhile the viewer's session ends."""
        bus = site_of(self._socket).club.bus
        with bus.listening(player_topic(viewer.id), self._on_player) if viewer else nullcontext():
            yield

    async def messages(self) -> AsyncIterator[str | bytes]:
        flood, count = Flood(site_of(self._socket).club.now), 0
        while (message := await self._socket.receive())["type"] == "websocket.receive" and self._closing is None:
            text, count = message.get("text") or message.get("bytes") or "", count + 1
            if count % SOCKET_MESSAGES == 0 and flood.is_under_way():
                self.send({"type": "Refused", "message": TOO_MANY_MESSAGES})
                self.hang_up(WS_1008_POLICY_VIOLATION)
            elif text == PING:
                self.send(PONG)
            else:
                yield text
        await self.closed()

    def send_away(self) -> None:
        """What the page shows is missing or hidden. It loads again, to be told so."""
        self.send({"type": "Gone"})
        self.hang_up()

    def hang_up(self, code: int = WS_1000_NORMAL_CLOSURE) -> None:
        """Nothing more is sent or obeyed. A page then connects again."""
        self._closing = self._closing or asyncio.create_task(self._close(code))

    async def closed(self) -> None:
        """Lets a hanging up finish."""
        if self._closing:
            await self._closing

    def _on_player(self, event: Event) -> None:
        if isinstance(event, SignedOut) and ends_session(event, self._socket.cookies[SESSION_COOKIE]):
            self.send({"type": "Go", "url": "/"})
            self.hang_up()

    async def _close(self, code: int) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            await self._socket.close(code)
