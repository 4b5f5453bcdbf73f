"""An offer of a game. Nothing in it is free text."""

from dataclasses import dataclass
from enum import StrEnum

import chess

from flagfall.i18n import msg
from flagfall.rules.refusal import Refused
from flagfall.rules.timing.control import Kind, TimeControl
from flagfall.rules.timing.units import DAY, MINUTE

LIVE_LIFE = 30 * MINUTE
CORRESPONDENCE_LIFE = 14 * DAY


class Status(StrEnum):
    """Where an invitation stands. The values are stored, but for `EXPIRED`, which follows from the time."""

    OPEN = "open"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    CANCELLED = "cancelled"
    EXPIRED = "expired"


CLOSED = {
    Status.ACCEPTED: msg("This invitation has already been accepted."),
    Status.DECLINED: msg("This invitation was declined."),
    Status.CANCELLED: msg("This invitation was cancelled."),
    Status.EXPIRED: msg("This invitation has expired."),
}

DECLINE_REASONS = {
    "generic": msg("Declined."),
    "later": msg("Not now. Ask again later."),
    "toofast": msg("That clock is too fast. Try a slower one."),
    "tooslow": msg("That clock is too slow. Try a faster one."),
    "timecontrol": msg("Not with that clock. Try another."),
    "rated": msg("Only rated games, please."),
    "casual": msg("Only unrated games, please."),
    "standard": msg("Only standard chess, please."),
    "variant": msg("Not that kind of chess."),
    "nobot": msg("No games against bots."),
    "onlybot": msg("Only games against bots."),
}
"""By Lichess's keys. The words are fixed, so that no text passes between players."""
NO_REASON = "generic"


@dataclass(frozen=True, slots=True)
class Proposal:
    control: TimeControl
    colour: chess.Color | None
    """The inviter's. None leaves it to chance."""
    rated: bool

    @property
    def is_correspondence(self) -> bool:
        return self.control.kind is Kind.CORRESPONDENCE

    @property
    def life_ms(self) -> int:
        return CORRESPONDENCE_LIFE if self.is_correspondence else LIVE_LIFE


@dataclass(frozen=True, slots=True)
class Invitation:
    id: str
    """The game gets the same."""
    inviter: str
    invited: str | None
    """None for a link, until somebody accepts it."""
    proposal: Proposal
    inviter_is_white: bool
    created_at: int
    rematch_of: str | None = None
    status: Status = Status.OPEN

    @property
    def expires_at(self) -> int:
        return self.created_at + self.proposal.life_ms

    @property
    def people(self) -> tuple[str, ...]:
        return (self.inviter, self.invited) if self.invited else (self.inviter,)

    def status_at(self, now: int) -> Status:
        return Status.EXPIRED if self.status is Status.OPEN and now >= self.expires_at else self.status

    def check_open(self, now: int) -> None:
        if complaint := CLOSED.get(self.status_at(now)):
            raise Refused(complaint)

    def sides(self, guest: str) -> tuple[str, str]:
        """Returns the ids of White and Black, if `guest` accepts."""
        return (self.inviter, guest) if self.inviter_is_white else (guest, self.inviter)
