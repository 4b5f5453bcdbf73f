"""One connection to NATS. It is never resumed, since what it missed would be unknown: a node makes another."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.errors import Error as NatsError

from flagfall.i18n import many, verbatim
from flagfall.infra.cluster.wire import BUNDLE_OVERHEAD, AnyPacket, Packet, bundles, decoded, encoded, packets_in
from flagfall.rules.refusal import Unavailable

log = logging.getLogger(__name__)

WAIT_SECONDS = 3
REST_SECONDS = 0.005
"""A NATS message costs far more than a packet in it, so the sender pauses while more packets gather."""


class NatsConnection:
    def __init__(self, url: str, club: str) -> None:
        self._servers, self._subject = [server.strip() for server in url.split(",")], f"flagfall.{club}"
        self._client = Client()
        self._outbox: defaultdict[int | None, list[bytes]] = defaultdict(list)
        self._waiting = asyncio.Event()
        self._fault: Exception | None = None

    async def open(self) -> None:
        try:
            await self._client.connect(
                self._servers,
                error_cb=self._note_fault,
                allow_reconnect=False,
                max_reconnect_attempts=1,
                reconnect_time_wait=0,
                connect_timeout=WAIT_SECONDS,
                no_echo=True,
            )
        except (NatsError, OSError, ValueError) as error:
            raise Unavailable(verbatim(f"Cannot reach NATS at {self._hosts()}: {self._fault or error}.")) from None

    async def listen(self, epoch: int, receive: Callable[[AnyPacket], None]) -> None:
        async def on_message(message: Msg) -> None:
            for packet in packets_in(message.data):
                try:
                    receive(decoded(packet))
                except Exception:
                    log.exception("Could not read a message from another node. Do all run the same release?")

        with self._answering():
            for address in "all", epoch:
                await self._client.subscribe(f"{self._subject}.{address}", cb=on_message)
        await self.check()

    def send(self, to: int | None, packet: Packet) -> None:
        """Queues a packet for one node, or for all the others if `to` is None."""
        data = encoded(packet)
        if len(data) + BUNDLE_OVERHEAD > self._client.max_payload:
            raise Unavailable(
                many("That takes {count} bytes between servers. Raise max_payload in NATS's settings.", count=len(data))
            )
        self._outbox[to].append(data)
        self._waiting.set()

    async def keep_sending(self) -> None:
        while await self._waiting.wait():
            self._waiting.clear()
            await self._empty_outbox()
            await asyncio.sleep(REST_SECONDS)

    async def check(self) -> None:
        """Makes a round trip to NATS, or raises `Unavailable`."""
        with self._answering():
            await self._client.flush(WAIT_SECONDS)

    async def close(self) -> None:
        if not self._client.is_connected:
            return
        for step in self._empty_outbox, self._client.close:
            with suppress(NatsError, OSError):
                async with asyncio.timeout(1):
                    await step()

    async def _empty_outbox(self) -> None:
        outbox, self._outbox = self._outbox, defaultdict(list)
        for to, packets in outbox.items():
            for bundle in bundles(packets, self._client.max_payload):
                await self._client.publish(f"{self._subject}.{to or 'all'}", bundle)

    @contextmanager
    def _answering(self) -> Iterator[None]:
        try:
            yield
        except (NatsError, OSError) as error:
            raise Unavailable(verbatim(f"NATS at {self._hosts()} does not answer: {error}.")) from None

    async def _note_fault(self, error: Exception) -> None:
        self._fault = error

    def _hosts(self) -> str:
        """Returns the addresses without any password."""
        return ", ".join(server.rpartition("@")[2].rpartition("//")[2] for server in self._servers)
