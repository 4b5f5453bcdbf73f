"""What can be asked of a game, and what it announces."""

from typing import ClassVar

import chess

from flagfall.bus.delivery import Command, Event, Reply
from flagfall.game.ending import Ending, RatingChange
from flagfall.game.terms import Terms
from flagfall.timing.online import Reading


def game_topic(game: str) -> str:
    return f"game.{game}"


class Position(Event, frozen=True):
    """A move and the position after it. Ply 0 is the starting position."""

    ply: int
    uci: str
    san: str
    fen: str


class Moved(Position, frozen=True):
    """A move that the game goes on from. Any other change is announced as a whole `GameView`."""

    legal: str
    clock: Reading
    draw_offer: chess.Color | None


class GameView(Event, frozen=True):
    terms: Terms
    positions: tuple[Position, ...]
    legal: str
    """The legal moves in UCI, with spaces between."""
    clock: Reading
    draw_offer: chess.Color | None
    frozen: bool
    awaits_verdict: bool
    ending: Ending | None
    change: RatingChange | None

    @property
    def turn(self) -> chess.Color:
        return len(self.positions) % 2 == 1

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(position.uci for position in self.positions[1:])

    @property
    def in_play(self) -> bool:
        return self.ending is None and not self.awaits_verdict

    def has_moved(self, colour: chess.Color) -> bool:
        return len(self.positions) > (1 if colour else 2)

    def after(self, event: Event) -> "GameView":
        """This view brought up to date with an event from the game's topic. An older event changes nothing."""
        if event.seq > self.seq and isinstance(event, GameView):
            return event
        if event.seq > self.seq and isinstance(event, Moved):
            positions = (*self.positions, Position(event.seq, event.ply, event.uci, event.san, event.fen))
            return GameView(
                event.seq, self.terms, positions, event.legal, event.clock, event.draw_offer, False, False, None, None
            )
        return self


class GameCommand(Command[Reply], frozen=True):
    service: ClassVar[str] = "games"
    game: str


class Begin(GameCommand[None], frozen=True):
    """Opens a game that has just been stored, and calls its players to it."""


class LookAtGame(GameCommand[GameView], frozen=True):
    pass


class Move(GameCommand[None], frozen=True):
    player: str
    uci: str
    ply: int | None = None
    thought_ms: int | None = None


class Resign(GameCommand[None], frozen=True):
    player: str


class Draw(GameCommand[None], frozen=True):
    """Yes offers or accepts a draw; no declines one."""

    player: str
    yes: bool


class Direct(GameCommand[None], frozen=True):
    """What a game's arena requires of it. Sending the same again changes nothing."""

    frozen: bool = False
    void: bool = False
    forfeit: str | None = None
    hurry: bool = False
    """The arena's time is up, so two house players should not keep the podium waiting."""
