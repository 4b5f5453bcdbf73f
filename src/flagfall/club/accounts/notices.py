"""News for a player's open pages."""

from flagfall.infra.bus.delivery import Event


class Notice(Event, frozen=True):
    """Published on a player's topic. Their pages show the text, if any, and refresh their live parts."""

    text: str = ""
    url: str | None = None
    """Where a tap on the text leads."""
