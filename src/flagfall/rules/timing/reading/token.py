"""One number, word or sign of a text, with all that it can mean."""

from dataclasses import dataclass
from fractions import Fraction

from flagfall.rules.timing.reading.errors import Span


@dataclass(frozen=True, slots=True)
class Token:
    meanings: frozenset[str]
    span: Span
    value: Fraction = Fraction(0)
    glued: bool = False
    """Nothing stands between it and the token before."""

    def means(self, *any_of: str) -> bool:
        return not self.meanings.isdisjoint(any_of)


END = Token(frozenset(), (0, 0))
