"""Taking a command to the node that owns its room, and bringing the answer back."""

import asyncio
import logging
from functools import partial
from itertools import count
from typing import Any

from cachetools import LRUCache

from flagfall.i18n import msg
from flagfall.infra.cluster import wire
from flagfall.infra.cluster.claims import Claims, OwnedElsewhere
from flagfall.infra.cluster.event_relay import Post
from flagfall.infra.cluster.lease_queries import key_of
from flagfall.infra.cluster.peers import Peers
from flagfall.infra.rooms.commands import RoomCommand, RoomName
from flagfall.infra.rooms.host import Host
from flagfall.rules.refusal import NotFound, Refused, Unavailable

log = logging.getLogger(__name__)

LONGEST_ID = 32
MOST_OWNERS_REMEMBERED = 100_000


def room_of(command: RoomCommand[Any]) -> RoomName:
    """Refuses an id that could not be a lease's key."""
    id = command.room
    if not (id.isascii() and id.isalnum() and len(id) <= LONGEST_ID):
        raise NotFound(command.not_found)
    return RoomName(command.service, id)


class Calls:
    def __init__(self, epoch: int, post: Post, host: Host, claims: Claims, peers: Peers) -> None:
        self._epoch, self._post, self._host, self._claims, self._peers = epoch, post, host, claims, peers
        self._owners: LRUCache[RoomName, int] = LRUCache(MOST_OWNERS_REMEMBERED)
        self._numbers = count()
        self._awaited: dict[int, tuple[int, asyncio.Future[Any]]] = {}

    async def call(self, room: RoomName, command: RoomCommand[Any]) -> Any:
        """Tries once, at the likeliest owner. After `OwnedElsewhere`, the next try knows the owner."""
        node, number = self._likely_owner(room), next(self._numbers)
        if node == self._epoch:
            answer = self._host.ask(room, command)
        else:
            answer = asyncio.get_running_loop().create_future()
            self._post(node, wire.Request(self._epoch, number, wire.packed(command)))
        self._awaited[number] = node, answer
        try:
            reply = await answer
        except OwnedElsewhere as moved:
            self._note_owner(room, moved.owner)
            raise
        finally:
            del self._awaited[number]
        if node == self._epoch:
            return reply
        self._note_owner(room, node)
        return wire.reply_to(command, reply)

    def serve(self, request: wire.Request) -> None:
        command = wire.unpacked(request.payload)
        self._host.ask(room_of(command), command).add_done_callback(partial(self._respond, request))

    def receive(self, response: wire.Success | wire.Failure | wire.Redirect) -> None:
        _, answer = self._awaited.get(response.number, (0, None))
        if answer is None or answer.done():
            return
        if isinstance(response, wire.Success):
            answer.set_result(response)
        elif isinstance(response, wire.Redirect):
            answer.set_exception(OwnedElsewhere(response.owner))
        else:
            answer.set_exception(wire.refusal_in(response))

    def give_up_on(self, node: int | None) -> None:
        """Fails the calls that wait for this node, or for any if it is None. Their callers try again."""
        for asked, answer in self._awaited.values():
            if node in (asked, None) and not answer.done():
                answer.set_exception(OwnedElsewhere(None))

    def _likely_owner(self, room: RoomName) -> int:
        if room in self._claims.held:
            return self._epoch
        owner = self._owners.get(room)
        return owner if owner is not None and owner in self._peers.others else self._peers.chosen_for(key_of(room))

    def _note_owner(self, room: RoomName, owner: int | None) -> None:
        if owner is not None:
            self._owners[room] = owner

    def _respond(self, request: wire.Request, answer: asyncio.Future[Any]) -> None:
        heading = self._epoch, request.number
        try:
            self._post(request.sender, wire.Success(*heading, wire.raw(answer.result())))
        except OwnedElsewhere as moved:
            self._post(request.sender, wire.Redirect(*heading, moved.owner))
        except Exception as error:
            if not isinstance(error, Refused):
                log.exception("A room failed on %s", request.payload.kind)
            told = error if isinstance(error, Refused) else Unavailable(msg("Something went wrong on the server."))
            self._post(request.sender, wire.Failure(*heading, wire.kind_of_refusal(told), told.message))
