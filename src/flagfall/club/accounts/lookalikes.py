"""Whether two names look the same to a reader, by Unicode's table of confusable characters (UTS #39)."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import accumulate, groupby

from flagfall.club.accounts.names import name_key

ACCENTS = re.compile("[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]")
"""Not every mark: the vowel signs of other scripts are letters to their readers."""
SMALL_CAPITAL = re.compile(r"LATIN LETTER SMALL CAPITAL ([A-Z])")
OWN_SHAPES = {"I": "I", "M": "RN", "w": "vv", "W": "VV", "\u0138": "k", "\u028d": "RN", "\u00df": "ss", "\u1e9e": "SS"}
"""Where the table, which knows nothing of case, would part a letter from its capital or misses a likeness."""
SCRIPTS_WITH_TRUE_TWINS = ("ARABIC", "CJK", "HANGUL")
"""These encode one shape twice, as with the Arabic and the Persian yeh."""


def look_key(name: str) -> str:
    """Returns an index key that look-alike names share. A few that share it still differ, as Ella and Elia do."""
    return _outline(name).lower().replace("i", "l")


def look_alike(one: str, other: str) -> bool:
    first, second = _outline(one), _outline(other)
    return len(first) == len(second) and _begins_like(first, second) and not _differ_to_a_reader(one, other)


def seems_to_hold(name: str, part: str) -> bool:
    """Whether the name appears to contain `part`. Letters that run across words, as in Morgan Isern, do not count."""
    whole, wanted = _outline(name), _outline(part)
    breaks, own_breaks = _word_breaks(name), _word_breaks(part)
    return any(
        _begins_like(whole[start:], wanted)
        and (start in breaks or {at - start for at in breaks if start < at < start + len(wanted)} <= own_breaks)
        for start in range(len(whole) - len(wanted) + 1)
    )


def _word_breaks(text: str) -> set[int]:
    """Where words begin and end in the outline."""
    runs = groupby(text, lambda character: unicodedata.category(character)[0] in "ZP")
    return {0, *accumulate(len(_outline("".join(run))) for _, run in runs)}


def _differ_to_a_reader(one: str, other: str) -> bool:
    """Two letters of one script without capitals, such as Thai, are told apart by whoever reads that script."""
    first, second = ([c for c in unicodedata.normalize("NFKD", name) if _shape(c)] for name in (one, other))
    return len(first) == len(second) and any(
        a != b and _caseless_script(a) == _caseless_script(b) != "" for a, b in zip(first, second, strict=True)
    )


def _caseless_script(character: str) -> str:
    script = unicodedata.name(character, "").partition(" ")[0]
    is_caseless = unicodedata.category(character) in ("Lo", "Mn", "Mc") and script != "LATIN"
    return script if is_caseless and script not in SCRIPTS_WITH_TRUE_TWINS else ""


def _begins_like(text: str, start: str) -> bool:
    """A capital I passes for both i and l, which do not pass for each other."""
    return all(a.lower() == b.lower() or {a, b} == {"I", "l"} for a, b in zip(text, start, strict=False))


@lru_cache(maxsize=1024)
def _outline(text: str) -> str:
    return "".join(map(_shape, unicodedata.normalize("NFKD", text)))


@cache
def _shape(character: str) -> str:
    if character in OWN_SHAPES:
        return OWN_SHAPES[character]
    kind = unicodedata.category(character)
    if kind[0] not in "LMN" or ACCENTS.match(character) or not name_key(character):
        return ""
    if small := SMALL_CAPITAL.fullmatch(unicodedata.name(character, "")):
        return _shape(small[1])
    model = _model(character)
    if character.isupper() and model == "l":
        return "I"
    if character.isupper() and not model.isascii() and character.lower() != character:
        model = character.lower() if _model(character.lower()) != character else character
    if unicodedata.normalize("NFKD", model) == character:
        return character
    # A letter that resembles a punctuation mark, as Hebrew's yod does, is still a letter.
    return _outline(model) or ("" if kind == "Lm" else character)


def _model(character: str) -> str:
    """Returns the one character that stands for all those that look like this one."""
    # Imported here because reading the table takes a tenth of a second.
    from confusable_homoglyphs.confusables import confusables_data as table

    # Right-to-left characters are listed between two direction marks.
    listed = character if character in table else f"\u200e{character}\u200e"
    twins: list[str] = [twin["c"] for twin in table.get(listed, ())]
    if len(twins) != 1:
        return character
    twin = twins[0].strip("\u200e")
    if len(table[twins[0]]) > 1:
        return twin
    return min(character, twin, key=lambda text: (-len(text), text))
