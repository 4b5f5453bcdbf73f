"""News that changes who may see what."""

from flagfall.infra.bus.delivery import Event

PRIVACY = "privacy"


class PrivacyChanged(Event, frozen=True):
    """A choice, a membership or a name has changed, so every open page and stream must check again."""
