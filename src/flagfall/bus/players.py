"""Where players are: connected or not, and in which game."""

from typing import ClassVar

from flagfall.bus.delivery import Command, Event, Reply
from flagfall.game.ending import Ending, RatingChange
from flagfall.game.terms import Terms

EVERYONE = "players"
"""The topic that carries the whereabouts of all players, for arenas."""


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


class IsConnected(PresenceCommand[bool], frozen=True):
    pass
