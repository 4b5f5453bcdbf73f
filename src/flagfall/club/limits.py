"""The bounds on what an organiser may ask for."""

from flagfall.arena.plan import Waits
from flagfall.refusal import Refused
from flagfall.timing.control import TimeControl
from flagfall.timing.units import MINUTE, SECOND

CLOCK_MINUTES = (0.25, 180)
INCREMENT_SECONDS = (0, 180)
ARENA_MINUTES = (1, 720)
FURTHEST_START_DAYS = 366
WAIT_RANGES = {
    "rest_ms": ("The rest between games", 1, 60),
    "first_move_ms": ("The time for a first move", 5, 300),
    "house_ms": ("The wait for a house player", 5, 600),
    "rematch_ms": ("The wait for the same opponent again", 0, 600),
    "third_meeting_ms": ("The wait for the same opponent a third time", 0, 1800),
}
"""What each of `Waits` is called, and its least and most seconds."""


def check_range(what: str, value: float, least: float, most: float, unit: str) -> None:
    if not least <= value <= most:
        raise Refused(f"{what} must be from {least:g} to {most:g} {unit}.")


def arena_control(minutes: float, increment: float) -> TimeControl:
    check_range("The time on the clock", minutes, *CLOCK_MINUTES, "minutes")
    check_range("The increment", increment, *INCREMENT_SECONDS, "seconds")
    if increment != int(increment):
        raise Refused("The increment must be a whole number of seconds.")
    return TimeControl.of(round(minutes * 60) / 60, int(increment))


def arena_length(minutes: float) -> int:
    check_range("An arena's length", minutes, *ARENA_MINUTES, "minutes")
    return round(minutes * MINUTE)


def waits(seconds: dict[str, float]) -> Waits:
    for name, (label, least, most) in WAIT_RANGES.items():
        check_range(label, seconds[name], least, most, "seconds")
    return Waits(**{name: round(seconds[name] * SECOND) for name in WAIT_RANGES})
