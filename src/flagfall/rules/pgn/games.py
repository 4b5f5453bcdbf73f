"""Cutting PGN text into games, without reading their moves.

python-chess ends a game only at a blank line outside a comment, so one unclosed brace, or a file without blank lines,
would hide the games that follow. Here a game ends where the next one's tags begin, or where a tag is repeated.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from flagfall.rules.pgn.spelling import plain

MAX_GAME_CHARACTERS = 1_000_000
MAX_PREAMBLE_CHARACTERS = 100_000
# A game's start is only believed once this much of what follows it has been read.
LOOKAHEAD = 4_000
RESULTS = ("1-0", "0-1", "1/2-1/2", "*")

_TAG = re.compile(r'\[[ \t]*(\w[\w-]{0,60})[^\S\n]*["“”„]([^\n]{0,1000}?)["“”][^\S\n]*\]')
_BROKEN_TAG = r"\[(?!%)[^\n]*"
_FIRST_TAG = re.compile(rf"{_TAG.pattern}|\[Event [^\n]*")
_HEADER_PART = re.compile(rf"(\s*+)(?:{_TAG.pattern}|\[(Event)[ \t][^\n]*|{_BROKEN_TAG}|[%;][^\n]*)")
_BROKEN_FEN = re.compile(r"^\s*\[\s*FEN\b(.*)", re.IGNORECASE | re.MULTILINE)
_FIRST_MOVE = r"1\.[ ]?(?:[a-h][34]|[N♘♞][acfh]3)\b"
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
        untagged = _TAG.sub("", self.header)
        rest = _NOT_A_TAG.search(untagged)
        if rest and (fen := _BROKEN_FEN.search(untagged)):
            # Passed over, it would leave the moves to be played from the usual start.
            tags["fen"] = fen[1].strip()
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
        return plain(before[-100:]).rstrip().endswith(RESULTS) or (first and not before.strip())
    return True


def _end_of_tags(start: re.Match[str]) -> int:
    if start[0] == "\n":
        return start.end()
    end, last_gap = start.start(), None
    seen: set[str] = set()
    while part := _HEADER_PART.match(start.string, end):
        if seen and part[1].count("\n") > 1:
            last_gap = end
        if name := (part[2] or part[4] or "").lower():
            if name in seen:
                # The next game may begin with tags that this one lacks, and a blank line shows where.
                return last_gap or end
            seen.add(name)
        end = part.end()
    return end
