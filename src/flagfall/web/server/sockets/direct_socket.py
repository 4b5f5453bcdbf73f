"""Writing to a web socket, and hearing from it, at once. ASGI puts a queue and a task in the way of each message."""

from collections.abc import Callable

import msgspec
from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State

EXTENSION = "flagfall.direct_socket"
MOST_UNREAD_BYTES = 256 * 1024
"""Beyond what the system itself buffers. A page that is dropped connects again, and is sent what is current."""

_json = msgspec.json.Encoder().encode


class Encoded(bytes):
    """A message as it goes over the wire, which is the same for every socket."""

    __slots__ = ()


def encoded(message: object) -> Encoded:
    return Encoded(Frame(Opcode.TEXT, _json(message)).serialize(mask=False))


class DirectSocketProtocol(WebSocketsSansIOProtocol):
    """uvicorn's own protocol, with an ASGI extension."""

    take: Callable[[str], bool] | None = None
    """Is offered a message when none is queued. If it declines, the message goes through ASGI."""

    async def run_asgi(self) -> None:
        self.scope["extensions"][EXTENSION] = {"protocol": self}
        await super().run_asgi()

    def handle_text(self, event: Frame) -> None:
        text = bytes(event.data)
        # Joining fragments and checking UTF-8 are left to uvicorn.
        if not (self.take and event.fin and text.isascii() and self.queue.empty() and self.take(text.decode())):
            super().handle_text(event)

    def write(self, message: Encoded) -> None:
        transport = self.transport
        if self.conn.state is not State.OPEN or transport.is_closing():
            return
        if transport.get_write_buffer_size() > MOST_UNREAD_BYTES:
            transport.abort()
        else:
            transport.write(message)


def protocol_of(scope: Scope) -> DirectSocketProtocol:
    protocol: DirectSocketProtocol = scope["extensions"][EXTENSION]["protocol"]
    return protocol
