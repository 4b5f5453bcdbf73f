"""What can be asked of an arena, and what it announces."""

from itertools import islice
from typing import ClassVar

import msgspec

from flagfall.arena.entrant import Status
from flagfall.arena.plan import Plan
from flagfall.arena.result import Pairing
from flagfall.arena.sheet import Sheet
from flagfall.arena.state import Phase
from flagfall.bus.delivery import Command, Event, Reply

PODIUM_PLACES = 3


def arena_topic(arena: str) -> str:
    return f"arena.{arena}"


class ArenaChanged(Event, frozen=True):
    pass


class Standing(msgspec.Struct, frozen=True):
    player: str
    rank: int
    sheet: Sheet
    status: Status
    paused: bool
    game: str | None


class ArenaView(Event, frozen=True):
    plan: Plan
    phase: Phase
    frozen: bool
    countdown_ms: int
    """Until the start, or until time is up."""
    ends_at: int
    """The instant at which time is up, as things stand."""
    standings: tuple[Standing, ...]
    removed: tuple[str, ...]
    under_way: tuple[Pairing, ...]
    """The game of the best-placed player first."""

    @property
    def podium(self) -> tuple[Standing, ...]:
        """The first three of those who played, once the last game is over."""
        played = (standing for standing in self.standings if standing.sheet.marks)
        return tuple(islice(played, PODIUM_PLACES)) if self.phase is Phase.FINISHED else ()


class ArenaCommand(Command[Reply], frozen=True):
    service: ClassVar[str] = "arenas"
    arena: str


class LookAtArena(ArenaCommand[ArenaView], frozen=True):
    pass


class Join(ArenaCommand[None], frozen=True):
    player: str
    rating: int
    eager: bool = False


class Pause(ArenaCommand[None], frozen=True):
    player: str


class Remove(ArenaCommand[None], frozen=True):
    player: str
    removed: bool = True


class Freeze(ArenaCommand[None], frozen=True):
    frozen: bool


class End(ArenaCommand[None], frozen=True):
    void: bool
