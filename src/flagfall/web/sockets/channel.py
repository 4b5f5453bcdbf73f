"""What every page socket does: send from a bounded queue, read until closed, and end with its session."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, contextmanager, suppress

import msgspec
from fastapi import WebSocket, WebSocketDisconnect

from flagfall.bus.delivery import Event
from flagfall.bus.inbox import Inbox
from flagfall.bus.players import SignedOut, player_topic
from flagfall.club.people import Player
from flagfall.club.signin import ends_session
from flagfall.web.site import SESSION_COOKIE, site_of

encode = msgspec.json.Encoder().encode
PING = "ping"


class Channel:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._outbox: Inbox[object] = Inbox()
        self.send = self._outbox.put
        self.is_open = True

    @contextmanager
    def sending(self, viewer: Player | None) -> Iterator[None]:
        with ExitStack() as stack:
            stack.callback(asyncio.create_task(self._pump()).cancel)
            if viewer:
                stack.enter_context(site_of(self._socket).club.bus.listening(player_topic(viewer.id), self._on_player))
            yield

    async def messages(self) -> AsyncIterator[str | bytes]:
        while (message := await self._socket.receive())["type"] == "websocket.receive" and self.is_open:
            text = message.get("text") or message.get("bytes") or ""
            if text == PING:
                self.send({"type": "Pong"})
            else:
                yield text

    def send_away(self) -> None:
        """What the page shows is missing or hidden. It loads again, to be told so."""
        self.is_open = False
        self.send({"type": "Gone"})
        self._outbox.close()

    def hang_up(self) -> None:
        self._outbox.close()

    def _on_player(self, event: Event) -> None:
        if isinstance(event, SignedOut) and ends_session(event, self._socket.cookies[SESSION_COOKIE]):
            self.is_open = False
            self.send({"type": "Go", "url": "/"})
            self._outbox.close()

    async def _pump(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while (message := await self._outbox.get()) is not None:
                await self._socket.send({"type": "websocket.send", "text": encode(message).decode()})
            await self._socket.close()
