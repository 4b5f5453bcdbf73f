"""Formatting dates for lists of past games, in the club's time zone."""

from collections.abc import Callable
from datetime import date, datetime, tzinfo

from flagfall.rules.timing.units import SECOND


def written(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def days_in(zone: tzinfo) -> Callable[[int], str]:
    return lambda instant: written(datetime.fromtimestamp(instant / SECOND, zone))
