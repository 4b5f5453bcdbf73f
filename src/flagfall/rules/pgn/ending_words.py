"""The words of endings in each language, as patterns for text that `folded` has prepared."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files

from flagfall.rules.pgn.spelling import plain

WHITE, BLACK, SOMEBODY = "\ue000", "\ue001", "\ue002"
"""What stands in a text for a player's name. No word of any language holds these characters."""

_ACCENTS = re.compile("[\u0300-\u036f]")


@dataclass(frozen=True, slots=True)
class Language:
    """One language's patterns for how a game ended. `ending_words.toml` says what each field means."""

    flag: re.Pattern[str]
    on_time: re.Pattern[str]
    time: re.Pattern[str]
    won: re.Pattern[str]
    lost: re.Pattern[str]
    drawn: re.Pattern[str]
    white: re.Pattern[str]
    black: re.Pattern[str]
    both: re.Pattern[str]
    other: re.Pattern[str]
    other_alone: re.Pattern[str]
    doubt: re.Pattern[str]


def folded(text: str) -> str:
    """Returns the text in lower case, without accents, and with one space for spaces, hyphens and underscores."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", plain(text).casefold()))
    return " ".join(re.sub(r"[-_\ue000-\ue002]", " ", unicodedata.normalize("NFC", bare)).split())


@cache
def languages() -> tuple[Language, ...]:
    return tuple(
        Language(*(_pattern(table.get(field.name, ""), field.name) for field in fields(Language)))
        for table in _tables()
    )


@cache
def vocabulary() -> frozenset[str]:
    """Every word of every phrase."""
    return frozenset(re.findall(r"\w+", folded(" ".join(text for table in _tables() for text in table.values()))))


@cache
def _tables() -> tuple[dict[str, str], ...]:
    return tuple(tomllib.loads(files("flagfall.rules.pgn").joinpath("ending_words.toml").read_text("utf-8")).values())


def _pattern(phrases: str, field: str) -> re.Pattern[str]:
    choices = [
        re.escape(phrase).replace(r"\*", r"\w{0,30}").replace(r"\ \~", r"(?: \S{1,30}){0,3}?")
        for phrase in sorted(filter(None, map(folded, phrases.split(","))), key=len, reverse=True)
    ]
    choices += {"white": [WHITE], "black": [BLACK]}.get(field, [])
    return re.compile(rf"(?<!\w)(?:{'|'.join(choices)})(?!\w)" if choices else "(?!)")
