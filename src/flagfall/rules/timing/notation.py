"""Writing a time control down. Each form offers spellings, and the first that reads back is the one used."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

from flagfall.rules.timing.control import Form, Kind, Period, TimeControl
from flagfall.rules.timing.reading.errors import TimeControlError
from flagfall.rules.timing.units import DAY, MINUTE, SECOND

FORM_NAMES: dict[Form, str] = {
    "short": "Short form",
    "chesscom": "Chess.com",
    "uschess": "US Chess",
    "pgn": "PGN tag",
    "sentence": "In words",
}
CANNOT_HOLD: dict[Form, str] = {
    "chesscom": "Chess.com's form holds only one period with an increment, or days a move.",
    "uschess": "US Chess's form holds only whole minutes, equal for both sides, with a single increment or delay.",
    "pgn": "A PGN tag cannot hold a delay, unequal sides, or a period with no time in it.",
}
Periods = tuple[Period, ...]


@lru_cache(maxsize=1024)
def written(control: TimeControl, form: Form) -> str:
    if form not in FORM_NAMES:
        raise TimeControlError(f"{form!r} is not a form. The forms are {', '.join(FORM_NAMES)}.")
    for text in SPELLINGS[form](control):
        with suppress(TimeControlError):
            read = TimeControl.from_pgn(text) if form == "pgn" else TimeControl.parse(text)
            if read == control and (form == "pgn" or not read.warnings):
                return text
    known = control.kind is not Kind.UNKNOWN
    raise TimeControlError(
        CANNOT_HOLD.get(form, "This form cannot hold it in 500 characters.") if known else "The control is not known."
    )


def pgn_tag(control: TimeControl) -> str:
    """For a game's headers, where `?` stands for a control that the standard cannot hold."""
    try:
        return written(control, "pgn")
    except TimeControlError:
        return "?"


def figure(ms: int, unit: int) -> str:
    return f"{(Decimal(ms) / unit).normalize():f}"


def _counted(ms: int, unit: int, noun: str) -> str:
    return f"{figure(ms, unit)} {noun}{'' if ms == unit else 's'}"


def _both_sides(control: TimeControl, pattern: str, write: Callable[[Periods], str]) -> str:
    if control.kind is Kind.ODDS:
        return pattern.format(write(control.periods), write(control.black_periods))
    return write(control.periods)


def _repeating(periods: Periods) -> str:
    return " repeating" if periods[-1].moves else ""


def _days(control: TimeControl) -> str:
    whole = control.move_ms % (DAY // 4) == 0
    return _counted(control.move_ms, DAY, "day") if whole else f"{figure(control.move_ms, 60 * MINUTE)} hours a move"


def _short(control: TimeControl) -> Iterator[str]:
    def write(periods: Periods, *, units: bool) -> str:
        delays = any(period.delay_ms for period in periods)
        texts = []
        for period in periods:
            in_minutes = period.base_ms % (MINUTE // 4) == 0
            base = (
                figure(period.base_ms, MINUTE) + "min" * units if in_minutes else f"{figure(period.base_ms, SECOND)}s"
            )
            moves = f"{period.moves}{' moves' * (units or not in_minutes)}/" if period.moves else ""
            delay = f" d{figure(period.delay_ms, SECOND)}{'s' * units}" if delays else ""
            texts.append(f"{moves}{base}+{figure(period.increment_ms, SECOND)}{'s' * units}{delay}")
        return ", ".join(texts) + _repeating(periods)

    if control.kind is Kind.HOURGLASS:
        yield f"{_abbreviated(control.first.base_ms)} hourglass"
    elif control.periods:
        yield _both_sides(control, "White {}, Black {}", lambda periods: write(periods, units=False))
        yield _both_sides(control, "White {}, Black {}", lambda periods: write(periods, units=True))
    else:
        yield _days(control) if control.move_ms else "untimed"


def _abbreviated(ms: int) -> str:
    return f"{figure(ms, SECOND)} sec" if ms % MINUTE else f"{ms // MINUTE} min"


def _chesscom(control: TimeControl) -> Iterator[str]:
    if control.move_ms:
        yield _days(control)
    elif control.periods:
        base, increment = _abbreviated(control.first.base_ms), figure(control.first.increment_ms, SECOND)
        yield base
        yield f"{base.removesuffix(' min')} | {increment}"
        yield f"{base} | {increment} sec"


def _uschess(control: TimeControl) -> Iterator[str]:
    periods = control.periods
    if not periods or any(period.base_ms % MINUTE for period in periods):
        return
    first, last = periods[0], "SD" if periods[1:] else "G"
    increment, delay = figure(first.increment_ms, SECOND), figure(first.delay_ms, SECOND)
    bonus = f"+{increment}" if first.increment_ms else f"d{delay}"
    for unit in ("", "min"):
        times = ", ".join(f"{period.moves or last}/{period.base_ms // MINUTE}{unit}" for period in periods)
        text = f"{times}{_repeating(periods)};{' ' * bool(periods[1:])}{bonus}"
        yield text
        yield f"{text} from move 1"


def _pgn(control: TimeControl) -> Iterator[str]:
    if control.kind is Kind.HOURGLASS:
        yield f"*{figure(control.first.base_ms, SECOND)}"
    elif control.periods:
        yield ":".join(
            (f"{period.moves}/" if period.moves else "")
            + figure(period.base_ms, SECOND)
            + (f"+{figure(period.increment_ms, SECOND)}" if period.increment_ms or not control.first.moves else "")
            for period in control.periods
        )
    else:
        yield (
            f"1/{figure(control.move_ms, SECOND)}" if control.move_ms else "-" if control.kind is Kind.UNTIMED else "?"
        )


def _sentence(control: TimeControl) -> Iterator[str]:
    if control.kind is Kind.HOURGLASS:
        yield f"An hourglass of {_spelled(control.first.base_ms)} each."
    elif control.periods:
        yield _both_sides(control, "White has {}. Black has {}", lambda periods: _in_words(periods, each=False)) + "."
        yield _both_sides(control, "White has {}. Black has {}", lambda periods: _in_words(periods, each=True)) + "."
    else:
        yield f"{_days(control).removesuffix(' a move')} for each move." if control.move_ms else "No time limit."


def _spelled(ms: int) -> str:
    return _counted(ms, SECOND, "second") if ms % MINUTE else _counted(ms, MINUTE, "minute")


def _in_words(periods: Periods, *, each: bool) -> str:
    """With `each`, every period names its own increment and delay, even where it has none."""
    delays = any(period.delay_ms for period in periods)

    def bonuses(period: Period) -> str:
        increment = f"{_counted(period.increment_ms, SECOND, 'second')} added for each move"
        delay = f"a delay of {_counted(period.delay_ms, SECOND, 'second')}"
        said = [increment] if period.increment_ms else ["no increment"] * each
        said += [delay] if period.delay_ms else ["no delay"] * (each and delays)
        return f", with {' and '.join(said)}" if said else ""

    clauses = []
    for index, period in enumerate(periods):
        moves = f"{period.moves} move{'s' * (period.moves != 1)}" if period.moves else None
        scope = moves or ("the rest of the game" if index else "the game")
        repeats = ", repeating" if period.moves and index == len(periods) - 1 else ""
        clauses.append(f"{_spelled(period.base_ms)} for {scope}{repeats}{bonuses(period) if each else ''}")
    if each:
        return "; then ".join(clauses)
    from_the_start = " from move 1" if periods[1:] and bonuses(periods[0]) else ""
    return ", then ".join(clauses) + bonuses(periods[0]) + from_the_start


SPELLINGS: dict[Form, Callable[[TimeControl], Iterator[str]]] = {
    "short": _short,
    "chesscom": _chesscom,
    "uschess": _uschess,
    "pgn": _pgn,
    "sentence": _sentence,
}
