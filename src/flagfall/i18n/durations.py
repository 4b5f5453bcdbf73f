"""Lengths of time, given in milliseconds, as messages."""

from flagfall.i18n.message import Message, msg, plural


def span(ms: int) -> Message:
    """In short units: `45 s`, `43 min 20 s`, `280 min`."""
    whole_minutes, rest = divmod(ms, 60_000)
    if whole_minutes and rest:
        return msg("{minutes} min {seconds:g} s", minutes=whole_minutes, seconds=rest / 1000)
    return msg("{minutes} min", minutes=whole_minutes) if whole_minutes else msg("{seconds:g} s", seconds=rest / 1000)


def duration(ms: int) -> Message:
    """In words: `45 seconds`, `1.5 minutes`."""
    return minutes(ms) if ms >= 60_000 and ms % 30_000 == 0 else seconds(ms)


def seconds(ms: int) -> Message:
    return plural("{count} second", "{count} seconds", count=_in_units(ms, 1000))


def minutes(ms: int) -> Message:
    return plural("{count} minute", "{count} minutes", count=_in_units(ms, 60_000))


def hours(ms: int) -> Message:
    return plural("{count} hour", "{count} hours", count=_in_units(ms, 3_600_000))


def days(ms: int) -> Message:
    return plural("{count} day", "{count} days", count=_in_units(ms, 86_400_000))


def _in_units(ms: int, unit: int) -> float:
    """An int where it is whole, so that it is written without `.0`."""
    return ms / unit if ms % unit else ms // unit
