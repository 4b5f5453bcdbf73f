"""Where players are: connected or not, and in which game."""

from typing import ClassVar, Literal

from flagfall.infra.bus.delivery import Command, Event, Reply
from flagfall.rules.game.ending import Ending, RatingChange
from flagfall.rules.game.invitation import NO_REASON, Invitation
from flagfall.rules.game.terms import Terms
from flagfall.rules.timing.berserk import NOBODY, Berserkers

EVERYONE = "players"
"""The topic that carries the activity of all players, for arenas."""
SESSIONS = "sessions"
"""The topic that carries the end of anybody's session."""


def player_topic(player: str) -> str:
    return f"player.{player}"


class PresenceChanged(Event, frozen=True):
    player: str
    connected: bool
    for_good: bool = False
    """They said that they were leaving, so they are not just between two pages."""


class GameStarted(Event, frozen=True):
    terms: Terms


class GameEnded(Event, frozen=True):
    terms: Terms
    ending: Ending
    plies: int
    change: RatingChange
    ratings: dict[str, int]
    berserk: Berserkers = NOBODY


class CorrespondenceChanged(Event, frozen=True):
    """Not `GameStarted` or `GameEnded`, because such a game calls nobody to the board and keeps nobody busy."""

    terms: Terms
    stage: Literal["started", "ended"]


class InvitationChanged(Event, frozen=True):
    """It was made or answered. Both sides hear of it."""

    invitation: Invitation
    reason: str = NO_REASON
    """Why it was declined: a key of `DECLINE_REASONS`. It is told, and not stored."""


class Claimed(Event, frozen=True):
    """An organiser's arena is running, and wants these entrants."""

    players: tuple[str, ...]


class SignedOut(Event, frozen=True):
    session_digest: str


class PresenceCommand(Command[Reply], frozen=True):
    service: ClassVar[str] = "presence"
    player: str


class Connect(PresenceCommand[None], frozen=True):
    """The player opened a page or an event stream."""


class Disconnect(PresenceCommand[None], frozen=True):
    pass


class Leave(PresenceCommand[None], frozen=True):
    """The player is handing the device over. Opening any page takes that back."""


class Attend(PresenceCommand[None], frozen=True):
    """The player opened or closed a game's stream. That is being at the board, but not being free for an arena."""

    yes: bool


class AwaySince(PresenceCommand[int | None], frozen=True):
    """When the player closed their last page or stream; None while one is open."""


class IsConnected(PresenceCommand[bool], frozen=True):
    pass
