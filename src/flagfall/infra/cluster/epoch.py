"""A node's time under one epoch. Any doubt ends it, and the rooms are then read afresh, here or elsewhere."""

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
from flagfall.infra.cluster.event_relay import EventRelay
from flagfall.infra.cluster.link import Link
from flagfall.infra.cluster.node_table import NodeTable
from flagfall.infra.cluster.peers import BEAT_SECONDS, DEAD_AFTER, Peers
from flagfall.infra.cluster.shared_presence import SharedPresence
from flagfall.infra.cluster.stranded import Stranded
from flagfall.infra.rooms.host import Host
from flagfall.rules.refusal import Unavailable

log = logging.getLogger(__name__)


class Term:
    def __init__(self, epoch: int, link: Link | None, register: NodeTable, host: Host, people: SharedPresence) -> None:
        self.epoch, self._link, self._register = epoch, link, register
        self._store, self._time, self._host = host.store, host.time, host
        self._shared_presence, self._stranded = people, Stranded()
        self._loop = asyncio.get_running_loop()
        self.ended: asyncio.Future[str] = self._loop.create_future()
        """With the cause."""
        self.peers = Peers(epoch, self._time.now())
        self.claims = Claims(self._store, epoch)
        self.calls = Calls(epoch, self._post, self._host, self.claims, self.peers)
        self.relay = EventRelay(epoch, self._post, host.bus, people)
        self._tasks: set[asyncio.Task[None]] = set()

    async def begin(self) -> None:
        self.peers.saw((await self._store.read(lease_queries.survey))[0], self._time.now())
        if self._link:
            await self._link.listen(self.epoch, self._receive)
            self._keep(self._link.keep_sending())
        self.relay.greet()
        for work in (
            self._keep_renewing,
            self._keep_watch,
            self.claims.keep_exchanging,
            self.relay.keep_telling_of_gaps,
        ):
            self._keep(work())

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
        """Runs in the writer's thread."""
        try:
            if self.ended.done():
                raise lease_queries.Retired
            lease_queries.fence(connection, self.epoch)
        except lease_queries.Retired:
            self._loop.call_soon_threadsafe(self.end, "the other nodes have taken its rooms")
            raise

    def _post(self, to: int | None, letter: wire.Letter) -> None:
        if self._link and not self.ended.done():
            self._link.send(to, letter)

    def _receive(self, letter: wire.AnyLetter) -> None:
        if self.ended.done() or self.relay.is_gone(letter.sender):
            return
        if isinstance(letter, wire.News):
            self.relay.hear(letter)
        elif isinstance(letter, wire.Request):
            self.calls.serve(letter)
        else:
            self.calls.hear(letter)

    async def _keep_renewing(self) -> None:
        """On the loop and after a round trip to NATS, so that a node which cannot take a move keeps no lease."""
        while True:
            async with asyncio.timeout(DEAD_AFTER * BEAT_SECONDS):
                if self._link:
                    await self._link.check()
                await self._register.renew(self.epoch, self._host.heartbeat.last_beat)
            self.relay.tell()
            await asyncio.sleep(BEAT_SECONDS)

    async def _keep_watch(self) -> None:
        while True:
            with suppress(Unavailable):
                await self._look_round()
            await asyncio.sleep(BEAT_SECONDS)

    async def _look_round(self) -> None:
        # A node sends nothing before its row is stored, so one that was heard and then has no row is gone.
        heard = self.relay.senders()
        members, unowned = await self._store.read(lease_queries.survey)
        found = self.peers.saw(members, self._time.now())
        for node, since in found.suspect.items():
            self._stranded.note(self._shared_presence.at_boards_through(node), since)
        is_back = partial(self._shared_presence.is_at_a_board, nodes=self.peers.trusted)
        if stranded := self._stranded.to_excuse(self._time.now(), is_back):
            self._host.excuse_players(stranded)
        for node in {*found.gone, *heard - self.peers.others.keys()}:
            self.relay.forget(node)
            self.calls.give_up_on(node)
        mine = [lease_queries.room_at(key) for key in unowned if self.peers.chosen_for(key) == self.epoch]
        # One that is held but not open could not be read last time.
        for room in [*mine, *self.claims.held]:
            self._host.wake(room)
        for node in found.dead:
            log.warning("Node %d has gone silent; its games and arenas are being taken over", node)
            await self._register.retire(node)
        if found.dead:
            await self._look_round()

    def _keep(self, work: Coroutine[Any, Any, None]) -> None:
        def on_done(task: asyncio.Task[None]) -> None:
            if not task.cancelled():
                error = task.exception()
                self.end(str(error) or "the database or NATS did not answer in time")

        task = self._loop.create_task(work)
        task.add_done_callback(on_done)
        self._tasks.add(task)
