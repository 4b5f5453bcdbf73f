"""A rating day by day."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo
from itertools import pairwise


@dataclass(frozen=True, slots=True)
class Close:
    """The rating at the end of a day."""

    day: date
    rating: int


def daily_closes(rating: int, changes: Iterable[tuple[int, int]], zone: tzinfo) -> list[Close]:
    """Works back from today's rating through `changes`, each an instant and its points, the latest first.

    The answer is oldest first, and begins with the rating before them all. It holds a close only where the rating
    differs from the one before, so it tells neither how many games there were nor how any of them ended.
    """
    closes: list[Close] = []
    for instant, points in changes:
        day = datetime.fromtimestamp(instant / 1000, zone).date()
        if not closes or day < closes[-1].day:
            closes.append(Close(day, rating))
        rating -= points
    if not closes:
        return []
    closes.append(Close(closes[-1].day - timedelta(days=1), rating))
    closes.reverse()
    moved = [close for before, close in pairwise(closes) if close.rating != before.rating]
    return [Close(moved[0].day - timedelta(days=1), rating), *moved] if moved else []
