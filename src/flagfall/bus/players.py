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


class GameStarted(Event, frozen=True):
    terms: Terms


class GameEnded(Event, frozen=True):
    terms: Terms
    ending: Ending
    plies: int
    change: RatingChange
    ratings: dict[str, int]


class SignedOut(Event, frozen=True):
    session_digest: str


class PresenceCommand(Command[Reply], frozen=True):
    service: ClassVar[str] = "presence"
    player: str


class Connect(PresenceCommand[None], frozen=True):
    """The player opened a page or an event stream."""


class Disconnect(PresenceCommand[None], frozen=True):
    pass


class IsConnected(PresenceCommand[bool], frozen=True):
    pass
