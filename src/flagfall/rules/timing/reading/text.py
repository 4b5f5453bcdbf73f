"""Reading a whole text: its kind, its two sides, and whether it is a tag."""

from contextlib import suppress
from dataclasses import replace

from flagfall.i18n import many, msg
from flagfall.rules.timing.control import Kind, Period, TimeControl
from flagfall.rules.timing.reading import tag
from flagfall.rules.timing.reading.errors import SIMPLE, Source, TimeControlError
from flagfall.rules.timing.reading.grammar import described
from flagfall.rules.timing.reading.lengths import MOST_BARE_MINUTES, MOST_LIKELY_MINUTES
from flagfall.rules.timing.reading.parts import Amount, Mark, Part
from flagfall.rules.timing.reading.periods import MOST_PERIODS, periods_of
from flagfall.rules.timing.reading.phrases import phrases
from flagfall.rules.timing.reading.tokenizer import ONE_MARK, TWO_MARKS, tokens
from flagfall.rules.timing.units import DAY, HOUR, SECOND

LONGEST_TEXT = 500
MOST_AMOUNTS = 2 * 3 * MOST_PERIODS
"""A time, an increment and a delay for each side's periods. The bound keeps the grammar's looking around linear."""
QUOTES = ONE_MARK + TWO_MARKS
ODDS = "White 5+0, Black 4+0"


def parse(text: str) -> TimeControl:
    source = _source(text)
    return _with_warnings(_typed_tag(source) or _prose(source), source)


def from_pgn(text: str) -> TimeControl:
    source = _source(text)
    control = tag.read_tag(source)
    if control and tag.looks_like_minutes(control):
        source.warn(
            (0, len(text)),
            msg("{quoted} was read in seconds, as the PGN standard says; a file from over the board means minutes."),
        )
    return _with_warnings(control or _prose(source), source)


def _source(text: str) -> Source:
    if len(text) > LONGEST_TEXT:
        raise TimeControlError(
            many(
                "A time control can have at most {count} characters, and this has {length}.",
                count=LONGEST_TEXT,
                length=len(text),
            ),
            SIMPLE,
            (LONGEST_TEXT, len(text)),
        )
    if not text.strip():
        raise TimeControlError(msg("There is no time control here."), SIMPLE)
    return Source(text)


def _with_warnings(control: TimeControl, source: Source) -> TimeControl:
    return replace(control, assumptions=tuple(source.warnings))


def _typed_tag(source: Source) -> TimeControl | None:
    """People paste tags too. One is taken as such where its numbers make little sense as minutes."""
    control = None
    with suppress(TimeControlError):
        control = tag.read_tag(source)
    if control is None or control.kind in (Kind.UNKNOWN, Kind.UNTIMED):
        return None
    if control.kind in (Kind.HOURGLASS, Kind.CORRESPONDENCE):
        return control
    number, whole = control.first.base_ms // SECOND, (0, len(source.text))
    if number < MOST_LIKELY_MINUTES or (control.first.moves and number <= MOST_BARE_MINUTES):
        return None
    if number == MOST_LIKELY_MINUTES and not 0 < control.first.increment_ms < 10 * SECOND:
        return None
    if number <= MOST_BARE_MINUTES or number % 60:
        source.warn(whole, msg("{quoted} was read in seconds, as a PGN tag; for minutes, write min after the number."))
    return control


def _prose(source: Source) -> TimeControl:
    text = source.text
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    if end - start > 2 and text[start] in QUOTES and text[end - 1] in QUOTES:
        start, end = start + 1, end - 1
    found = tokens(source, start, end)
    for token in found:
        if token.means("byoyomi"):
            raise source.error(
                token.span,
                msg("{quoted} asks for byo-yomi, which chess clocks do not use; a delay is nearest."),
                "10 min d30",
            )
    if not any(token.means("number", "untimed", "no") for token in found):
        raise source.error((start, end), msg("{quoted} holds no time."))
    parts = phrases(source, found)
    marks = {part.meaning: part for part in parts if isinstance(part, Mark)}
    amounts = [part for part in parts if isinstance(part, Amount)]
    if len(amounts) > MOST_AMOUNTS:
        raise source.error(
            amounts[MOST_AMOUNTS].span, many("{quoted} is over the limit of {count} periods.", count=MOST_PERIODS)
        )
    if "untimed" in marks and len(parts) == 1:
        return TimeControl(kind=Kind.UNTIMED)
    if not amounts or "untimed" in marks:
        raise source.error(
            (start, end), msg("{quoted} holds no time.") if not amounts else msg("{quoted} is both timed and untimed.")
        )
    if len(amounts) == 1 and amounts[0].is_bare and any(token.means("unknown") for token in found):
        raise source.error(amounts[0].span, msg("{quoted} has no unit, among words that are not about a time control."))
    if days := _days_a_move(source, amounts, marks):
        return days
    has_sides = marks.keys() & {"white", "black", "versus"}
    control = _odds(source, parts) if has_sides else TimeControl(_one_side(source, parts))
    if "hourglass" not in marks:
        return control
    if has_sides or control.periods != (Period(control.first.base_ms),):
        raise source.error(marks["hourglass"].span, msg("{quoted} takes one time and nothing else."), "3 min hourglass")
    return replace(control, kind=Kind.HOURGLASS)


def _days_a_move(source: Source, amounts: list[Amount], marks: dict[str, Mark]) -> TimeControl | None:
    amount = next((each for each in amounts if each.unit == DAY), amounts[0])
    in_hours = amount.unit == HOUR and "move" in marks and len(amounts) == 1
    if amount.unit != DAY and not in_hours:
        return None
    ms = amount.value * (HOUR if in_hours else DAY)
    if len(amounts) > 1 or amount.moves or marks.keys() - {"move"} or not DAY <= ms <= tag.LONGEST_MOVE:
        raise source.error(
            amount.span, msg("{quoted} can only stand alone, as 1 to 60 days for each move."), "3 days a move"
        )
    return TimeControl(kind=Kind.CORRESPONDENCE, move_ms=round(ms))


def _one_side(source: Source, parts: list[Part]) -> tuple[Period, ...]:
    repeats = any(isinstance(part, Mark) and part.meaning == "repeat" for part in parts)
    return periods_of(source, described(source, parts), repeats=repeats)


def _odds(source: Source, parts: list[Part]) -> TimeControl:
    """ "White 5, Black 4", "5 for White and 4 for Black" or "5 vs 4"."""
    marks = [(index, part) for index, part in enumerate(parts) if isinstance(part, Mark)]
    names = [(index, mark) for index, mark in marks if mark.meaning in ("white", "black")]
    versus = [(index, mark) for index, mark in marks if mark.meaning == "versus"]
    times = [(index, part) for index, part in enumerate(parts) if isinstance(part, Amount)]
    named = sorted(mark.meaning for _, mark in names) == ["black", "white"]
    cut = (names[1][0] if names[0][0] < times[0][0] else names[0][0]) if named else versus[0][0] if versus else 0
    if (names and not named) or len(versus) > 1 or not times[0][0] < cut < times[-1][0]:
        raise source.error(
            (names or versus)[0][1].span, msg("{quoted} needs one time for White and one for Black."), ODDS
        )
    one, other = _one_side(source, parts[:cut]), _one_side(source, parts[cut:])
    bonuses = [(index, amount) for index, amount in times if amount.is_bonus]
    if bonuses and bonuses[0][0] > cut:
        # Said once, at the end, so said of both.
        shared = [amount for index, amount in times if index < cut or amount.is_bonus]
        one = periods_of(source, shared, repeats=False)
        if not (named and cut == names[0][0] and bonuses[0][0] > names[1][0]):
            source.warn(bonuses[0][1].span, msg("{quoted} was given to both players."))
    elif bonuses and bonuses[-1][0] < cut and bonuses[0][1].value:
        source.warn(bonuses[0][1].span, msg("{quoted} was given to one player only."))
    return TimeControl.with_sides(*((other, one) if named and names[0][1].meaning == "black" else (one, other)))
