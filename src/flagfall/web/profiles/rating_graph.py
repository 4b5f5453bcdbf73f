"""Computing the coordinates of a rating graph."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from flagfall.rules.rating.history import Close

LEFT, RIGHT, TOP, BOTTOM = 40, 312, 10, 120
"""The plot's edges, in the units of the SVG's view box."""
STEPS = (10, 25, 50, 100, 250, 500, 1000)
MOST_STEPS = 4


@dataclass(frozen=True, slots=True)
class Graph:
    closes: Sequence[Close]
    points: list[tuple[int, int]]
    rules: list[tuple[int, int]]
    """Round ratings, each with its height."""

    @classmethod
    def of(cls, closes: Sequence[Close]) -> Self:
        """Builds the graph, which needs two different ratings on different days."""
        ratings = [close.rating for close in closes]
        step = next((step for step in STEPS if max(ratings) - min(ratings) <= step * (MOST_STEPS - 1)), STEPS[-1])
        low, high = min(ratings) // step * step, -(-max(ratings) // step) * step
        first, last = closes[0].day, closes[-1].day

        def height(rating: int) -> int:
            return round(BOTTOM - (BOTTOM - TOP) * (rating - low) / (high - low))

        points = [(round(LEFT + (RIGHT - LEFT) * ((c.day - first) / (last - first))), height(c.rating)) for c in closes]
        return cls(closes, points, [(rating, height(rating)) for rating in range(low, high + 1, step)])
