"""Describing the values that a request sends, for the OpenAPI document."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

Schema = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Value:
    name: str
    description: str
    schema: Schema
    required: bool = False


def text(name: str, description: str, *, required: bool = False, **schema: Any) -> Value:
    return Value(name, description, {"type": "string", **schema}, required)


def choice(name: str, description: str, options: Iterable[str], **schema: Any) -> Value:
    return text(name, description, enum=[str(option) for option in options], **schema)


def flag(name: str, description: str, **schema: Any) -> Value:
    return text(name, description, type="boolean", **schema)


def number(name: str, description: str, bounds: Sequence[float], **schema: Any) -> Value:
    """Describes a numeric parameter. `bounds` has the least, and the most if there is one."""
    limits = dict(zip(("minimum", "maximum"), bounds, strict=False))
    return text(name, description, **{"type": "number", **limits, **schema})


def whole(name: str, description: str, bounds: Sequence[float], **schema: Any) -> Value:
    return number(name, description, bounds, type="integer", **schema)


NAME = text("name", "A player's name, in any case.")
GAME = text("game", "The game's id.")
ARENA = text("arena", "The arena's id.")
MOST = whole("nb", "The most to list.", (0,))
