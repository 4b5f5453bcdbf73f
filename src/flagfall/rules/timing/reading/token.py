"""One number, word or sign of a text, with all that it can mean."""

from dataclasses import dataclass
from fractions import Fraction

from flagfall.rules.timing.reading.errors import Source, Span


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


class Cursor:
    """A place in the tokens of a text. Beyond either end there is `END`."""

    def __init__(self, source: Source, tokens: list[Token]) -> None:
        self.source, self.tokens, self.at = source, tokens, 0

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[self.at + ahead] if 0 <= self.at + ahead < len(self.tokens) else END
