"""The phrases that a control is made of."""

from dataclasses import dataclass, field
from fractions import Fraction

from flagfall.rules.timing.reading.errors import Span
from flagfall.rules.timing.units import SECOND


@dataclass(slots=True, eq=False)
class Amount:
    """A length of time. The grammar fills in what the words around it say."""

    value: Fraction
    unit: int | None
    """Milliseconds, or None for a bare number."""
    span: Span
    notation: frozenset[str] = frozenset()
    """"quote" for 90', "a:b" for 1:30, "decimal comma", "all/" after that word, and for a pair its order:
    "moves first" or "time first"."""
    moves: int | None = None
    joint: str = ""
    """What joins it to the amount before: plus, then, comma, or nothing."""
    marks: set[str] = field(default_factory=set)
    references: list["Mark"] = field(default_factory=list)
    is_bonus: bool = False
    """An increment or a delay, rather than a period's time."""

    @property
    def is_bare(self) -> bool:
        return self.unit is None

    @property
    def in_seconds(self) -> bool:
        return self.unit == SECOND


@dataclass(frozen=True, slots=True)
class Mark:
    """Words about an amount nearby. `number` is a count of moves, or the move that from, after, at or until names."""

    meaning: str
    span: Span
    number: int = 0
    leads: bool = False
    """It is written onto the amount that follows, as in G/90 and d5."""
    is_exact: bool = False
    """It says "increment" itself, and not "extra" or "added", which are also said of a later period's time."""


@dataclass(frozen=True, slots=True)
class Joint:
    meaning: str


Part = Amount | Mark | Joint
