"""Building one player's periods from described amounts."""

from dataclasses import replace
from itertools import accumulate, pairwise

from flagfall.i18n import many, msg
from flagfall.rules.timing.control import Period
from flagfall.rules.timing.reading.errors import PERIODS, Source
from flagfall.rules.timing.reading.lengths import length_ms
from flagfall.rules.timing.reading.parts import Amount
from flagfall.rules.timing.units import HOUR, MINUTE

MOST_PERIODS = 10
FEWEST_MOVES_ALONE = 20


def periods_of(source: Source, amounts: list[Amount], *, repeats: bool) -> tuple[Period, ...]:
    times = [amount for amount in amounts if not amount.is_bonus]
    if not times:
        raise source.error(
            amounts[0].span, msg("{quoted} has no main time to go with it."), f"0+{float(amounts[0].value):g}"
        )
    if len(times) > MOST_PERIODS:
        raise source.error(
            times[MOST_PERIODS].span, many("{quoted} is over the limit of {count} periods.", count=MOST_PERIODS)
        )
    _count_moves(source, times, amounts)
    periods = [Period(length_ms(source, time, amounts), moves=time.moves) for time in times]
    for field in ("increment_ms", "delay_ms"):
        bonuses = [each for each in amounts if each.is_bonus and ("delay" in each.marks) == (field == "delay_ms")]
        periods = _with_bonuses(source, periods, field, bonuses, amounts)
    if periods[-1].moves and not repeats:
        _doubt_the_last_period(source, times)
    if not (periods[0].base_ms or periods[0].increment_ms or periods[0].delay_ms):
        raise source.error(times[0].span, msg("{quoted} leaves no time to play."))
    if "quote" in times[0].notation and times[0].in_seconds:
        source.warn(times[0].span, msg("{quoted} was read as seconds; for minutes, write one mark or min."))
    return tuple(periods)


def _count_moves(source: Source, times: list[Amount], amounts: list[Amount]) -> None:
    """Turns "30 minutes after move 40" into the count of the period before."""
    for index, time in enumerate(times):
        for mark in time.references:
            if mark.meaning == "from" and mark.number == 1:
                continue
            ends = index if mark.meaning == "until" or (mark.meaning == "at" and index == 0) else index - 1
            if ends < 0:
                raise source.error(mark.span, msg("{quoted} needs a period before it."), PERIODS)
            moves = mark.number - sum(each.moves or 0 for each in times[:ends])
            # People write both "from move 41" and "from move 40" of the period that follows move 40.
            if mark.meaning == "from" and (moves != times[ends].moves if times[ends].moves else mark.number % 5):
                moves -= 1
            if moves < 1 or times[ends].moves not in (None, moves):
                raise source.error(mark.span, msg("{quoted} is not where the period before it ends."), PERIODS)
            times[ends].moves = moves
    if len(times) == 2 and times[0].moves is None and times[1].moves and times[0].unit and times[1].unit:
        times[0].moves, times[1].moves = times[1].moves, None
        times[0].marks.discard("rest")
        source.warn(times[1].span, msg("{quoted} was read as added after move {moves}.", moves=times[0].moves))
    for time, following in pairwise(times):
        if time.moves and "rest" in time.marks and not following.references:
            source.warn(
                time.span,
                many("{quoted} was read as the time for {count} moves, not for the whole game.", count=time.moves),
            )
        if time.moves is None:
            simple = f"{float(time.value):g}+{float(following.value):g}"
            suggestion = simple if len(amounts) == 2 and 0 < following.value < 15 else PERIODS
            raise source.error(
                following.span,
                msg(
                    "{quoted} could be an increment, or a later period; if so, say for how many moves {text} is.",
                    text=source.quote(time.span),
                ),
                suggestion,
            )


def _with_bonuses(
    source: Source, periods: list[Period], field: str, bonuses: list[Amount], amounts: list[Amount]
) -> list[Period]:
    """One bonus holds for the whole game. Of several, each belongs to the period that it follows."""
    periods, given = list(periods), set[int]()
    for bonus in bonuses:
        change = {field: length_ms(source, bonus, amounts)}
        own = max(0, sum(not each.is_bonus for each in amounts[: amounts.index(bonus)]) - 1)
        start = _first_move(source, bonus)
        if start > 1:
            periods = _split(source, periods, start, bonus)
            own = list(accumulate(period.moves or 0 for period in periods)).index(start - 1) + 1
        reach = range(own, len(periods)) if start > 1 else range(len(periods)) if len(bonuses) == 1 else [own]
        if given & set(reach):
            raise source.error(bonus.span, msg("{quoted} is a second amount a move for the same period."), PERIODS)
        given |= set(reach)
        for index in reach:
            periods[index] = replace(periods[index], **change)
        if not start:
            _doubt_the_bonus(source, bonus, periods, amounts, spread=len(bonuses) == 1 and own > 0)
    if len(bonuses) > 1 and len(given) < len(periods):
        source.warn(
            bonuses[-1].span, msg("{quoted} and the other amounts a move were each given to their own period only.")
        )
    return periods


def _first_move(source: Source, bonus: Amount) -> int:
    """0 where the text does not say."""
    if not bonus.references:
        return 0
    mark = bonus.references[-1]
    if mark.meaning not in ("from", "after") or len({(each.meaning, each.number) for each in bonus.references}) > 1:
        raise source.error(
            mark.span, msg("{quoted} does not say from which move the seconds count."), "120 min + 10 sec from move 41"
        )
    if mark.meaning == "from" and mark.number % 10 == 0:
        source.warn(mark.span, msg("{quoted} was read as after move {number}.", number=mark.number))
        return mark.number + 1
    return mark.number + (mark.meaning == "after")


def _split(source: Source, periods: list[Period], start: int, bonus: Amount) -> list[Period]:
    """The same time, with a period that begins at move `start`."""
    done = 0
    for index, period in enumerate(periods):
        if done == start - 1:
            return periods
        before = start - 1 - done
        if period.moves is None or before < period.moves or (index == len(periods) - 1 and before == period.moves):
            rest = replace(period, base_ms=0, moves=(period.moves and period.moves - before) or None)
            return [*periods[:index], replace(period, moves=before), rest, *periods[index + 1 :]]
        done += period.moves
    raise source.error(bonus.span, msg("{quoted} begins after the last period."), PERIODS)


def _doubt_the_bonus(
    source: Source, bonus: Amount, periods: list[Period], amounts: list[Amount], *, spread: bool
) -> None:
    before = amounts[amounts.index(bonus) - 1]
    tacked_on = bonus.is_bare and before.is_bare and not (bonus.marks or before.marks or before.joint == "plus")
    old_fashioned = periods[0].base_ms >= 2 * HOUR and "delay" not in bonus.marks
    if spread and bonus.value and (tacked_on or old_fashioned):
        source.warn(
            bonus.span, msg("{quoted} was read as counting from move 1; if it starts later, add “from move 41”, say.")
        )
    elif bonus.joint == "then":
        source.warn(
            bonus.span,
            msg("{quoted} was read as an increment from move 1, not as a time for each move once the rest is gone."),
        )
    elif not bonus.joint and not bonus.marks and bonus.value >= 10 and periods[0].base_ms <= 5 * MINUTE:
        source.warn(bonus.span, msg("{quoted} was read as the increment, not as part of the main time."))


def _doubt_the_last_period(source: Source, times: list[Amount]) -> None:
    last = times[-1]
    if len(times) == 1 and last.moves and last.notation & {"moves first", "time first"}:
        one, other = (last.moves, last.value)[:: 1 if "moves first" in last.notation else -1]
        if last.moves < FEWEST_MOVES_ALONE or (last.is_bare and one > other > 3 and other != 40):
            as_increment = f"{float(one):g}+{float(other):g}"
            raise source.error(
                last.span,
                msg(
                    "{quoted} could be {as_increment}, or a time for a number of moves, or a fraction.",
                    as_increment=as_increment,
                ),
                as_increment,
            )
    source.warn(
        last.span,
        many(
            "{quoted} has no period after it, so it was read as repeating every {count} moves.", count=last.moves or 0
        ),
    )
