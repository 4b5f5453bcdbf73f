"""Writing a time control down. Each form offers spellings, and the first that reads back is the one used."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

from flagfall.i18n import Message, durations, msg, verbatim
from flagfall.rules.timing.control import Form, Kind, Period, TimeControl
from flagfall.rules.timing.reading.errors import TimeControlError
from flagfall.rules.timing.units import DAY, MINUTE, SECOND
from flagfall.rules.timing.wording import wordings

FORM_NAMES: dict[Form, Message] = {
    "short": msg("Short form"),
    "chesscom": verbatim("Chess.com"),
    "uschess": verbatim("US Chess"),
    "pgn": msg("PGN tag"),
    "sentence": msg("In words"),
}
CANNOT_HOLD: dict[Form, Message] = {
    "chesscom": msg("Chess.com's form holds only one period with an increment, or days a move."),
    "uschess": msg("US Chess's form holds only whole minutes, equal for both sides, with a single increment or delay."),
    "pgn": msg("A PGN tag cannot hold a delay, unequal sides, or a period with no time in it."),
}
Periods = tuple[Period, ...]


@lru_cache(maxsize=1024)
def written(control: TimeControl, form: Form) -> str:
    if form not in FORM_NAMES:
        raise TimeControlError(verbatim(f"{form!r} is not a form. The forms are {', '.join(FORM_NAMES)}."))
    for text in SPELLINGS[form](control):
        with suppress(TimeControlError):
            read = TimeControl.from_pgn(text) if form == "pgn" else TimeControl.parse(text)
            if read == control and (form == "pgn" or not read.warnings):
                return text
    known = control.kind is not Kind.UNKNOWN
    raise TimeControlError(
        CANNOT_HOLD.get(form, msg("This form cannot hold it in 500 characters."))
        if known
        else msg("The control is not known.")
    )


def in_words(control: TimeControl) -> Message:
    """The message whose English is the form `sentence`. Raises `TimeControlError` as `written` does."""
    english = written(control, "sentence")
    return next(each for each in wordings(control) if str(each) == english)


def short_name(control: TimeControl) -> Message:
    """The form `short`, with its words open to translation."""
    match control.kind:
        case Kind.UNTIMED:
            return msg("untimed")
        case Kind.CORRESPONDENCE if control.move_ms % (DAY // 4) == 0:
            return durations.days(control.move_ms)
    return verbatim(written(control, "short"))


def pgn_tag(control: TimeControl) -> str:
    """Returns the value of the PGN `TimeControl` tag, which is `?` if the standard cannot hold the control."""
    try:
        return written(control, "pgn")
    except TimeControlError:
        return "?"


def figure(ms: int, unit: int) -> str:
    return f"{(Decimal(ms) / unit).normalize():f}"


def _both_sides(control: TimeControl, write: Callable[[Periods], str]) -> str:
    if control.kind is Kind.ODDS:
        return f"White {write(control.periods)}, Black {write(control.black_periods)}"
    return write(control.periods)


def _repeating(periods: Periods) -> str:
    return " repeating" if periods[-1].moves else ""


def _days(control: TimeControl) -> str:
    whole = control.move_ms % (DAY // 4) == 0
    return str(durations.days(control.move_ms)) if whole else f"{figure(control.move_ms, 60 * MINUTE)} hours a move"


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
        yield _both_sides(control, lambda periods: write(periods, units=False))
        yield _both_sides(control, lambda periods: write(periods, units=True))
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


SPELLINGS: dict[Form, Callable[[TimeControl], Iterator[str]]] = {
    "short": _short,
    "chesscom": _chesscom,
    "uschess": _uschess,
    "pgn": _pgn,
    "sentence": lambda control: map(str, wordings(control)),
}
