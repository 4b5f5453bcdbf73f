"""What nodes send each other, and its encoding. All the nodes of a club run the same release."""

import zlib
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, TypeVar, get_args

import msgspec

from flagfall.infra.bus.delivery import Command, Event
from flagfall.rules import refusal

COMPRESS_FROM = 32 * 1024
PLAIN, COMPRESSED = b"p", b"z"
WRAPPING = 10
"""The most bytes that a bundle adds for each letter."""

_encode = msgspec.msgpack.Encoder().encode


class Parcel(msgspec.Struct, array_like=True):
    """A command or an event, left encoded until somebody wants it."""

    kind: str
    body: msgspec.Raw


class Letter(msgspec.Struct, array_like=True, tag=True):
    sender: int


class News(Letter):
    """To everybody. `count` rises by one each time, which shows a gap; one with no parcel is sent just for that."""

    count: int
    topic: str = ""
    parcel: Parcel | None = None


class Request(Letter):
    number: int
    parcel: Parcel


class Response(Letter):
    number: int


class Done(Response):
    reply: msgspec.Raw


class Declined(Response):
    kind: str
    message: str


class Elsewhere(Response):
    owner: int | None


AnyLetter = News | Request | Done | Declined | Elsewhere
_decode = msgspec.msgpack.Decoder(AnyLetter).decode


def encoded(letter: Letter) -> bytes:
    data = _encode(letter)
    return PLAIN + data if len(data) < COMPRESS_FROM else COMPRESSED + zlib.compress(data, 1)


def opened(data: bytes) -> AnyLetter:
    letter: AnyLetter = _decode(data[1:] if data[:1] == PLAIN else zlib.decompress(data[1:]))
    return letter


def bundles(letters: Iterable[bytes], largest: int) -> Iterator[bytes]:
    """Sealed letters, in order, in as few messages as will hold them."""
    bundle: list[bytes] = []
    size = 0
    for letter in letters:
        if bundle and size + len(letter) + WRAPPING > largest:
            yield _encode(bundle)
            bundle, size = [], 0
        bundle.append(letter)
        size += len(letter) + WRAPPING
    yield _encode(bundle)


def letters_in(bundle: bytes) -> list[bytes]:
    letters: list[bytes] = _decoder(list[bytes]).decode(bundle)
    return letters


def raw(value: object) -> msgspec.Raw:
    return msgspec.Raw(_encode(value))


def packed(message: Event | Command[Any]) -> Parcel:
    return Parcel(name_of(type(message)), raw(message))


def unpacked(parcel: Parcel) -> Any:
    return _decoder(kind_named(parcel.kind)).decode(parcel.body)


def reply_to(command: Command[Any], done: Done) -> Any:
    return _decoder(reply_type(type(command))).decode(done.reply)


def refusal_in(declined: Declined) -> refusal.Refused:
    error: refusal.Refused = getattr(refusal, declined.kind)(declined.message)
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
