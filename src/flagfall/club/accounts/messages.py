"""What accounts announce."""

from flagfall.infra.bus.delivery import Event

SESSIONS = "sessions"
"""The topic that carries the end of anybody's session."""


class SignedOut(Event, frozen=True):
    session_digest: str
