"""How long each amount is, also where its unit was not written."""

from flagfall.i18n import msg
from flagfall.rules.timing.reading.amounts import FEWEST_USUAL_MOVES, MOST_BARE_HOURS
from flagfall.rules.timing.reading.errors import Source
from flagfall.rules.timing.reading.parts import Amount
from flagfall.rules.timing.units import DAY, HOUR, MINUTE, SECOND

LONGEST_PERIOD = DAY
LONGEST_BONUS = HOUR
MOST_BARE_MINUTES = 600
MOST_LIKELY_MINUTES = 180
MOST_BARE_SECONDS = 180
SLOW_BONUS_SECONDS = 30


def length_ms(source: Source, amount: Amount, amounts: list[Amount]) -> int:
    unit = amount.unit or (_bonus_unit(source, amount) if amount.is_bonus else _period_unit(source, amount, amounts))
    ms = amount.value * unit
    if ms > (LONGEST_BONUS if amount.is_bonus else LONGEST_PERIOD):
        raise source.error(amount.span, msg("{quoted} is over the limit of 24 hours a period, or an hour a move."))
    if ms.denominator != 1:
        raise source.error(amount.span, msg("{quoted} is finer than a millisecond."))
    return int(ms)


def _bonus_unit(source: Source, amount: Amount) -> int:
    if amount.value > MOST_BARE_SECONDS:
        raise source.error(
            amount.span, msg("{quoted} needs a unit: it is a great many seconds a move."), "90 min + 30 sec"
        )
    return MINUTE if "a:b" in amount.notation else SECOND


def _period_unit(source: Source, amount: Amount, amounts: list[Amount]) -> int:
    first = next(each for each in amounts if not each.is_bonus)
    if "a:b" in amount.notation:
        return _clock_unit(source, amount, first, amounts)
    if amount.value > MOST_BARE_MINUTES:
        raise source.error(amount.span, msg("{quoted} needs a unit: it is too many minutes."), "90 min + 30 sec")
    if amount.value >= MOST_LIKELY_MINUTES and amount is first and not (first.moves or first.marks):
        source.warn(amount.span, msg("{quoted} was read as minutes; in a PGN tag it would be seconds."))
    # 40/2, SD/1: nobody plays forty moves in two minutes and then goes on to a second period.
    counts_in_hours = (first.moves or 0) >= 2 * FEWEST_USUAL_MOVES and first.value <= MOST_BARE_HOURS
    if counts_in_hours and first.unit in (None, HOUR) and amount.value <= MOST_BARE_HOURS and amount.value:
        return HOUR
    is_later_period = first.moves and amount is not first and (amount.moves or "rest" in amount.marks)
    if is_later_period and amount.value in (1, 2) and first.value >= 30 and not first.in_seconds:
        source.warn(amount.span, msg("{quoted} was read as hours, not as minutes."))  # 30/90, SD/1
        return HOUR
    if amount is first and 0 < amount.value <= MOST_BARE_HOURS:
        return _small_unit(source, amount, amounts)
    return MINUTE


def _small_unit(source: Source, amount: Amount, amounts: list[Amount]) -> int:
    """Event lists write all/0,5 for half an hour, and 1,5 + 30 for ninety minutes and thirty seconds."""
    fraction, listed = amount.value.denominator != 1, "all/" in amount.notation
    slow = _has_slow_bonus(amounts)
    if not (listed or (fraction and slow)):
        return MINUTE
    in_hours = (fraction or slow) if listed else "decimal comma" in amount.notation
    source.warn(
        amount.span,
        msg("{quoted} was read as hours, not as minutes.")
        if in_hours
        else msg("{quoted} was read as minutes, not as hours."),
    )
    return HOUR if in_hours else MINUTE


def _clock_unit(source: Source, amount: Amount, first: Amount, amounts: list[Amount]) -> int:
    """1:30 is an hour and a half in a slow game, and a minute and a half in a fast one."""
    if first.moves:
        return HOUR if amount.value <= MOST_BARE_HOURS else MINUTE
    slow = amount.value < MOST_BARE_HOURS and _has_slow_bonus(amounts)
    if amount.value <= MOST_BARE_HOURS or amount.value.denominator != 1:
        source.warn(
            amount.span,
            msg("{quoted} was read as hours and minutes, not as minutes and seconds.")
            if slow
            else msg("{quoted} was read as minutes and seconds, not as hours and minutes."),
        )
    return HOUR if slow else MINUTE


def _has_slow_bonus(amounts: list[Amount]) -> bool:
    return any(each.is_bonus and each.value >= SLOW_BONUS_SECONDS for each in amounts)
