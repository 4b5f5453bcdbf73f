"""News for a player's open pages."""

from flagfall.i18n import Message
from flagfall.infra.bus.delivery import Event


class Notice(Event, frozen=True):
    """Published on a player's topic. Their pages show the message, if any, and refresh their live parts."""

    message: Message | None = None
    url: str | None = None
    """Where a tap on the message leads."""
