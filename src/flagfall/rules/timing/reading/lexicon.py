"""Looking a word up in the tables of words.toml and numbers.toml."""

import difflib
import tomllib
import unicodedata
from collections import defaultdict
from functools import cache
from importlib.resources import files

PLAIN_LETTERS = str.maketrans({"\u0131": "i", "ł": "l", "ø": "o", "æ": "ae", "đ": "d"})
LONGEST_STEM = 16
COUNTED = (*range(21), *range(30, 101, 10))
"""What the places in a language's line of numbers.toml stand for."""
COMPOUND_JOINERS = ("", "und", "en", "og", "i", "on")
MEASURES = {"second", "minute", "hour", "move"}
SHORTEST_MISSPELLING = 4


def folded(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold())
    return (
        "".join(letter for letter in letters if not unicodedata.combining(letter)).casefold().translate(PLAIN_LETTERS)
    )


def _toml(name: str) -> dict[str, dict[str, str]]:
    return tomllib.loads(files(__package__).joinpath(name).read_text(encoding="utf-8"))


@cache
def _words() -> dict[str, frozenset[str]]:
    found = defaultdict(set)
    for table in _toml("words.toml").values():
        for meaning, words in table.items():
            for word in folded(words).split():
                found[word].add(meaning)
    return {word: frozenset(each) for word, each in found.items()}


@cache
def _numbers() -> dict[str, int]:
    return {
        word: value
        for line in _toml("numbers.toml")["numbers"].values()
        for value, words in zip(COUNTED, folded(line).split(), strict=True)
        for word in words.split("|")
        if word != "-"
    }


def meanings(word: str) -> frozenset[str]:
    """Returns the meanings of the word, or else of its longest stem, and none if no language has it."""
    table, word = _words(), folded(word)
    stems = (f"{word[:length]}*" for length in range(min(len(word), LONGEST_STEM), 1, -1))
    return next((table[key] for key in (word, *stems) if key in table), frozenset())


def first_word(letters: str) -> str:
    """The longest known word that begins a run of Chinese or Japanese, which has no spaces; else its first letter."""
    return next((letters[:end] for end in range(len(letters), 1, -1) if meanings(letters[:end])), letters[0])


def number_named(word: str) -> int | None:
    """The value of a number word, also of one that joins tens and units, as "venticinque" and "fünfundzwanzig" do."""
    table, word = _numbers(), folded(word)
    if word in table:
        return table[word]
    for cut in range(2, min(len(word) - 1, LONGEST_STEM)):
        if (one := table.get(word[:cut])) is None:
            continue
        for joiner in COMPOUND_JOINERS:
            other = table.get(word[cut:].removeprefix(joiner))
            if one and other and (max(one, other) % 10 == 0 and min(one, other) < (100 if one == 100 else 10)):
                return one * other if other == 100 else one + other
    return None


def nearest_measure(word: str) -> str | None:
    """The unit or word for moves that a misspelt word is closest to, such as "seconds" for "secconds"."""
    word = folded(word)
    if len(word) < SHORTEST_MISSPELLING:
        return None
    known = [key.rstrip("*") for key, each in _words().items() if key[0] == word[0] and each & MEASURES]
    return next(iter(difflib.get_close_matches(word, known, n=1, cutoff=0.8)), None)
