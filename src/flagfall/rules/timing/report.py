"""A control or a plan as JSON. The command line, the routes and the calculator all answer with this.

`say` words the messages in it: in English, unless a page gives its reader's language.
"""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NotRequired, TypedDict

from flagfall.i18n import Message
from flagfall.rules.timing.categories import categories, fide_rating
from flagfall.rules.timing.control import Form, Kind, Period, TimeControl
from flagfall.rules.timing.notation import FORM_NAMES, in_words
from flagfall.rules.timing.planning import USUAL_MOVES, Event, longest_game_ms, overrun
from flagfall.rules.timing.reading.errors import TimeControlError
from flagfall.rules.timing.units import SECOND

Say = Callable[[Message], str]


class ControlPeriod(TypedDict):
    """`moves` is null for the rest of the game."""

    moves: int | None
    seconds: float
    increment: float
    delay: float


class FideRating(TypedDict):
    rated: bool
    explanation: str


class Times(TypedDict):
    periods: list[ControlPeriod] | None
    white: NotRequired[list[ControlPeriod]]
    black: NotRequired[list[ControlPeriod]]
    seconds: NotRequired[float]
    seconds_per_move: NotRequired[float]


class ExplainedControl(Times):
    """A `clock` has `periods`, `odds` has `white` and `black`, an `hourglass` has `seconds`, and `correspondence` has
    `seconds_per_move`. `categories` and their `arithmetic` are by `fide`, `lichess`, `chesscom` and `uschess`. `forms`
    has the control in each notation that can hold it, and `cannot_hold` says why the others cannot.
    """

    kind: Kind
    categories: dict[str, str | None]
    arithmetic: dict[str, str]
    fide_rating: FideRating
    moves: int
    max_game_seconds: float | None
    overrun: str | None
    forms: dict[Form, str | None]
    cannot_hold: dict[Form, str]
    warnings: list[str]


class FittingControl(TypedDict):
    control: str
    categories: dict[str, str | None]
    game_minutes: int
    total_minutes: int


class Round(TypedDict):
    round: int
    starts: str
    games_end: str


class Timetable(FittingControl):
    """Times are by the club's clock, such as `2030-01-04T19:00`. `overrun` warns that longer games take longer."""

    rounds: list[Round]
    ends: str
    overrun: str | None
    warnings: list[str]


class Suggestions(TypedDict):
    controls: list[FittingControl]


def explained(control: TimeControl, moves: int = USUAL_MOVES, say: Say = str) -> ExplainedControl:
    found, longest, (rated, why) = categories(control), longest_game_ms(control, moves), fide_rating(control)
    forms, cannot_hold = _forms(control, say)
    return {
        "kind": control.kind,
        **_times(control),
        "categories": {key: each.name for key, each in found.items()},
        "arithmetic": {key: say(each.working) for key, each in found.items()},
        "fide_rating": {"rated": rated, "explanation": say(why)},
        "moves": moves,
        "max_game_seconds": None if longest is None else _seconds(longest),
        "overrun": say(note) if (note := overrun(control, moves)) else None,
        "forms": forms,
        "cannot_hold": cannot_hold,
        "warnings": list(map(say, control.assumptions)),
    }


def timetable(control: TimeControl, event: Event, start: datetime, say: Say = str) -> Timetable:
    return {
        **_summary(control, event),
        "rounds": [
            {"round": each.number, "starts": _minute(each.starts), "games_end": _minute(each.games_end)}
            for each in event.timetable(control, start)
        ],
        "ends": _minute(start + timedelta(minutes=event.minutes(control))),
        "overrun": say(note) if (note := overrun(control, event.moves)) else None,
        "warnings": list(map(say, control.assumptions)),
    }


def suggestions(event: Event, hours: float) -> Suggestions:
    return {"controls": [_summary(control, event) for control in event.slowest_that_fit(hours)]}


def _summary(control: TimeControl, event: Event) -> FittingControl:
    return {
        "control": control.write(),
        "categories": {key: each.name for key, each in categories(control).items()},
        "game_minutes": event.game_minutes(control),
        "total_minutes": event.minutes(control),
    }


def _minute(moment: datetime) -> str:
    return moment.isoformat(timespec="minutes")


def _seconds(ms: int) -> float:
    return ms / SECOND if ms % SECOND else ms // SECOND


def _periods(periods: tuple[Period, ...]) -> list[ControlPeriod]:
    return [
        {
            "moves": period.moves,
            "seconds": _seconds(period.base_ms),
            "increment": _seconds(period.increment_ms),
            "delay": _seconds(period.delay_ms),
        }
        for period in periods
    ]


def _times(control: TimeControl) -> Times:
    match control.kind:
        case Kind.CLOCK:
            return {"periods": _periods(control.periods)}
        case Kind.ODDS:
            return {"periods": None, "white": _periods(control.periods), "black": _periods(control.black_periods)}
        case Kind.HOURGLASS:
            return {"periods": None, "seconds": _seconds(control.first.base_ms)}
        case Kind.CORRESPONDENCE:
            return {"periods": None, "seconds_per_move": _seconds(control.move_ms)}
    return {"periods": None}


def _forms(control: TimeControl, say: Say) -> tuple[dict[Form, str | None], dict[Form, str]]:
    forms: dict[Form, str | None] = dict.fromkeys(FORM_NAMES)
    cannot_hold = {}
    for form in FORM_NAMES:
        try:
            forms[form] = say(in_words(control)) if form == "sentence" else control.write(form)
        except TimeControlError as error:
            cannot_hold[form] = say(error.message)
    return forms, cannot_hold
