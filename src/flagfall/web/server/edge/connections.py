"""The limits on connections themselves: how many, how slow, and how large a request's head. uvicorn has none."""

import asyncio
from collections import Counter
from collections.abc import Callable, Collection
from http import HTTPStatus
from typing import Any

import msgspec
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from flagfall.infra import metrics
from flagfall.web.server.edge import limits
from flagfall.web.server.edge.limits import Limits, counted_as

MOST_AWAITING_REFUSAL = 200
"""Connections beyond a limit are kept until they have asked, so that they can be told why. Further ones are cut."""

HANG_UP = "flagfall.hang_up"
"""The ASGI extension whose `close` drops the connection without finishing the reply."""

Refusal = tuple[str, int, str]
"""The limit's name in the metrics, a status, and the message."""
LARGE_HEAD = ("head_size", 431, f"A request's address and headers can hold {limits.LARGEST_HEAD:,} bytes.")
MANY_HEADERS = ("head_size", 431, f"A request can have {limits.MOST_HEADERS} headers.")
LONG_ADDRESS = ("head_size", 414, f"A request's address can hold {limits.LONGEST_ADDRESS:,} bytes.")
SLOW_REQUEST = (
    "slow_request",
    408,
    f"A request must arrive within {limits.ARRIVAL_SECONDS} s, "
    f"and 1 s more for each {limits.SLOWEST_BYTES_A_SECOND:,} bytes of its body.",
)


class Connections:
    """Tracks one server's connections, and applies their deadlines in a sweep so that none needs a timer."""

    def __init__(self, most: Limits, is_proxy: Callable[[str], bool], seconds: Callable[[], float]) -> None:
        self.seconds = seconds
        self._most, self._is_proxy = most, is_proxy
        self._by_address: Counter[str] = Counter()
        self._addresses: dict[LimitedProtocol, str] = {}
        self._awaiting_refusal: set[LimitedProtocol] = set()
        self._unread: dict[object, tuple[int, float]] = {}

    def protocol(self) -> type["LimitedProtocol"]:
        return type("Protocol", (LimitedProtocol,), {"keeper": self})

    def admit(self, connection: "LimitedProtocol") -> Refusal | None:
        host = connection.client[0] if connection.client else ""
        address, most = counted_as(host), self._most
        if len(connection.connections) - len(self._awaiting_refusal) > most.connections:
            refusal = ("connections", 503, f"The server is full: it can hold {most.connections:,} connections.")
        elif self._by_address[address] >= most.open_by_address and not self._is_proxy(host):
            refusal = ("open_connections", 429, f"One address can have {most.open_by_address:,} connections at once.")
        else:
            self._addresses[connection] = address
            self._by_address[address] += 1
            return None
        if len(self._awaiting_refusal) < MOST_AWAITING_REFUSAL:
            self._awaiting_refusal.add(connection)
        else:
            metrics.LIMITS_MET.labels(refusal[0]).inc()
            connection.transport.abort()
        return refusal

    def release(self, connection: "LimitedProtocol") -> None:
        self._awaiting_refusal.discard(connection)
        if (address := self._addresses.pop(connection, None)) is not None:
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]

    def sweep(self, connections: Collection[Any]) -> None:
        """Takes the web sockets too."""
        now, before, self._unread = self.seconds(), self._unread, {}
        for connection in list(connections):
            if unread := connection.transport.get_write_buffer_size():
                was, since = before.get(connection, (0, now))
                self._unread[connection] = unread, since if unread >= was else now
                if now - self._unread[connection][1] >= limits.UNREAD_SECONDS:
                    metrics.LIMITS_MET.labels("slow_reader").inc()
                    # Closing would wait for the buffer to drain.
                    connection.transport.abort()
            elif isinstance(connection, LimitedProtocol):
                connection.end_if_late(now)


class LimitedProtocol(HttpToolsProtocol):
    keeper: Connections
    _awaited_since: float | None
    """None while a request that has all arrived is being answered."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect_request()
        self._refusal = self.keeper.admit(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self.keeper.release(self)
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        self.keeper.release(self)
        super().handle_websocket_upgrade()

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        if not self._refusal:
            super().data_received(data)
        if self._received - self._body > limits.LARGEST_HEAD:
            self._refusal = LARGE_HEAD
        if self._refusal:
            self._refuse(self._refusal)

    def on_message_begin(self) -> None:
        super().on_message_begin()
        # ASGI has no way to break a reply off, other than one that uvicorn logs as the application's error.
        self.scope["extensions"] = {HANG_UP: {"close": self.transport.close}}
        if self._awaited_since is None:
            self._awaited_since = self.keeper.seconds()

    def on_headers_complete(self) -> None:
        if len(self.url) + sum(len(name) + len(value) for name, value in self.headers) > limits.LARGEST_HEAD:
            self._refusal = LARGE_HEAD
        elif len(self.url) > limits.LONGEST_ADDRESS:
            self._refusal = LONG_ADDRESS
        elif len(self.headers) > limits.MOST_HEADERS:
            self._refusal = MANY_HEADERS
        if self._refusal:
            raise OverflowError  # Stops the parser, and uvicorn then calls `send_400_response`.
        super().on_headers_complete()

    def send_400_response(self, msg: str) -> None:
        if not self._refusal:
            super().send_400_response(msg)

    def on_body(self, body: bytes) -> None:
        self._body += len(body)
        super().on_body(body)

    def on_message_complete(self) -> None:
        super().on_message_complete()
        self._expect_request()
        if self._is_answering():
            self._awaited_since = None

    def on_response_complete(self) -> None:
        super().on_response_complete()
        if self._awaited_since is None and not self._is_answering():
            self._expect_request()

    def end_if_late(self, now: float) -> None:
        allowed = limits.ARRIVAL_SECONDS + self._body / limits.SLOWEST_BYTES_A_SECOND
        if self._awaited_since is None or now - self._awaited_since < min(allowed, limits.LONGEST_ARRIVAL_SECONDS):
            return
        if self._received:
            self._refuse(SLOW_REQUEST)
        else:
            # Browsers open spare connections, and would take a reply on one for that of their next request.
            self.transport.close()

    def _expect_request(self) -> None:
        self._awaited_since = self.keeper.seconds()
        self._received = self._body = 0

    def _is_answering(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    def _refuse(self, refusal: Refusal) -> None:
        if self.transport.is_closing():
            return
        limit, status, message = refusal
        metrics.LIMITS_MET.labels(limit).inc()
        if not (self._is_answering() and self.cycle.response_started):
            body = msgspec.json.encode({"error": message})
            retry = f"retry-after: {limits.RETRY_SECONDS}\r\n" if status in (429, 503) else ""
            head = (
                f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\ncontent-type: application/json\r\n"
                f"content-length: {len(body)}\r\n{retry}connection: close\r\n\r\n"
            )
            self.transport.write(head.encode() + body)
        if self._is_answering():
            self.cycle.disconnected = True
        self.transport.close()
