"""The names that chess bodies give to time controls."""

from flagfall.timing.control import TimeControl
from flagfall.timing.units import SECOND

LICHESS_UNDER_SECONDS = (("ultrabullet", 30), ("bullet", 180), ("blitz", 480), ("rapid", 1500))


def lichess_category(control: TimeControl) -> str:
    credited = control.credited_by(40)
    return next((name for name, under in LICHESS_UNDER_SECONDS if credited < under * SECOND), "classical")
