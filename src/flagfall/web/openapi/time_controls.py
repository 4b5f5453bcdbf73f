"""Time controls and plans."""

from typing import Annotated, NotRequired, TypedDict

from flagfall.timing import planning
from flagfall.timing.control import Form, Kind
from flagfall.timing.reading.text import LONGEST_TEXT
from flagfall.web.openapi.operation import Operation, flag, json, number, says, text, whole

Categories = Annotated[dict[str, str | None], says("By `fide`, `lichess`, `chesscom` and `uschess`.")]
Overrun = Annotated[str | None, says("A warning that longer games take longer, unless they cannot.")]
LocalTime = Annotated[str, says("Such as `2030-01-04T19:00`, by the club's clock.")]


class Period(TypedDict):
    moves: Annotated[int | None, says("Null for the rest of the game.")]
    seconds: float
    increment: float
    delay: float


class FideRating(TypedDict):
    rated: bool
    explanation: str


class ExplainedControl(TypedDict):
    kind: Kind
    periods: Annotated[list[Period] | None, says("Null unless the kind is `clock`.")]
    white: NotRequired[Annotated[list[Period], says("For `odds`.")]]
    black: NotRequired[Annotated[list[Period], says("For `odds`.")]]
    seconds: NotRequired[Annotated[float, says("For `hourglass`.")]]
    seconds_per_move: NotRequired[Annotated[float, says("For `correspondence`.")]]
    categories: Categories
    arithmetic: Annotated[dict[str, str], says("How each category was worked out.")]
    fide_rating: FideRating
    moves: int
    max_game_seconds: Annotated[float | None, says("Null where there is no bound.")]
    overrun: Overrun
    forms: Annotated[dict[Form, str | None], says("The control in each notation that can hold it.")]
    cannot_hold: Annotated[dict[Form, str], says("Why each other notation cannot.")]
    warnings: list[str]


class FittingControl(TypedDict):
    control: str
    categories: Categories
    game_minutes: int
    total_minutes: int


class Round(TypedDict):
    round: int
    starts: LocalTime
    games_end: LocalTime


class Timetable(FittingControl):
    rounds: list[Round]
    ends: LocalTime
    overrun: Overrun
    warnings: list[str]


class Suggestions(TypedDict):
    controls: list[FittingControl]


MOVES = whole("moves", "The moves in a game.", (1, planning.MOST_MOVES), default=planning.USUAL_MOVES)

OPERATIONS = (
    Operation(
        "GET /api/time-control",
        "explainTimeControl",
        "Explain a time control",
        "Answers what `flagfall control --json` prints.",
        [json(ExplainedControl)],
        [
            text("tc", "The control, in any spelling.", required=True, maxLength=LONGEST_TEXT, examples=["3+2"]),
            flag("pgn", "Reads it as a PGN tag.", default=False),
            MOVES,
        ],
    ),
    Operation(
        "GET /api/plan",
        "planRounds",
        "Make a timetable, or find the controls that fit",
        "Send either `tc` or `hours`. Answers what `flagfall plan --json` prints.",
        [json(Timetable, Suggestions)],
        [
            text("tc", "The control, for a timetable.", maxLength=LONGEST_TEXT, examples=["15+10"]),
            number("hours", "The time available.", (), exclusiveMinimum=0, maximum=planning.MOST_HOURS),
            whole("rounds", "The number of rounds.", (1, planning.MOST_ROUNDS), required=True),
            text("start", "A time such as `19:00`, or a date and time. By default it is now.", examples=["19:00"]),
            whole(
                "margin",
                "The minutes after each round.",
                (0, planning.MOST_MARGIN_MINUTES),
                default=planning.USUAL_MARGIN_MINUTES,
            ),
            MOVES,
        ],
    ),
)
