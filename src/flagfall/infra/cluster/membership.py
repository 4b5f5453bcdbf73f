"""A node's membership of the cluster, from joining until it loses touch. The epoch is the membership's number."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from sqlalchemy import Connection

from flagfall.infra.cluster import lease_queries, wire
from flagfall.infra.cluster.calls import Calls
from flagfall.infra.cluster.claims import Claims
from flagfall.infra.cluster.cut_off_players import CutOffPlayers
from flagfall.infra.cluster.event_relay import EventRelay
from flagfall.infra.cluster.nats_connection import NatsConnection
from flagfall.infra.cluster.node_table import NodeTable
from flagfall.infra.cluster.peers import BEAT_SECONDS, DEAD_AFTER, Peers
from flagfall.infra.cluster.shared_presence import SharedPresence
from flagfall.infra.rooms.host import Host
from flagfall.rules.refusal import Unavailable

log = logging.getLogger(__name__)


class Membership:
    """It ends as soon as the node cannot be sure of its leases. Its rooms are then dropped, and read afresh."""

    def __init__(
        self,
        epoch: int,
        connection: NatsConnection | None,
        node_table: NodeTable,
        host: Host,
        shared_presence: SharedPresence,
    ) -> None:
        self.epoch, self._nats_connection, self._node_table = epoch, connection, node_table
        self._store, self._time, self._host = host.store, host.time, host
        self._shared_presence, self._cut_off = shared_presence, CutOffPlayers()
        self._loop = asyncio.get_running_loop()
        self.ended: asyncio.Future[str] = self._loop.create_future()
        """Resolves to the cause."""
        self.peers = Peers(epoch, self._time.now())
        self.claims = Claims(self._store, epoch)
        self.calls = Calls(epoch, self._post, self._host, self.claims, self.peers)
        self.relay = EventRelay(epoch, self._post, host.bus, shared_presence)
        self._tasks: set[asyncio.Task[None]] = set()

    async def begin(self) -> None:
        self.peers.saw((await self._store.read(lease_queries.nodes_and_unowned_rooms))[0], self._time.now())
        if self._nats_connection:
            await self._nats_connection.listen(self.epoch, self._receive)
            self._run_until_ended(self._nats_connection.keep_sending())
        self.relay.announce_arrival()
        for work in (
            self._keep_renewing,
            self._keep_checking_peers,
            self.claims.keep_exchanging,
            self.relay.keep_reporting_gaps,
        ):
            self._run_until_ended(work())

    def end(self, cause: str) -> None:
        if self.ended.done():
            return
        self.ended.set_result(cause)
        for task in self._tasks:
            task.cancel()
        self._host.drop_rooms()
        self.calls.give_up_on(None)
        for node in self.relay.senders():
            self._shared_presence.forget(node)

    def fence(self, connection: Connection) -> None:
        """Refuses a transaction once this membership has ended. It runs in the writer's thread."""
        try:
            if self.ended.done():
                raise lease_queries.Retired
            lease_queries.fence(connection, self.epoch)
        except lease_queries.Retired:
            self._loop.call_soon_threadsafe(self.end, "the other nodes have taken its rooms")
            raise

    def _post(self, to: int | None, packet: wire.Packet) -> None:
        if self._nats_connection and not self.ended.done():
            self._nats_connection.send(to, packet)

    def _receive(self, packet: wire.AnyPacket) -> None:
        if self.ended.done() or self.relay.is_gone(packet.sender):
            return
        if isinstance(packet, wire.Broadcast):
            self.relay.receive(packet)
        elif isinstance(packet, wire.Request):
            self.calls.serve(packet)
        else:
            self.calls.receive(packet)

    async def _keep_renewing(self) -> None:
        """Renews on the loop and after a round trip to NATS, so a node that cannot take a move loses its leases."""
        while True:
            async with asyncio.timeout(DEAD_AFTER * BEAT_SECONDS):
                if self._nats_connection:
                    await self._nats_connection.check()
                await self._node_table.renew(self.epoch, self._host.heartbeat.last_beat)
            self.relay.broadcast()
            await asyncio.sleep(BEAT_SECONDS)

    async def _keep_checking_peers(self) -> None:
        while True:
            with suppress(Unavailable):
                await self._check_peers()
            await asyncio.sleep(BEAT_SECONDS)

    async def _check_peers(self) -> None:
        # A node sends nothing before its row is stored, so one that was heard and then has no row is gone.
        heard = self.relay.senders()
        members, unowned = await self._store.read(lease_queries.nodes_and_unowned_rooms)
        found = self.peers.saw(members, self._time.now())
        for node, since in found.suspect.items():
            self._cut_off.note(self._shared_presence.at_boards_through(node), since)
        is_back = partial(self._shared_presence.is_at_a_board, nodes=self.peers.trusted)
        if cut_off := self._cut_off.to_excuse(self._time.now(), is_back):
            self._host.excuse_players(cut_off)
        for node in {*found.gone, *heard - self.peers.others.keys()}:
            self.relay.forget(node)
            self.calls.give_up_on(node)
        mine = [lease_queries.room_at(key) for key in unowned if self.peers.chosen_for(key) == self.epoch]
        # One that is held but not open could not be read last time.
        for room in [*mine, *self.claims.held]:
            self._host.wake(room)
        for node in found.dead:
            log.warning("Node %d has gone silent; its games and arenas are being taken over", node)
            await self._node_table.retire(node)
        if found.dead:
            await self._check_peers()

    def _run_until_ended(self, work: Coroutine[Any, Any, None]) -> None:
        def on_done(task: asyncio.Task[None]) -> None:
            if not task.cancelled():
                error = task.exception()
                self.end(str(error) or "the database or NATS did not answer in time")

        task = self._loop.create_task(work)
        task.add_done_callback(on_done)
        self._tasks.add(task)
