"""Whether a game ended on time, and whose flag fell, from the words that sites and programs use."""

import re
from collections.abc import Mapping

import chess

from flagfall.audit.outcomes import CannotJudge, Obstacle

MAX_ENDING_CHARACTERS = 500
LOSERS = {"1-0": chess.BLACK, "0-1": chess.WHITE}

_UNINFORMATIVE = {"", "?", "-", "normal", "unknown"}
_COMMAND = re.compile(r"\[%[^\]]*\]")
_WORDLESS = rf"\s|\$\d+|\{{\s*(?:{_COMMAND.pattern}\s*)*\}}"
_LAST_COMMENT = re.compile(rf"(?:\{{([^{{}}]*)\}}|;([^\n{{}}]*+))(?:{_WORDLESS})*(?:[01][-\u2013][01]|1/2|½|\*|\Z)")
_LOST = (
    r"(?:lost|loses|forfeits|forfeited) (?:on|by) time|(?:ran |runs |is )?out of time|timed out|time ?out"
    r"|flag fell|flagged(?! \w)|overstepped|exceeded the time"
)
_WON = r"(?:won|wins) (?:on|by) time"
_ON_TIME = re.compile(rf"\b(?:{_LOST}|{_WON}|time[ _-]?forfeit|draw\w* (?:on|by) time|flags fell|outoftime)\b")
_ONE_WORD = re.compile(r"\W*(?:time|on time|flag|flag ?fall)\W*")
_OTHER_ENDING = re.compile(r"\b(?:resign|checkmated|agree|repetition|abandon|disconnect|almost|nearly|would)")
_NAMED = re.compile(rf"\b(white|black)(?:'s)? (?:(?P<lost>{_LOST})|{_WON})")


def time_ending(tags: Mapping[str, str], movetext: str) -> str | None:
    """The words which say that the game ended on time, in lower case and with a colour for a player's name."""
    termination = tags.get("termination", "").lower()
    said = [termination, tags.get("terminationdetails", ""), *_last_comments(movetext)]
    words = [_with_colours(each, tags) for each in said]
    if termination not in _UNINFORMATIVE and not _is_about_time(words[0]):
        return None
    return ". ".join(filter(_is_about_time, words)) or None


def who_flagged(ending: str, result: str, turn: chess.Color) -> chess.Color:
    """The loser. In a draw, the side that the words name, or else the side to move."""
    if re.search(r"\bboth\b", ending) and result not in LOSERS:
        raise CannotJudge(Obstacle.BOTH_FLAGS)
    named = _NAMED.search(ending)
    if named is None:
        return LOSERS.get(result, turn)
    flagged = (named[1] == "white") == bool(named["lost"])
    if LOSERS.get(result, flagged) != flagged:
        raise CannotJudge(Obstacle.UNCLEAR_RESULT, f"{result}, but {named[0]}")
    return flagged


def _last_comments(movetext: str) -> list[str]:
    """What is said just before the result, or after it."""
    tail = movetext.rstrip()[-MAX_ENDING_CHARACTERS:].lower()
    if not any(word in tail for word in ("time", "flag", "overstep")):
        return []
    return [_COMMAND.sub("", braced or rest_of_line) for braced, rest_of_line in _LAST_COMMENT.findall(tail)]


def _with_colours(text: str, tags: Mapping[str, str]) -> str:
    """A name must not be read as words: "timeout won by checkmate" is no flag fall."""
    text = " ".join(text.lower().split())
    for colour in sorted(("white", "black"), key=lambda colour: -len(tags.get(colour, ""))):
        name = tags.get(colour, "").lower()
        if name and text.startswith(f"{name} ") and text != "time forfeit":
            return colour + text.removeprefix(name)
    return text


def _is_about_time(words: str) -> bool:
    return bool((_ON_TIME.search(words) or _ONE_WORD.fullmatch(words)) and not _OTHER_ENDING.search(words))
