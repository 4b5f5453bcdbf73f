"""The limits on a request's body, and the paths that take a larger one than the others."""

import asyncio
from dataclasses import dataclass

from starlette.exceptions import HTTPException
from starlette.types import Message, Receive

LARGEST_BODY = 16 * 1024
"""It is also the most that is parsed in one turn of the event loop."""


@dataclass(frozen=True, slots=True)
class BodyLimit:
    paths: str
    """A regular expression for the whole path."""
    largest: int
    """In bytes."""
    message: str

    def applied_to(self, receive: Receive) -> Receive:
        """Holds a body of unstated length to the limit, and hands a large one over in pieces, a piece to a turn."""
        received, rest = 0, None

        async def limited() -> Message:
            nonlocal received, rest
            if rest:
                await asyncio.sleep(0)
            message: Message = rest or await receive()
            body, rest = message.get("body", b""), None
            received += min(len(body), LARGEST_BODY)
            if received > self.largest:
                raise HTTPException(413, self.message)
            if len(body) <= LARGEST_BODY:
                return message
            rest = {**message, "body": body[LARGEST_BODY:]}
            return {**message, "body": body[:LARGEST_BODY], "more_body": True}

        return limited


USUAL_LIMIT = BodyLimit(".*", LARGEST_BODY, f"A request can hold at most {LARGEST_BODY} bytes.")
