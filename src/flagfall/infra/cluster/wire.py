"""What nodes send each other, and its encoding. All the nodes of a club run the same release."""

import zlib
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, TypeVar, get_args

import msgspec

from flagfall.i18n import Message
from flagfall.infra.bus.delivery import Command, Event
from flagfall.rules import refusal

COMPRESS_FROM = 32 * 1024
PLAIN, COMPRESSED = b"p", b"z"
BUNDLE_OVERHEAD = 10
"""The most bytes that a bundle adds for each packet."""

_encode = msgspec.msgpack.Encoder().encode


class Payload(msgspec.Struct, array_like=True):
    """A command or an event, left encoded until somebody wants it."""

    kind: str
    body: msgspec.Raw


class Packet(msgspec.Struct, array_like=True, tag=True):
    sender: int


class Broadcast(Packet):
    """An event for all nodes. `count` rises by one each time, so a loss shows. One with no payload only counts."""

    count: int
    topic: str = ""
    payload: Payload | None = None


class Request(Packet):
    number: int
    payload: Payload


class Response(Packet):
    number: int


class Success(Response):
    reply: msgspec.Raw


class Failure(Response):
    kind: str
    message: Message


class Redirect(Response):
    """Another node owns the room."""

    owner: int | None


AnyPacket = Broadcast | Request | Success | Failure | Redirect
_decode = msgspec.msgpack.Decoder(AnyPacket).decode


def encoded(packet: Packet) -> bytes:
    data = _encode(packet)
    return PLAIN + data if len(data) < COMPRESS_FROM else COMPRESSED + zlib.compress(data, 1)


def decoded(data: bytes) -> AnyPacket:
    packet: AnyPacket = _decode(data[1:] if data[:1] == PLAIN else zlib.decompress(data[1:]))
    return packet


def bundles(packets: Iterable[bytes], largest: int) -> Iterator[bytes]:
    """Packs encoded packets, in order, into as few NATS messages as will hold them."""
    bundle: list[bytes] = []
    size = 0
    for packet in packets:
        if bundle and size + len(packet) + BUNDLE_OVERHEAD > largest:
            yield _encode(bundle)
            bundle, size = [], 0
        bundle.append(packet)
        size += len(packet) + BUNDLE_OVERHEAD
    yield _encode(bundle)


def packets_in(bundle: bytes) -> list[bytes]:
    packets: list[bytes] = _decoder(list[bytes]).decode(bundle)
    return packets


def raw(value: object) -> msgspec.Raw:
    return msgspec.Raw(_encode(value))


def packed(message: Event | Command[Any]) -> Payload:
    return Payload(name_of(type(message)), raw(message))


def unpacked(payload: Payload) -> Any:
    return _decoder(kind_named(payload.kind)).decode(payload.body)


def reply_to(command: Command[Any], done: Success) -> Any:
    return _decoder(reply_type(type(command))).decode(done.reply)


def refusal_in(failure: Failure) -> refusal.Refused:
    error: refusal.Refused = getattr(refusal, failure.kind)(failure.message)
    return error


def kind_of_refusal(error: refusal.Refused) -> str:
    return next(kind.__name__ for kind in type(error).__mro__ if kind.__module__ == refusal.__name__)


def kinds() -> Iterator[type]:
    waiting: list[type] = [Event, Command]
    while waiting:
        yield (kind := waiting.pop())
        waiting += kind.__subclasses__()


def name_of(kind: type) -> str:
    """A message's name includes its module, so that two features can each have a `Join`."""
    return f"{kind.__module__.removeprefix('flagfall.')}.{kind.__qualname__}"


@cache
def kind_named(name: str) -> type:
    (kind,) = {kind for kind in kinds() if name_of(kind) == name}
    return kind


@cache
def reply_type(kind: type) -> Any:
    """The `Reply` that the command, or the nearest of its bases, was declared with."""
    declared = (get_args(base) for one in kind.__mro__ for base in vars(one).get("__orig_bases__", ()))
    return next(arguments[0] for arguments in declared if arguments and not isinstance(arguments[0], TypeVar))


@cache
def _decoder(kind: Any) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(kind)
