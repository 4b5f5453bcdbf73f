"""Cutting PGN text into games, without reading their moves.

python-chess ends a game only at a blank line outside a comment, so one unclosed brace, or a file without blank lines,
would hide the games that follow. Here a game ends where the next one's tags begin.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

MAX_GAME_CHARACTERS = 1_000_000
MAX_PREAMBLE_CHARACTERS = 100_000
# A game's start is only believed once this much of what follows it has been read.
LOOKAHEAD = 4_000
RESULTS = ("1-0", "0-1", "1/2-1/2", "*")

_TAG = re.compile(r'\[[ \t]*(\w[\w-]{0,60})[ \t]*"([^\n]{0,1000}?)"[ \t]*\]')
_BROKEN_TAG = r"\[(?!%)[^\n]*"
_FIRST_TAG = re.compile(rf"{_TAG.pattern}|\[Event [^\n]*")
_EVENT = r"\[Event[ \t]"
_ANY_TAG = rf"(?:{_TAG.pattern}|{_BROKEN_TAG}|[%;][^\n]*)"
_OTHER_TAGS = rf"(?:\s*+(?!{_EVENT}){_ANY_TAG})*"
# A second Event belongs to the next game, even if this one has no moves.
_HEADER = re.compile(rf"{_OTHER_TAGS}(?:\s*+{_ANY_TAG}{_OTHER_TAGS})?")
_FIRST_MOVE = r"1\.[ ]?(?:[a-h][34]|N[acfh]3)\b"
_START = re.compile(rf"{_FIRST_TAG.pattern}|\n(?={_FIRST_MOVE})")
_COMMENT_END = re.compile(rf"[^{{}}]{{0,{LOOKAHEAD}}}+\}}")
_ESCAPE = re.compile(r'\\(["\\])')
_NOT_A_TAG = re.compile(r"^\s*([^%;\s].*)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class GameText:
    header: str
    movetext: str

    @property
    def too_long(self) -> bool:
        return len(self.header) + len(self.movetext) > MAX_GAME_CHARACTERS

    def tags(self) -> tuple[dict[str, str], str | None]:
        """The tags by lower-case name, and the first one that is malformed. A bare quote stays in its value."""
        tags, malformed = {}, None
        for name, value in _TAG.findall(self.header):
            if '"' in value and '"' in _ESCAPE.sub("", value):
                malformed = malformed or f'[{name} "{value}"]'
            tags[name.lower()] = (_ESCAPE.sub(r"\1", value) if "\\" in value else value).strip()
        rest = _NOT_A_TAG.search(_TAG.sub("", self.header))
        return tags, malformed or (rest[1] if rest else None)


def split_games(blocks: Iterable[str]) -> Iterator[GameText]:
    """Yields nothing if no game begins near the start. Of a game that is too long, only the beginning is kept."""
    text, header, searched = "\n", None, 0
    for block in chain(blocks, [None]):
        text += block or ""
        settled = len(text) if block is None else len(text) - LOOKAHEAD
        begins = 0
        while (start := _START.search(text, searched)) and start.start() < settled:
            searched = start.end()
            before = text[max(begins, start.start() - LOOKAHEAD) : start.start()]
            if not _begins_a_game(start, before, first=header is None):
                continue
            end = _end_of_tags(start)
            if end > settled and end - start.start() <= MAX_GAME_CHARACTERS:
                settled = searched = start.start()
                break
            if header is not None:
                yield GameText(header, text[begins : start.start()])
            header, begins, searched = text[start.start() : end], end, end
        text, searched = text[begins:], max(searched, settled) - begins
        if header is None and searched > MAX_PREAMBLE_CHARACTERS:
            return
        if searched > MAX_GAME_CHARACTERS + 1:
            text, searched = text[: MAX_GAME_CHARACTERS + 1] + text[searched:], MAX_GAME_CHARACTERS + 1
    if header is not None:
        yield GameText(header, text)


def _begins_a_game(start: re.Match[str], before: str, *, first: bool) -> bool:
    if before.rfind("{") > before.rfind("}") and _COMMENT_END.match(start.string, start.end()):
        return False
    if start[0] == "\n":
        return before.rstrip().endswith(RESULTS) or (first and not before.strip())
    return True


def _end_of_tags(start: re.Match[str]) -> int:
    if start[0] == "\n":
        return start.end()
    header = _HEADER.match(start.string, start.start())
    assert header is not None
    return header.end()
