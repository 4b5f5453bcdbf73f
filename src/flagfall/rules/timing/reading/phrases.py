"""Gathering tokens into phrases: amounts, the words about them, and what joins them."""

from fractions import Fraction

from flagfall.i18n import msg
from flagfall.rules.timing.reading.amounts import UNITS, AmountReader
from flagfall.rules.timing.reading.errors import PERIODS, Source
from flagfall.rules.timing.reading.parts import Amount, Joint, Mark, Part
from flagfall.rules.timing.reading.token import END, Token
from flagfall.rules.timing.units import SECOND

PREPOSITIONS = ("from", "after", "until")
POSTPOSITIONS = {"onwards": "from", "afterwards": "after"}
MARKS = ("move", "delay", "rest", "white", "black", "versus", "repeat", "hourglass", "untimed", "only")
JOINTS = {"plus": "plus", "and": "plus", "then": "then", "comma": "comma", "close": "comma", "dash": "comma"}
HARMLESS = ("filler", "link", "slash", "first", "start", "ordinal", "limit", "colon", "from", "until", "period")
"""Words and signs that add nothing where no phrase has taken them."""
NOT_READ = ("unknown", "no", "numbered", "rounds", "half", "quarter", "and_a_half")


def phrases(source: Source, tokens: list[Token]) -> list[Part]:
    reader, parts = PhraseReader(source, tokens), []
    while reader.peek() is not END:
        parts += reader.phrase()
    return parts


class PhraseReader(AmountReader):
    def phrase(self) -> list[Part]:
        token = self.peek()
        if token.value == 1 and self._is_ordinal(1) and self.peek(2).means("number"):
            self.at += 2  # "1st 40 moves"
            return []
        if token.means("second") and self.peek(1).means("period"):
            self.at += 2  # "in the second period"
            return []
        if self._skips_rounds():
            return [Joint("comma")]
        if reference := self._reference():
            return [reference]
        if token.means("number"):
            return self._number()
        self.at += 1
        return self._negation(token) or self._word(token)

    def _skips_rounds(self) -> bool:
        """Passes "7 rounds", which event pages often put beside the control."""
        first = self.peek()
        if not (first.means("number") and self.peek(1).means("rounds")):
            return False
        self.at += 2
        self.source.warn(self.since(first), msg("{quoted} is no part of a time control, and was left out."))
        return True

    def _number(self) -> list[Part]:
        token = self.peek()
        if token.value == 2 and self.peek(1).means("times") and self.peek(2).means("number"):
            self.at += 2  # 2 x 15 is 15 each.
            if self.seen_moves or self.main_times:
                self.source.warn(self.since(token), msg("{quoted} was read as “for each player”, not as “twice”."))
            return []
        after_bracket = self.peek(-1).means("slash") and self.peek(-2).means("close") and not self.peek(1).means(*UNITS)
        if self.is_move_word(1) or after_bracket:
            self.at += 1
            self.take("move")
            self.seen_moves = True
            return [Mark("moves", self.since(token), self.as_moves(token.value, token.span))]
        parts = self.time_or_pair()
        last = parts[-1]
        if isinstance(last, Amount) and last.is_bare and last.moves is None and self.peek().means("unknown"):
            raise self.source.error(
                self.peek().span, msg("{quoted} is no unit of time or word for moves that Flagfall knows.")
            )
        return parts

    def _reference(self) -> Mark | None:
        """A particular move: "from move 1", "after 40 moves", "at the 40th move", "40 lépés után"."""
        first, began = self.peek(), self.at
        meaning = next((each for each in PREPOSITIONS if first.means(each)), None)
        if meaning:
            self.at += 1
            while self.peek().means("from", "after", "link") or (
                self.peek().means("plus") and self.peek(1).means("move")
            ):
                meaning = "after" if self.peek().means("after") and not self.peek().means("link") else meaning
                self.at += 1
        number, is_position = self._move_number(bare_will_do=meaning is not None)
        if number is not None:
            for ahead in (-1, 0):
                meaning = next((m for word, m in POSTPOSITIONS.items() if self.peek(ahead).means(word)), meaning)
            self.take(*POSTPOSITIONS)
            if first.means("link") and not is_position:
                # Czech "na 40 tahů" is "for 40 moves". Dutch "na 40 zetten" is "after", and needs two times before it.
                meaning = "after" if not self.seen_moves and self.main_times > 1 else None
        if number is None or not (meaning or is_position):
            self.at = began
            return None
        span = self.since(first)
        return Mark(
            "from" if number == 1 and meaning != "after" else meaning or "at", span, self.as_moves(number, span)
        )

    def _move_number(self, *, bare_will_do: bool) -> tuple[Fraction | None, bool]:
        """The number, and whether it is written as a position rather than as a count."""
        if self.peek().means("first") and self.peek(1).means("move"):
            self.at += 2
            return Fraction(1), True
        if bare_will_do and self.take("start"):
            return Fraction(1), True
        self.take("first")
        named = self.is_move_word(0) and (bare_will_do or not self.peek(-1).means("number"))
        if self.peek(-1).means("from") and self.peek().means("rest") and self.peek(1).value == 1:
            self.source.warn((self.peek().span[0], self.peek(1).span[1]), msg("{quoted} was read as “move 1”."))
            named = True
        self.at += named
        while named and self.peek().means("numbered", "ordinal", "colon") and not self.peek(1).means(*UNITS):
            named = bare_will_do or not self.peek().means("colon")  # "move no. 41", but not "per move: 30"
            self.at += 1
        number = self.peek()
        if not self.take("number") or (self.peek().means(*UNITS) and not self._is_ordinal(0)):
            return None, False
        self.at += self.peek().means("dash") and self._is_ordinal(1)
        ordinal = self._is_ordinal(0)
        self.at += ordinal
        if self.is_move_word(0):
            self.at += 1
            return (None, False) if named else (number.value, ordinal)
        begins_a_control = self.peek().means("slash") or (not named and self.peek().means("plus") and number.value != 1)
        return (number.value, named or ordinal) if (named or bare_will_do) and not begins_a_control else (None, False)

    def _is_ordinal(self, ahead: int) -> bool:
        return self.peek(ahead).means("ordinal") and self.peek(ahead).glued

    def _negation(self, token: Token) -> list[Part]:
        if token.means("no") and self.take("limit"):
            return [Mark("untimed", self.since(token))]
        if token.means("no") and self.take("increment", "delay"):
            kind = "delay" if self.peek(-1).means("delay") else "increment"
            return [Joint("plus"), Amount(Fraction(0), SECOND, self.since(token), marks={kind}), Joint("comma")]
        return []

    def _word(self, token: Token) -> list[Part]:
        following = self.peek()
        leads = following.means("slash", "colon") or (following.means("number") and following.glued)
        if token.means("rest") or (token.means("dash") and following.means("slash")):
            self.at += self.is_move_word(0)  # "for the remaining moves"
            # US Chess's G/ and SD/ are always minutes. After the "all/" of Europe's event lists, hours are common.
            is_all = following.means("slash") and self.source.text[token.span[0]] not in "gGsS"
            return [Mark("all/" if is_all else "rest", token.span, leads=leads)]
        if token.means("increment") and (leads or not token.means("and")):
            return [Mark("increment", token.span, leads=leads, is_exact=token.means("fischer"))]
        if meaning := next((each for each in MARKS if token.means(each)), None):
            return [Mark(meaning, token.span, leads=leads)]
        if token.means("colon") and self.peek(-2).means("number"):
            return [Joint("comma")]
        if joint := next((JOINTS[each] for each in JOINTS if token.means(each)), None):
            if token.means("dash") and following.means("number") and following.glued and self.peek(-2) is END:
                raise self.source.error((token.span[0], following.span[1]), msg("{quoted} is less than nothing."))
            return [Joint(joint)]
        if token.means("times"):
            if not self.peek().means("move", "rest") and not self.peek(-2).means("number", *UNITS):
                self.source.warn(token.span, msg("{quoted} was not understood, and was left out."))
        elif token.means(*NOT_READ) and not token.means("filler", "ordinal"):
            self.source.warn(token.span, msg("{quoted} was not understood, and was left out."))
        elif token.means("after", *POSTPOSITIONS) and not token.means("link", "filler"):
            return [Joint("then")] if token.means("afterwards") else self._stray_after(token)
        elif not token.means(*HARMLESS):
            raise self.source.error(token.span, msg("{quoted} needs a number in digits."), "90 min + 30 sec")
        return []

    def _stray_after(self, token: Token) -> list[Part]:
        if self.peek().means("move") or token.means("onwards"):  # "after each move"
            return []
        if self.peek().means("number"):  # "después, 30 minutos"
            return [Joint("then")]
        raise self.source.error(token.span, msg("{quoted} needs the number of a move."), PERIODS)
