"""What may be a name."""

import unicodedata

from flagfall.refusal import Refused

LONGEST_NAME = 30
LONGEST_TITLE = 60
PUNCTUATION = " -_.'"
JOINERS = "\u200c\u200d"
"""Invisible, but some scripts are spelled with them."""
BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u034f\u17b4\u17b5"


def _tidied(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).replace("\u2019", "'").split())


def name_key(name: str) -> str:
    """Two names with the same key are the same name: case, extra spaces and invisible characters make no difference."""
    return "".join(
        character
        for character in _tidied(name).casefold()
        if character not in JOINERS + BLANK_LETTERS and "VARIATION SELECTOR" not in unicodedata.name(character, "")
    ).strip()


def player_name(text: str) -> str:
    name = _tidied(text)
    if not name_key(name):
        raise Refused("Type a name.")
    if len(name) > LONGEST_NAME:
        raise Refused(f"A name can have at most {LONGEST_NAME} characters.")
    for character in name:
        if unicodedata.category(character)[0] not in "LMN" and character not in PUNCTUATION + JOINERS:
            raise Refused(f"A name can hold letters, digits, spaces and - _ . ' but not {character!r}.")
    if not name[0].isalnum():
        raise Refused("A name must begin with a letter or a digit.")
    return name


def arena_name(text: str) -> str:
    name = " ".join(text.split())
    if len(name) > LONGEST_TITLE:
        raise Refused(f"An arena's name can have at most {LONGEST_TITLE} characters.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise Refused("An arena's name cannot hold control characters.")
    return name
