"""The words of a class list that are not names, in several languages."""

import re
import tomllib
import unicodedata
from enum import Enum, auto
from pathlib import Path


class Heading(Enum):
    FIRST = auto()
    LAST = auto()
    NAME = auto()
    """The whole name, or else the part that no other column holds: "Name" beside "Vorname" is the last."""
    PUPIL = auto()
    """Such a column may hold numbers instead."""


def _words(text: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|\(s\)|['\u2019]s\b", " ", text)
    plain = "".join(c for c in unicodedata.normalize("NFKD", spaced.casefold()) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", plain)


_LISTS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
_KNOWN = {kind: {"".join(_words(phrase)) for phrase in text.split(",")} for kind, text in _LISTS.items()}


def heading_of(cell: str) -> Heading | None:
    """What a column with this heading holds, if it is a pupil's name or part of it."""
    words = [word for word in _words(cell) if word not in _KNOWN["filler"]]
    rest = [word for word in words if word not in _KNOWN["pupil"]]
    if not rest:
        return Heading.PUPIL if words else None
    if heading := _one_heading(rest):
        return heading
    is_both = any(_one_heading(rest[:cut]) and _one_heading(rest[cut:]) for cut in range(1, min(len(rest), 4)))
    return Heading.NAME if is_both else None


def is_title(cell: str) -> bool:
    first_word = "" if re.match(r"\w+,", cell) else "".join(_words(cell)[:1])
    return cell.endswith(":") or cell.startswith("#") or first_word in _KNOWN["title"]


def is_other_fact(cell: str) -> bool:
    """A value such as "girl" or "yes", or the heading of a column that holds no names."""
    return "".join(_words(cell)) in _KNOWN["fact"]


def _one_heading(words: list[str]) -> Heading | None:
    kinds = (Heading.FIRST, Heading.LAST, Heading.NAME)
    return next((kind for kind in kinds if "".join(words) in _KNOWN[kind.name.lower()]), None)
