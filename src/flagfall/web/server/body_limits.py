"""The limits on a request's body, and the paths that take a larger one than the others."""

import asyncio
from dataclasses import dataclass

from starlette.exceptions import HTTPException
from starlette.types import Message as AsgiMessage
from starlette.types import Receive

from flagfall.i18n import Message, many

LARGEST_BODY = 16 * 1024
"""It is also the most that is parsed in one turn of the event loop."""


class BodyTooLarge(HTTPException):
    """Raised for a body over the limit.

    It is an HTTPException, because FastAPI turns any other error in reading a body into a bare 400.
    """

    def __init__(self, message: Message) -> None:
        super().__init__(413, str(message))
        self.message = message


@dataclass(frozen=True, slots=True)
class BodyLimit:
    paths: str
    """A regular expression for the whole path."""
    largest: int
    """In bytes."""
    message: Message

    def applied_to(self, receive: Receive) -> Receive:
        """Holds a body of unstated length to the limit, and hands a large one over in pieces, a piece to a turn."""
        received, rest = 0, None

        async def limited() -> AsgiMessage:
            nonlocal received, rest
            if rest:
                await asyncio.sleep(0)
            message: AsgiMessage = rest or await receive()
            body, rest = message.get("body", b""), None
            received += min(len(body), LARGEST_BODY)
            if received > self.largest:
                raise BodyTooLarge(self.message)
            if len(body) <= LARGEST_BODY:
                return message
            rest = {**message, "body": body[LARGEST_BODY:]}
            return {**message, "body": body[:LARGEST_BODY], "more_body": True}

        return limited


USUAL_LIMIT = BodyLimit(".*", LARGEST_BODY, many("A request can hold at most {count} bytes.", count=LARGEST_BODY))
