"""Whether a game ended on time, and whose flag fell, from the words that sites, servers and people use."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache

import chess

from flagfall.i18n import msg
from flagfall.rules.pgn.ending_words import BLACK, SOMEBODY, WHITE, Language, folded, languages, vocabulary
from flagfall.rules.pgn.errors import Fault, PgnError
from flagfall.rules.pgn.spelling import quoted

LOSERS = {"1-0": chess.BLACK, "0-1": chess.WHITE}
ENDING_TAGS = ("termination", "terminationdetails", "iccresult", "resultdescription")
LONGEST_REMARK = 2000
MOST_REMARKS = 10

_UNINFORMATIVE = {"", "?", "-", "normal", "unknown"}
_NOT_THE_ENDING = re.compile(r"\(lag:[^)]*\)?|\btime (?:trouble|pressure|scramble|control)\b")
_CLAUSE = re.compile(r"[^.,;:!?()•。]+")
_WORD = re.compile(r"[^\W\d]{3}|[^\W\x00-\x7f]")
_CONJUNCTION = re.compile(r" (?:and|but|so|then|et|mais|und|aber|y|pero) ")
_CONDITION = re.compile(r"\b(?:would|might|if)\b")
_FLAGGED_BY = re.compile(rf"\bflagged (white|black|{WHITE}|{BLACK})")
_BEFORE_SUBJECT = re.compile(r"(?:^|[.,;:!(] ?|\d |\b(?:and|because|when|as|but) )$")


class Kind(Enum):
    TIME = auto()
    OTHER = auto()
    NOT_UNDERSTOOD = auto()
    UNSAID = auto()


@dataclass(frozen=True, slots=True)
class Ending:
    kind: Kind
    words: str = ""
    """As the file has them."""
    named: chess.Color | None = None
    """Whose flag fell, if the words say."""
    both_flags: bool = False

    def flagged(self, result: str, turn: chess.Color) -> chess.Color:
        """The loser. In a draw, the side that the words name, or else the side to move. Raises PgnError if unclear."""
        if self.both_flags and result not in LOSERS:
            raise PgnError(msg("That PGN says that both flags fell."), Fault.BOTH_FLAGS)
        if self.named is None:
            return LOSERS.get(result, turn)
        if LOSERS.get(result, self.named) != self.named:
            message = msg(
                "That PGN gives the result {result}, but says {text}.", result=result, text=quoted(self.words)
            )
            raise PgnError(message, Fault.UNCLEAR_RESULT, f"{result}, but {self.words}")
        return self.named


def read_ending(tags: Mapping[str, str], remarks: Iterable[str]) -> Ending:
    """How the game ended, by its tags and the remarks after its last move. A tag that is understood comes first."""
    tagged = [tags[name] for name in ENDING_TAGS if tags.get(name, "").lower() not in _UNINFORMATIVE]
    endings = [_read(words, tags, is_tag=True) for words in tagged]
    endings += [_read(words[:LONGEST_REMARK], tags, is_tag=False) for words in list(remarks)[-MOST_REMARKS:]]
    understood = [each for each in endings if each.kind in (Kind.TIME, Kind.OTHER)]
    on_time = [each for each in understood if each.kind is Kind.TIME]
    by_tags = [each for each in endings[: len(tagged)] if each in understood]
    if by_tags and by_tags[0].kind is Kind.OTHER:
        return by_tags[0]
    if on_time:
        return next((each for each in on_time if each.named is not None or each.both_flags), on_time[0])
    if not tagged and tags.get("termination", "").lower() == "normal":
        return Ending(Kind.OTHER)
    unclear = [each for each in endings if each.kind is Kind.NOT_UNDERSTOOD]
    return (understood or unclear or [Ending(Kind.UNSAID)])[0]


def _read(words: str, tags: Mapping[str, str], *, is_tag: bool) -> Ending:
    text = _without_names(folded(words), tags)
    return replace(_meaning(text, is_tag), words=" ".join(words.split()))


def _without_names(text: str, tags: Mapping[str, str]) -> str:
    """A name must not be read as words: "timeout won by checkmate" is no flag fall."""
    marks: dict[str, str] = {}
    for colour, mark in (("white", WHITE), ("black", BLACK)):
        whole = folded(tags.get(colour, ""))
        for name in {whole, whole.partition(",")[0].strip()}:
            if name.strip("?. ") and name in text:
                is_ambiguous = name in marks or name in {"white", "black"} - {colour}
                marks[name] = SOMEBODY if is_ambiguous else mark
    for name in sorted(marks, key=len, reverse=True):
        start = len(text)
        while (start := text.rfind(name, 0, start)) >= 0:
            if _is_name(text, start, name):
                text = text[:start] + marks[name] + text[start + len(name) :]
    return text


def _is_name(text: str, start: int, name: str) -> bool:
    """A name that could be part of an ending, such as "Time" or "A", counts only as the subject of a sentence."""
    end = start + len(name)
    if any(sign.isascii() and sign.isalnum() for sign in text[max(start - 1, 0) : start] + text[end : end + 1]):
        return False
    if len(name) > 2 and not set(name.split()) <= vocabulary():
        return True
    begins_phrase = any((found := each.flag.match(text, start)) and found.end() > end for each in languages())
    return bool(_BEFORE_SUBJECT.search(text[:start]) and _WORD.search(text, end)) and not begins_phrase


@lru_cache(1024)
def _meaning(text: str, is_tag: bool) -> Ending:
    """The first ending that the text states as a fact."""
    text = _FLAGGED_BY.sub(r"\1 flagged", _NOT_THE_ENDING.sub("", text))
    clauses = [clause.strip() for clause in _CLAUSE.findall(text)]
    for clause in clauses:
        stated = [found for language in languages() for found in _statements(clause, language)]
        if stated:
            first = min(stated, key=lambda found: found[0])[1]
            # Related languages share phrases, and only the right one knows the words for the sides.
            telling = (each for _, each in stated if each.named is not None or each.both_flags)
            return next(telling, first) if first.kind is Kind.TIME else first
    for language in languages():
        alone = (re.sub(r"[\d/]", "", clause).strip() for clause in clauses)
        if language.time.search(text) if is_tag else any(map(language.time.fullmatch, alone)):
            return Ending(Kind.TIME)
    if not is_tag and any(language.time.search(text) for language in languages()):
        return Ending(Kind.NOT_UNDERSTOOD)
    if any(language.other_alone.search(text) for language in languages()):
        return Ending(Kind.OTHER)
    return Ending(Kind.NOT_UNDERSTOOD if is_tag or _WORD.search(text) else Kind.UNSAID)


def _statements(clause: str, language: Language) -> Iterator[tuple[int, Ending]]:
    """Each ending that the clause states in this language, with its place."""
    if (other := language.other.search(clause)) and _is_fact(clause[: other.start()], language):
        yield other.start(), Ending(Kind.OTHER)
    phrase = language.flag.search(clause)
    if not phrase and (phrase := language.on_time.search(clause)):
        outcomes = (language.won, language.lost, language.drawn)
        phrase = phrase if any(each.search(clause) for each in outcomes) else None
    if phrase and _is_fact(clause[: phrase.start()], language):
        named = _named(clause, phrase, language)
        yield phrase.start(), Ending(Kind.TIME, named=named, both_flags=bool(language.both.search(clause)))


def _is_fact(before: str, language: Language) -> bool:
    """In "could not find the mate and lost on time", the doubt ends at "and". A condition does not."""
    return not language.doubt.search(_CONJUNCTION.split(before)[-1]) and not _CONDITION.search(before)


def _named(clause: str, phrase: re.Match[str], language: Language) -> chess.Color | None:
    """Whose flag fell, by the side that is named nearest to the phrase, and whether that side is said to win."""
    patterns = {chess.WHITE: language.white, chess.BLACK: language.black}
    sides = sorted((found.start(), side) for side, pattern in patterns.items() for found in pattern.finditer(clause))
    if before := [each for each in sides if each[0] < phrase.end()]:
        start, side = before[-1]
        # The next word too, for the languages that put the verb last.
        said = _CONJUNCTION.split(clause[start : phrase.end()])[-1] + " " + "".join(clause[phrase.end() :].split()[:1])
        won, lost = language.won.search(said), language.lost.search(said)
        if language.drawn.search(said):
            return None
        if len(before) > 1 and phrase.re is language.on_time and not won and not lost:
            return None
        return not side if won and not lost else side
    # As in "Tijd om voor wit". In "draw by timeout as White has no material", the side named is the other one.
    is_last_word = bool(sides) and " " not in clause[sides[0][0] :]
    says_more = any(each.search(clause) for each in (language.won, language.drawn, language.other_alone))
    return sides[0][1] if is_last_word and not says_more else None
