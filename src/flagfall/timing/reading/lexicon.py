"""Looking a word up in the tables of words.toml."""

import tomllib
import unicodedata
from collections import defaultdict
from functools import cache
from importlib.resources import files

PLAIN_LETTERS = str.maketrans({"\u0131": "i", "ł": "l", "ø": "o", "æ": "ae"})


def folded(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold())
    return (
        "".join(letter for letter in letters if not unicodedata.combining(letter)).casefold().translate(PLAIN_LETTERS)
    )


@cache
def _tables() -> tuple[dict[str, frozenset[str]], dict[str, int]]:
    languages = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))
    numbers = languages.pop("numbers")
    found = defaultdict(set)
    for table in languages.values():
        for meaning, words in table.items():
            for word in words.split():
                found[folded(word)].add(meaning)
    return {word: frozenset(each) for word, each in found.items()}, numbers


LONGEST_STEM = 16


def meanings(word: str) -> frozenset[str]:
    """Of the word itself, or else of its longest stem. Empty if no language has it."""
    table, word = _tables()[0], folded(word)
    stems = (f"{word[:length]}*" for length in range(min(len(word), LONGEST_STEM), 1, -1))
    return next((table[key] for key in (word, *stems) if key in table), frozenset())


def number_named(word: str) -> int | None:
    return _tables()[1].get(folded(word))
