"""Lengths of time, in milliseconds."""

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def span(ms: int) -> str:
    """A length as people say it: `45 s`, `43 min 20 s`, `280 min`."""
    minutes, rest = divmod(ms, MINUTE)
    return " ".join([f"{minutes} min"] * bool(minutes) + [f"{rest / SECOND:g} s"] * bool(rest or not minutes))
