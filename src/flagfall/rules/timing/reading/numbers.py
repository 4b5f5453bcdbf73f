"""Numbers that take words or several tokens: "twenty five", "an hour and a half", "een kwartier", "1 1/2 h"."""

from dataclasses import replace
from fractions import Fraction

from flagfall.i18n import msg
from flagfall.rules.timing.reading.errors import Source
from flagfall.rules.timing.reading.token import END, Cursor, Token

PARTS = {"half": Fraction(1, 2), "quarter": Fraction(1, 4)}
MINUTES_IN = {"quarter_hour": 15, "half_hour": 30}
SLASHED = {(Fraction(above), Fraction(below)) for above, below in ((1, 2), (1, 4), (3, 4))}
TIME_WORDS = ("second", "minute", "hour", "day", *MINUTES_IN)
NUMBER = frozenset({"number"})
SHORTEST_UNIT_NAME = 3


def with_numbers_joined(source: Source, tokens: list[Token]) -> list[Token]:
    """The same tokens, with each number as one token that means "number"."""
    reader, joined = _NumberReader(source, tokens), []
    while reader.peek() is not END:
        joined += reader.next_tokens()
    return joined


class _NumberReader(Cursor):
    def next_tokens(self) -> list[Token]:
        first = self.peek()
        value = self._whole_number()
        value = self._with_fraction(value)
        word = self.peek()
        if minutes := next((each for name, each in MINUTES_IN.items() if word.means(name)), None):
            self.at += 1
            return [self._number(first, (value or 1) * minutes), Token(frozenset({"minute"}), word.span)]
        if word.means("hour", "minute") and (ending := self._fraction_after_unit()):
            number = self._number(first, (value or 1) + ending[0])
            self.at += ending[1]
            return [number, replace(word, span=(word.span[0], self.peek(-1).span[1]))]
        if value is None:
            self.at += 1
            return [replace(first, meanings=first.meanings - {"numeral"})]
        return [first if first is self.peek(-1) and first.means("number") else self._number(first, value)]

    def _number(self, first: Token, value: Fraction | int) -> Token:
        return Token(NUMBER, (first.span[0], max(first.span[1], self.peek(-1).span[1])), Fraction(value), first.glued)

    def _whole_number(self) -> Fraction | None:
        first = self.peek()
        if first.means("number"):
            self.at += 1
            return first.value
        if not first.means("numeral"):
            return None
        value, length = self._in_words()
        # English "on" is ten in Turkish, and "a" is seldom one. Such a word is a number only before a unit of time.
        if first.meanings != {"numeral"} and (self.peek(-1).means("number") or not self._measures(length)):
            return None
        self.at += length
        return value

    def _in_words(self) -> tuple[Fraction, int]:
        """The value of the number words that begin here, and how many tokens they take."""
        value, length = self.peek().value, 1
        while True:
            joiner = self.peek(length).means("and", "dash") and not self.peek(length).means("numeral")
            joiner = joiner or (self.peek(length).means("and") and self.peek(length + 1).means("numeral"))
            word = self.peek(length + joiner)
            if not word.means("numeral") or not word.value:
                break
            if word.meanings != {"numeral"} and not self._measures(length + joiner + 1, parts=False):
                break
            if (value < 10 and word.value == 100) or (value == 4 and word.value == 20):  # French quatre-vingt
                value *= word.value
            elif value % 10 == 0 and word.value < (100 if value % 100 == 0 else 20 if value in (60, 80) else 10):
                value += word.value
            else:
                break
            length += joiner + 1
        return value, length

    def _measures(self, ahead: int, *, parts: bool = True) -> bool:
        word = self.peek(ahead)
        if parts and word.means(*PARTS, "and_a_half"):
            return True
        is_ordinal = word.means("second") and self.peek(ahead + 1).means("period")
        return word.means(*TIME_WORDS) and word.span[1] - word.span[0] >= SHORTEST_UNIT_NAME and not is_ordinal

    def _with_fraction(self, whole: Fraction | None) -> Fraction | None:
        """Reads on through "and a half", "quarters of an" or "1/2", where a unit follows."""
        if whole is not None and (slashed := self._slashed(-1)):
            self.at += 2
            return slashed
        if whole is not None and (slashed := self._slashed(0)):
            self.at += 3
            return whole + slashed
        ahead = self._past_articles(1) if whole is not None and self.peek().means("and", "plus") else 0
        word = self.peek(ahead)
        part = Fraction(1, 2) if word.means("and_a_half") else self._part(word)
        unit = self._past_articles(ahead + 1)
        if part is None or not self.peek(unit).means("hour", "minute"):
            return whole
        if ahead and self.peek(-1).means("number") and self.peek(-2).means("slash", "move"):
            return whole  # The 40 of "2 h/40 and half an hour" counts moves.
        self.at += unit
        return (whole or 1) + part if ahead or word.means("and_a_half") else (whole or 1) * part

    def _slashed(self, ahead: int) -> Fraction | None:
        above, slash, below, after = (self.peek(ahead + each) for each in range(4))
        if not (above.means("number") and slash.means("slash") and below.means("number") and below.glued):
            return None
        if (above.value, below.value) not in SLASHED:
            return None
        if after.means("plus") and self.peek(ahead - 1) is END:
            self.source.warn((above.span[0], below.span[1]), msg("{quoted} was read as a fraction of a minute."))
        elif not after.means("hour", "minute"):
            return None
        return above.value / below.value

    def _fraction_after_unit(self) -> tuple[Fraction, int] | None:
        """The fraction of "hour and a half", and how many tokens that takes from the unit on."""
        ahead = self._past_articles(2)
        part = self._part(self.peek(ahead))
        if not self.peek(1).means("and") or part is None or self.peek(self._past_articles(ahead + 1)).means("hour"):
            return None
        return part, ahead + 1

    def _past_articles(self, ahead: int) -> int:
        while self.peek(ahead).means("filler", "dash") and not self.peek(ahead).means(*TIME_WORDS):
            ahead += 1
        return ahead

    @staticmethod
    def _part(word: Token) -> Fraction | None:
        return next((value for name, value in PARTS.items() if word.means(name)), None)
