"""A time control as a sentence."""

from collections.abc import Iterator
from functools import reduce

from flagfall.i18n import Message, all_of, durations, msg, plural
from flagfall.rules.timing.control import Kind, Period, TimeControl
from flagfall.rules.timing.units import DAY, MINUTE


def wordings(control: TimeControl) -> Iterator[Message]:
    """The sentences that may say it, the shortest first. A short one is wrong where periods have unequal bonuses."""
    if control.kind is Kind.HOURGLASS:
        yield msg("An hourglass of {time} each.", time=_spelled(control.first.base_ms))
    elif control.periods:
        for describe in (_with_one_bonus, _with_each_bonus):
            white = describe(control.periods)
            if control.kind is Kind.ODDS:
                yield msg("White has {white}. Black has {black}.", white=white, black=describe(control.black_periods))
            else:
                yield msg("{periods}.", periods=white)
    elif control.move_ms:
        in_units = durations.hours if control.move_ms % (DAY // 4) else durations.days
        yield msg("{time} for each move.", time=in_units(control.move_ms))
    else:
        yield msg("No time limit.")


def _with_one_bonus(periods: tuple[Period, ...]) -> Message:
    times = reduce(lambda first, later: msg("{first}, then {later}", first=first, later=later), _times(periods))
    bonuses = list(filter(None, (_increment(periods[0]), _delay(periods[0]))))
    if bonuses and periods[1:]:
        return msg("{time}, with {bonuses} from move 1", time=times, bonuses=all_of(bonuses))
    return _with(times, bonuses) if bonuses else times


def _with_each_bonus(periods: tuple[Period, ...]) -> Message:
    has_delays = any(period.delay_ms for period in periods)
    clauses = []
    for period, time in zip(periods, _times(periods), strict=True):
        delay = [_delay(period) or msg("no delay")] if has_delays else []
        clauses.append(_with(time, [_increment(period) or msg("no increment"), *delay]))
    return reduce(lambda first, later: msg("{first}; then {later}", first=first, later=later), clauses)


def _times(periods: tuple[Period, ...]) -> Iterator[Message]:
    for number, period in enumerate(periods, 1):
        time, moves = _spelled(period.base_ms), period.moves
        if not moves and number == 1:
            yield msg("{time} for the game", time=time)
        elif not moves:
            yield msg("{time} for the rest of the game", time=time)
        elif number < len(periods):
            yield plural("{time} for {count} move", "{time} for {count} moves", count=moves, time=time)
        else:
            yield plural(
                "{time} for {count} move, repeating", "{time} for {count} moves, repeating", count=moves, time=time
            )


def _with(time: Message, bonuses: list[Message]) -> Message:
    return msg("{time}, with {bonuses}", time=time, bonuses=all_of(bonuses))


def _increment(period: Period) -> Message | None:
    return (
        msg("{time} added for each move", time=durations.seconds(period.increment_ms)) if period.increment_ms else None
    )


def _delay(period: Period) -> Message | None:
    return msg("a delay of {time}", time=durations.seconds(period.delay_ms)) if period.delay_ms else None


def _spelled(ms: int) -> Message:
    return durations.seconds(ms) if ms % MINUTE else durations.minutes(ms)
