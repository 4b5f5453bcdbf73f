"""What every page socket does: send without waiting, read until closed, and end with its session."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext, suppress

from fastapi import WebSocket, WebSocketDisconnect
from starlette.status import WS_1000_NORMAL_CLOSURE, WS_1008_POLICY_VIOLATION, WS_1011_INTERNAL_ERROR

from flagfall.club.accounts.service import Player
from flagfall.i18n import msg
from flagfall.i18n.languages import LANGUAGE, say
from flagfall.rules.refusal import Refused
from flagfall.web.server.edge.limits import SOCKET_MESSAGES, TOO_MANY_MESSAGES
from flagfall.web.server.edge.message_limit import MessageLimit
from flagfall.web.server.session_cookie import session_of
from flagfall.web.server.sign_outs import noticing_sign_out
from flagfall.web.server.site import site_of
from flagfall.web.server.sockets.direct_socket import Encoded, encoded, protocol_of

log = logging.getLogger(__name__)

PING = "ping"
PONG = encoded({"type": "Pong"})

Handler = Callable[[str | bytes], Awaitable[None]]


def _only_sends(_: str | bytes) -> Awaitable[None]:
    raise Refused(msg("This socket only sends."))


class Channel:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._protocol = protocol_of(socket.scope)
        self._closing: asyncio.Task[None] | None = None
        self._under_way: asyncio.Future[None] | None = None
        self.language = LANGUAGE.get()
        """Its reader's. Frames and events arrive in callbacks, outside the context of the socket's request."""
        self._count = 0

    def send(self, message: object) -> None:
        """Sends a message, and drops a socket that falls too far behind. For many sockets, pass an `Encoded`."""
        if self._closing is None:
            self._protocol.write(message if isinstance(message, Encoded) else encoded(message))

    def until_signed_out(self, viewer: Player | None) -> AbstractContextManager[None]:
        """Closes the socket if the viewer's session ends while the block runs."""
        if viewer is None:
            return nullcontext()
        site, session = site_of(self._socket), session_of(self._socket)
        return noticing_sign_out(site.bus, viewer.id, session, site.sign_in.by_session, self.close_as_signed_out)

    async def serve(self, handle: Handler = _only_sends) -> None:
        """Until the socket closes, handles its messages one at a time, in order, and sends back any refusal."""
        self._handle, self._message_limit = handle, MessageLimit(site_of(self._socket).now)
        try:
            while self._closing is None:
                self._protocol.take = self._take
                message = await self._socket.receive()
                self._protocol.take = None
                if self._under_way:
                    await asyncio.wait([self._under_way])
                if message["type"] != "websocket.receive":
                    break
                self._take(message.get("text") or message.get("bytes") or "")
        finally:
            self._protocol.take = None
            if self._under_way:
                self._under_way.cancel()
        await self.closed()

    def close_as_gone(self) -> None:
        """Closes the socket because what the page shows is missing or hidden, which makes the page reload."""
        self.send({"type": "Gone"})
        self.hang_up()

    def close_as_signed_out(self) -> None:
        """Closes the socket because the sign-in that the page shows has ended."""
        self.send({"type": "Go", "url": "/"})
        self.hang_up()

    def hang_up(self, code: int = WS_1000_NORMAL_CLOSURE) -> None:
        """Starts closing the socket, after which nothing is sent or handled. A page then connects again."""
        self._closing = self._closing or asyncio.create_task(self._close(code))

    async def closed(self) -> None:
        """Waits until a close that `hang_up` started has finished."""
        if self._closing:
            await self._closing

    def _take(self, text: str | bytes) -> bool:
        if self._under_way or self._closing:
            return False
        self._count += 1
        if self._count % SOCKET_MESSAGES == 0 and self._message_limit.is_under_way():
            self.send({"type": "Refused", "message": say(TOO_MANY_MESSAGES, self.language)})
            self.hang_up(WS_1008_POLICY_VIOLATION)
        elif text == PING:
            self.send(PONG)
        else:
            try:
                self._under_way = asyncio.ensure_future(self._handle(text))
                self._under_way.add_done_callback(self._note_outcome)
            except Exception as error:
                self._report(error)
        return True

    def _note_outcome(self, outcome: asyncio.Future[None]) -> None:
        self._under_way = None
        if not outcome.cancelled() and (error := outcome.exception()):
            self._report(error)

    def _report(self, error: BaseException) -> None:
        if isinstance(error, Refused):
            self.send({"type": "Refused", "message": say(error.message, self.language)})
        else:
            log.error("A socket's message failed", exc_info=error)
            self.hang_up(WS_1011_INTERNAL_ERROR)

    async def _close(self, code: int) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            await self._socket.close(code)
