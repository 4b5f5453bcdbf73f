"""The words in which an operation is described."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypedDict

from msgspec import Meta

from flagfall.web.api.streams import NDJSON

Schema = dict[str, Any]

JSON = "application/json"


def says(description: str) -> Meta:
    return Meta(description=description)


Instant = Annotated[int, says("Milliseconds since 1970.")]
Colour = Literal["white", "black"]


class Ok(TypedDict):
    ok: Literal[True]


class Error(TypedDict):
    error: Annotated[str, says("The cause, in words for a person.")]


@dataclass(frozen=True, slots=True)
class Value:
    """Something that a request sends."""

    name: str
    description: str
    schema: Schema
    required: bool = False


def text(name: str, description: str, *, required: bool = False, **schema: Any) -> Value:
    return Value(name, description, {"type": "string", **schema}, required)


def choice(name: str, description: str, options: Iterable[str], **schema: Any) -> Value:
    return text(name, description, enum=[str(option) for option in options], **schema)


def flag(name: str, description: str, *, required: bool = False, **schema: Any) -> Value:
    return Value(name, description, {"type": "boolean", **schema}, required)


def number(name: str, description: str, bounds: Sequence[float], *, required: bool = False, **schema: Any) -> Value:
    """`bounds` has the least, and the most if there is one."""
    limits = dict(zip(("minimum", "maximum"), bounds, strict=False))
    return Value(name, description, {"type": "number", **limits, **schema}, required)


def whole(name: str, description: str, bounds: Sequence[float], **schema: Any) -> Value:
    return number(name, description, bounds, type="integer", **schema)


@dataclass(frozen=True, slots=True)
class Reply:
    """A body of one of these shapes. In ndjson, each line is of one of them."""

    media_type: str
    shapes: tuple[object, ...]


def json(*shapes: object) -> Reply:
    return Reply(JSON, shapes)


def lines(*shapes: object) -> Reply:
    return Reply(NDJSON, shapes)


PGN = Reply("application/x-chess-pgn", (str,))


@dataclass(frozen=True, slots=True)
class Operation:
    """Its token and scopes are not stated here, but read from its route."""

    route: str
    """Such as `GET /api/account`."""
    id: str
    summary: str
    description: str = ""
    replies: Sequence[Reply] = (json(Ok),)
    values: Sequence[Value] = ()
    """Those of the path and of the query."""
    form: Sequence[Value] = ()
    plain_body: str = ""
    """What the body holds, if it is text."""
    refusals: Mapping[int, str] = field(default_factory=dict)
    """What a status means here, beyond what it means everywhere."""
