"""The PGN `TimeControl` tag, in which bare numbers are seconds."""

import re
from fractions import Fraction

from flagfall.i18n import many, msg
from flagfall.rules.timing.control import Kind, Period, TimeControl
from flagfall.rules.timing.reading.amounts import MOST_MOVES
from flagfall.rules.timing.reading.errors import Source
from flagfall.rules.timing.reading.lengths import LONGEST_BONUS, LONGEST_PERIOD
from flagfall.rules.timing.reading.periods import MOST_PERIODS
from flagfall.rules.timing.units import DAY, MINUTE, SECOND

SECONDS = r"\d{1,9}(?:\.\d{1,3})?"
FIELD = re.compile(rf"(?:([1-9]\d{{0,4}})/)?({SECONDS})(?:\+({SECONDS})(d?))?")
HOURGLASS = re.compile(rf"\*({SECONDS})")
ODDS = re.compile(r"W([^-]+)-B([^-]+)|([^;]+);([^;]+)")
MOST_MINUTES_MISTAKEN = 180 * SECOND
LONGEST_MOVE = 60 * DAY


def read_tag(source: Source) -> TimeControl | None:
    """Reads a PGN `TimeControl` tag. Returns None unless it follows the standard or a usual extension."""
    text, whole = re.sub(r"\s*([-+:/;*])\s*", r"\1", source.text.strip()), (0, len(source.text))
    if text in ("-", "?"):
        return TimeControl(kind=Kind.UNTIMED if text == "-" else Kind.UNKNOWN)
    if hourglass := HOURGLASS.fullmatch(text):
        return TimeControl(_checked(source, (Period(_ms(hourglass[1])),)), Kind.HOURGLASS)
    if re.fullmatch(rf"{SECONDS}[+*]", text):
        raise source.error(
            whole, msg("{quoted} lacks a number after its sign."), f"{text[:-1]}+0, or *{text[:-1]} for an hourglass"
        )
    if odds := ODDS.fullmatch(text):
        white, black = (_periods(side) for side in odds.groups() if side)
        if white and black and not (white[-1].moves or black[-1].moves):
            return TimeControl.with_sides(_checked(source, white), _checked(source, black))
    periods = _periods(text)
    if periods is None:
        return None
    if periods == (Period(periods[0].base_ms, moves=1),) and DAY <= periods[0].base_ms <= LONGEST_MOVE:
        return TimeControl(kind=Kind.CORRESPONDENCE, move_ms=periods[0].base_ms)
    return TimeControl(_checked(source, periods))


def looks_like_minutes(control: TimeControl) -> bool:
    """Whether a tag's seconds were probably meant as minutes, as when a file has 90+30 for 5400+30."""
    if control.kind is not Kind.CLOCK or (control.first.base_ms % SECOND or control.first.increment_ms % SECOND):
        return False
    first = control.first
    usual_online = first.base_ms % MINUTE == 0 and not first.moves and first.increment_ms < first.base_ms // 8
    return 0 < first.base_ms <= MOST_MINUTES_MISTAKEN and not usual_online


def _ms(seconds: str | None) -> int:
    return int(Fraction(seconds or 0) * SECOND)


def _periods(text: str) -> tuple[Period, ...] | None:
    periods: list[Period] = []
    for field in text.split(":"):
        match = FIELD.fullmatch(field)
        if match is None or (periods and periods[-1].moves is None):
            return None
        moves, seconds, bonus, delay = match.groups()
        if moves and int(moves) >= 600 and Fraction(seconds) <= 100 and seconds.isdigit() and int(seconds):
            moves, seconds = seconds, moves  # 5400/40, the wrong way round.
        bonuses = (0, _ms(bonus)) if delay else (_ms(bonus), 0)
        periods.append(Period(_ms(seconds), *bonuses, int(moves) if moves else None))
    return tuple(periods)


def _checked(source: Source, periods: tuple[Period, ...]) -> tuple[Period, ...]:
    whole = 0, len(source.text)
    if any(not (period.base_ms or period.increment_ms or period.delay_ms) for period in periods):
        raise source.error(whole, msg("{quoted} has a period with no time in it."), "40/5400+30:1800+30")
    too_long = any(p.base_ms > LONGEST_PERIOD or p.increment_ms + p.delay_ms > LONGEST_BONUS for p in periods)
    if any((period.moves or 0) > MOST_MOVES for period in periods):
        raise source.error(
            whole, many("{quoted} has a period of more than {count} moves.", count=MOST_MOVES), "40/5400+30:1800+30"
        )
    if too_long or len(periods) > MOST_PERIODS:
        raise source.error(
            whole,
            many(
                "{quoted} is over the limit of {count} periods, 24 hours each, and an hour a move.", count=MOST_PERIODS
            ),
            "180+2",
        )
    return periods
