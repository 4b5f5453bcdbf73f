"""Writing a time control down."""

from flagfall.timing.control import Period, TimeControl
from flagfall.timing.units import MINUTE, SECOND


def short_form(control: TimeControl) -> str:
    """As players say it: `5+3`, or `40/90+30, 30+30`."""
    return ", ".join(
        f"{_moves(period)}{period.base_ms / MINUTE:g}+{period.increment_ms / SECOND:g}"
        + (f" d{period.delay_ms / SECOND:g}" if period.delay_ms else "")
        for period in control.periods
    )


def pgn_tag(control: TimeControl) -> str:
    """The value of a PGN `TimeControl` tag. The standard has no way to write a delay, so that is `?`."""
    if any(period.delay_ms for period in control.periods):
        return "?"
    return ":".join(
        f"{_moves(period)}{period.base_ms / SECOND:g}+{period.increment_ms / SECOND:g}" for period in control.periods
    )


def _moves(period: Period) -> str:
    return f"{period.moves}/" if period.moves else ""
