"""Paths that take a larger body than the others."""

from collections.abc import Callable
from dataclasses import dataclass

from starlette.responses import Response


@dataclass(frozen=True, slots=True)
class Upload:
    """The router of these paths must have the same `max_body_size`, which also holds a body of unstated length."""

    prefix: str
    largest: int
    too_large: Callable[[], Response]
