"""Writing to a web socket at once. Through ASGI it takes a task and a queue a socket, and a frame a reader."""

import struct
from collections.abc import Callable

import msgspec
from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import State

EXTENSION = "flagfall.outlet"
WHOLE_TEXT = 0x81
MOST_UNREAD_BYTES = 256 * 1024
"""Beyond what the system itself buffers. A page that is dropped connects again, and is sent what is current."""

_json = msgspec.json.Encoder().encode


class Encoded(bytes):
    """A message as it goes over the wire, which is the same for every socket."""

    __slots__ = ()


def encoded(message: object) -> Encoded:
    """Framed here (RFC 6455, 5.2), because the library takes several times as long over it as the JSON does."""
    text = _json(message)
    if (size := len(text)) < 126:
        return Encoded(struct.pack("!BB", WHOLE_TEXT, size) + text)
    if size < 1 << 16:
        return Encoded(struct.pack("!BBH", WHOLE_TEXT, 126, size) + text)
    return Encoded(struct.pack("!BBQ", WHOLE_TEXT, 127, size) + text)


def outlet_of(scope: Scope) -> Callable[[Encoded], None]:
    write: Callable[[Encoded], None] = scope["extensions"][EXTENSION]["write"]
    return write


class OutletProtocol(WebSocketsSansIOProtocol):
    """uvicorn's own protocol, with an ASGI extension."""

    async def run_asgi(self) -> None:
        self.scope["extensions"][EXTENSION] = {"write": self._write}
        await super().run_asgi()

    def _write(self, message: Encoded) -> None:
        transport = self.transport
        if self.conn.state is not State.OPEN or transport.is_closing():
            return
        if transport.get_write_buffer_size() > MOST_UNREAD_BYTES:
            transport.abort()
        else:
            transport.write(message)
