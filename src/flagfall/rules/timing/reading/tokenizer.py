"""Cutting a text into numbers, words and signs, in one pass."""

import re
import unicodedata
from fractions import Fraction

from flagfall.i18n import many, msg
from flagfall.rules.timing.reading import lexicon
from flagfall.rules.timing.reading.errors import Source, Span
from flagfall.rules.timing.reading.numbers import with_numbers_joined
from flagfall.rules.timing.reading.token import Token

ONE_MARK = "'\u2019\u2018\u00b4`\u2032\u02bc\u02b9\u0384"
TWO_MARKS = '"\u201d\u201c\u201e\u2033\u00a8\u02dd'
LONGEST_NUMBER = 12
FRACTIONS = "¼½¾"
SIGNS = {
    **dict.fromkeys("+|\uff0b", "plus"),
    **dict.fromkeys("/\\\u2044\uff0f", "slash"),
    **dict.fromkeys("*\u00d7", "times"),
    **dict.fromkeys("-\u2010\u2011\u2012\u2013\u2014\u2212", "dash"),
    **dict.fromkeys(",;([{\uff0c\uff08\uff1b\u3001\u060c", "comma"),
    **dict.fromkeys(")]}\uff09", "close"),
    **dict.fromkeys("\u3002.!_=«»\u200b\u200e\u200f\ufeff", "filler"),
    **dict.fromkeys("°^", "ordinal"),
    **dict.fromkeys("#№", "numbered"),
    "&": "and",
    "@": "link",
    ":": "colon",
}
LETTER = rf"(?:[^\W\d_{FRACTIONS}{ONE_MARK}]|[\u0300-\u036f])"
TOKEN = re.compile(
    rf"""
    (?P<clock>(?:(?<![/+])|(?=0))\d{{1,3}}:[0-5]\d(?:[:.][0-5]\d)?(?!\d))
  | (?P<fraction>(?:\d{{1,3}}\ ?)?[{FRACTIONS}])
    # A comma also parts periods, as in 40/120,20/60, so it is decimal only before the usual fractions.
  | (?P<number>\d+\.\d+ | (?<![\w])\.\d+ | 0,(?:25|50|75)(?!\d)
      | \d{{1,2}},(?:\d|25|50|75)(?!\d)(?<!/\d,\d\d) | \d+)
  | (?P<second>[{TWO_MARKS}]|[{ONE_MARK}]\ ?[{ONE_MARK}])
  | (?P<minute>[{ONE_MARK}])
  | (?P<elision>(?:[dlDL]|[uU]n)[{ONE_MARK}](?={LETTER}))
  | (?P<dotted>[^\W\d_][./][^\W\d_](?![^\W\d_]))
  | (?P<unspaced>[\u3040-\u30ff\u4e00-\u9fff]{{1,6}})
  | (?P<word>{LETTER}+)
  | (?P<sign>\S)
    """,
    re.VERBOSE,
)
ABBREVIATIONS = {"f.b": "fb", "t/d": "td", "k.o": "ko", "p.p": "pp", "s.d": "sd", "f/b": "fb"}


def tokens(source: Source, start: int, end: int) -> list[Token]:
    """Returns the tokens that can matter in this part of the text. One that no table has means "unknown"."""
    found: list[Token] = []
    position, previous_end = start, -1
    while match := TOKEN.search(source.text, position, end):
        kind, text = match.lastgroup, match.group()
        if kind == "dotted" and text.lower() not in ABBREVIATIONS:
            text = text[0]
        elif kind == "unspaced":
            text = lexicon.first_word(text)
        span = match.start(), match.start() + len(text)
        meanings, value = _read(source, kind, ABBREVIATIONS.get(text.lower(), text), span)
        if meanings == {"unknown"} and found and found[-1].means("number"):
            meanings = _respelt(source, text, span) or meanings
        found.append(Token(frozenset(meanings), span, value, span[0] == previous_end))
        position = previous_end = span[1]
    return [token for token in with_numbers_joined(source, found) if token.meanings - {"filler"}]


def _respelt(source: Source, word: str, span: Span) -> set[str]:
    nearest = lexicon.nearest_measure(word)
    if nearest is None:
        return set()
    source.warn(span, msg("{quoted} was read as “{nearest}”.", nearest=nearest))
    return set(lexicon.meanings(nearest))


def _read(source: Source, kind: str | None, text: str, span: Span) -> tuple[set[str], Fraction]:
    match kind:
        case "number" if len(text) > LONGEST_NUMBER:
            raise source.error(span, many("{quoted} has more than {count} digits.", count=LONGEST_NUMBER))
        case "number":
            return {"number"}, Fraction(text.replace(",", "."))
        case "fraction":
            return {"number"}, int(text[:-1].strip() or 0) + Fraction(unicodedata.numeric(text[-1]))
        case "clock":
            parts = [int(part) for part in re.split("[:.]", text)]
            value = sum((Fraction(part, 60**place) for place, part in enumerate(parts)), Fraction(0))
            return {"number", "h:m:s" if len(parts) == 3 else "a:b"}, value
        case "second" | "minute":
            return {kind, "quote", "filler"}, Fraction(0)
        case "elision":
            return {"filler", *(["numeral"] if text[0] in "uU" else [])}, Fraction(1)
    if any(letter.isnumeric() for letter in text):
        raise source.error(span, msg("{quoted} is a number that cannot be read."))
    if text in SIGNS or text in "xX\u0445\u0425":
        return {SIGNS.get(text, "times")}, Fraction(0)
    meanings, number = set(lexicon.meanings(text)), lexicon.number_named(text)
    if number is not None:
        return meanings | {"numeral"}, Fraction(number)
    return meanings or {"unknown"}, Fraction(0)
