"""What invitations announce."""

from flagfall.infra.bus.delivery import Event
from flagfall.rules.game.invitation import NO_REASON, Invitation


class InvitationChanged(Event, frozen=True):
    """Tells both sides that an invitation was made or answered."""

    invitation: Invitation
    reason: str = NO_REASON
    """Why it was declined: a key of `DECLINE_REASONS`. It is told, and not stored."""
